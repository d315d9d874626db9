#include "search/soup_tally.h"

#include <algorithm>
#include <cassert>

namespace vida {
namespace {

template <typename Item>
void appendUpTo(std::size_t most, std::vector<Item>& list, const std::vector<Item>& more) {
    const std::size_t taken = std::min(more.size(), most - list.size());
    list.insert(list.end(), more.begin(), more.begin() + taken);
}

/// Counts the entry's objects, and gives their kind.
ObjectKind& countObjects(SoupTally& tally, const CensusEntry& entry) {
    const auto [place, isNew] = tally.kinds.try_emplace(SoupTally::keyOf(entry));
    ObjectKind& kind = place->second;
    if (isNew) {
        kind.entry = entry;
    } else {
        kind.entry.count += entry.count;
        if (!kind.entry.name) kind.entry.name = entry.name;  // a checkpoint may be older than the name
    }
    return kind;
}

void offerCandidate(std::vector<Lifespan>& candidates, const Lifespan& lifespan) {
    candidates.insert(std::ranges::upper_bound(candidates, lifespan, Lifespan::ranksAbove), lifespan);
    if (candidates.size() > SoupTally::kMostCandidates) candidates.pop_back();
}

}  // namespace

const std::string& SoupTally::keyOf(const CensusEntry& entry) {
    return entry.apgcode.empty() && entry.name ? *entry.name : entry.apgcode;
}

void SoupTally::add(const Fate& fate) {
    const std::uint64_t seed = seeds.first + seeds.count;
    ++seeds.count;
    for (const CensusEntry& entry : fate.census) {
        std::vector<std::uint64_t>& samples = countObjects(*this, entry).seeds;
        const bool isListed = !samples.empty() && samples.back() == seed;
        if (!isListed && samples.size() < kSampleSeeds) samples.push_back(seed);
    }
    switch (fate.kind) {
        case Fate::Kind::Settled:
            offerCandidate(candidates, {seed, fate.roughLifespan});
            break;
        case Fate::Kind::Grows:
            ++growingCount;
            appendUpTo(kMostListed, growing, {{seed, fate.period, fate.rise}});
            break;
        case Fate::Kind::Unknown:
            ++unknownCount;
            appendUpTo(kMostListed, unknown, {seed});
            break;
    }
}

void SoupTally::append(const SoupTally& later) {
    assert(later.seeds.first == seeds.first + seeds.count &&
           "tallies are joined in the order of their seeds");
    seeds.count += later.seeds.count;
    for (const auto& [key, kind] : later.kinds)
        appendUpTo(kSampleSeeds, countObjects(*this, kind.entry).seeds, kind.seeds);
    growingCount += later.growingCount;
    appendUpTo(kMostListed, growing, later.growing);
    unknownCount += later.unknownCount;
    appendUpTo(kMostListed, unknown, later.unknown);
    for (const Lifespan& lifespan : later.candidates) offerCandidate(candidates, lifespan);
}

std::uint64_t SoupTally::objects() const {
    std::uint64_t sum = 0;
    for (const auto& [key, kind] : kinds) sum += kind.entry.count;
    return sum;
}

std::vector<ObjectKind> SoupTally::commonestFirst() const {
    std::vector<ObjectKind> sorted;
    for (const auto& [key, kind] : kinds) sorted.push_back(kind);
    std::ranges::sort(sorted, [](const ObjectKind& one, const ObjectKind& other) {
        if (one.entry.count != other.entry.count) return one.entry.count > other.entry.count;
        return keyOf(one.entry) < keyOf(other.entry);
    });
    return sorted;
}

std::vector<std::uint64_t> SoupTally::unsettled() const {
    std::vector<std::uint64_t> both = unknown;
    for (const GrowingSoup& soup : growing) both.push_back(soup.seed);
    std::ranges::sort(both);
    both.resize(std::min(both.size(), kMostListed));
    return both;
}

}  // namespace vida

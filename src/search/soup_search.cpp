#include "search/soup_search.h"

#include <bit>

#include "platform/descriptor.h"
#include "search/soup_pool.h"

namespace vida {
namespace {

/// Soups are cut into the same blocks in every search, by their index. The first blocks are small, so that a
/// short search uses every thread and a slow one soon has something to show. Each starts at a multiple of its
/// size.
std::uint64_t sizeOfBlockAt(std::uint64_t index) {
    constexpr std::uint64_t kBlocksOfEachSize = 64;
    constexpr std::uint64_t kLargestBlock = 128;
    return std::clamp<std::uint64_t>(std::bit_floor(index / kBlocksOfEachSize), 1, kLargestBlock);
}

std::uint64_t endOfBlockAt(std::uint64_t index) {
    const std::uint64_t size = sizeOfBlockAt(index);
    return index - index % size + size;
}

/// It judges only between blocks, where every search of these seeds passes, wherever it was resumed.
std::optional<SearchEnd> reasonToGiveUp(const SoupTally& tally) {
    constexpr std::uint64_t kLeastUnknown = 8;
    constexpr std::uint64_t kSoupsPerUnknown = 10;
    constexpr std::uint64_t kLeastSoupsToJudgeGrowth = 32;
    const std::uint64_t soups = tally.seeds.count;
    if (soups % sizeOfBlockAt(soups) != 0) return std::nullopt;
    if (tally.unknownCount >= kLeastUnknown && tally.unknownCount > soups / kSoupsPerUnknown)
        return SearchEnd::Explodes;
    if (soups >= kLeastSoupsToJudgeGrowth && tally.growingCount > soups / 2) return SearchEnd::Grows;
    return std::nullopt;
}

template <typename Result>
bool isDoneInAMoment(const std::future<Result>& result) {
    return result.wait_for(kInterruptCheckPeriod) == std::future_status::ready;
}

class LocalCrew final : public SoupCrew {
public:
    LocalCrew(const SoupFamily& family, const Limits& limits) : pool_(family, limits) {}

    [[nodiscard]] int threads() const override { return pool_.threads(); }

    void assign(SeedRange block) override { tallies_.push_back(pool_.tallyOf(block)); }

    [[nodiscard]] std::optional<SoupTally> takeNext() override {
        if (!isDoneInAMoment(tallies_.front())) return std::nullopt;
        SoupTally tally = tallies_.front().get();
        tallies_.pop_front();
        return tally;
    }

private:
    SoupPool pool_;
    std::deque<std::future<SoupTally>> tallies_;
};

/// Replaces rough lifespans with exact ones.
void measureLifespans(std::span<Lifespan> lifespans, SoupPool& pool, const Limits& limits) {
    std::vector<std::future<std::int64_t>> exact;
    for (const Lifespan& rough : lifespans) exact.push_back(pool.lifespanOf(rough));
    for (std::size_t index = 0; index < exact.size(); ++index) {
        do {
            limits.poll(static_cast<double>(index) / static_cast<double>(exact.size()));
        } while (!isDoneInAMoment(exact[index]));
        lifespans[index].generations = exact[index].get();
    }
}

}  // namespace

std::unique_ptr<SoupCrew> makeLocalCrew(const SoupFamily& family, const Limits& limits) {
    return std::make_unique<LocalCrew>(family, limits);
}

SearchEnd searchSoups(const SoupFamily& family, SoupCrew& crew, SoupTally& tally, std::uint64_t soups,
                      const Limits& limits) {
    // Some seconds' work, so that the other threads go on while one is held up by a rare soup.
    constexpr std::int64_t kBlocksOutPerThread = 256;
    const std::int64_t mostBlocksOut = kBlocksOutPerThread * crew.threads();
    std::int64_t blocksOut = 0;
    std::uint64_t assigned = tally.seeds.count;
    while (tally.seeds.count < soups) {
        if (const auto reason = family.maxGenerations ? std::nullopt : reasonToGiveUp(tally)) return *reason;
        limits.poll(static_cast<double>(tally.seeds.count) / static_cast<double>(soups));
        for (; assigned < soups && blocksOut < mostBlocksOut; ++blocksOut) {
            const std::uint64_t end = std::min(endOfBlockAt(assigned), soups);
            crew.assign({tally.seeds.first + assigned, end - assigned});
            assigned = end;
        }
        if (const std::optional<SoupTally> next = crew.takeNext()) {
            tally.append(*next);
            --blocksOut;
        }
    }
    return SearchEnd::Done;
}

std::vector<Lifespan> longestLived(const SoupFamily& family, const SoupTally& tally, const Limits& limits) {
    std::vector<Lifespan> lifespans = tally.candidates;
    if (lifespans.empty()) return {};
    SoupPool pool(family, limits);
    const std::size_t kept = std::min(lifespans.size(), kLongestLivedKept);
    const std::span<Lifespan> leaders = std::span(lifespans).first(kept);
    measureLifespans(leaders, pool, limits);

    // The rivals are chosen all at once, so that the choice does not depend on the threads.
    const std::int64_t toBeat = std::ranges::min(leaders, {}, &Lifespan::generations).generations;
    const auto isOutOfReach = [&](const Lifespan& rough) {
        return rough.generations < toBeat - Fate::kUsualShortfall;
    };
    lifespans.erase(std::find_if(lifespans.begin() + kept, lifespans.end(), isOutOfReach), lifespans.end());
    measureLifespans(std::span(lifespans).subspan(kept), pool, limits);

    std::ranges::sort(lifespans, Lifespan::ranksAbove);
    lifespans.resize(kept);
    return lifespans;
}

}  // namespace vida

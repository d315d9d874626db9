#include "search/tally_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/text.h"

namespace vida {
namespace {

/// In place of an apgcode.
constexpr std::string_view kNoApgcode = "-";

/// 0 for a word that is no such number.
template <typename Number>
Number takeNumber(std::string_view& line, std::string_view separators = " ") {
    const std::string_view word = takeWord(line, separators);
    Number number = 0;
    std::from_chars(word.data(), word.data() + word.size(), number);
    return number;
}

ObjectKind decodeKind(std::string_view line) {
    ObjectKind kind;
    kind.entry.count = takeNumber<std::uint64_t>(line);
    for (std::string_view seeds = takeWord(line); !seeds.empty();)
        kind.seeds.push_back(takeNumber<std::uint64_t>(seeds, ","));
    if (const std::string_view code = takeWord(line); code != kNoApgcode) kind.entry.apgcode = code;
    if (const std::string_view name = trim(line); !name.empty()) kind.entry.name = name;
    return kind;
}

/// It passes over what it does not understand.
void decodeLine(std::string_view line, SoupTally& tally) {
    const std::string_view label = takeWord(line);
    if (label == "seed") {
        tally.seeds.first = takeNumber<std::uint64_t>(line);
    } else if (label == "soups") {
        tally.seeds.count = takeNumber<std::uint64_t>(line);
    } else if (label == "growing-soups") {
        tally.growingCount = takeNumber<std::uint64_t>(line);
    } else if (label == "unknown-soups") {
        tally.unknownCount = takeNumber<std::uint64_t>(line);
    } else if (label == "grows") {
        tally.growing.push_back({takeNumber<std::uint64_t>(line), takeNumber<std::int64_t>(line),
                                 takeNumber<std::int64_t>(line)});
    } else if (label == "unknown") {
        tally.unknown.push_back(takeNumber<std::uint64_t>(line));
    } else if (label == "lives") {
        tally.candidates.push_back({takeNumber<std::uint64_t>(line), takeNumber<std::int64_t>(line)});
    } else if (label == "object") {
        const ObjectKind kind = decodeKind(line);
        tally.kinds.emplace(SoupTally::keyOf(kind.entry), kind);
    }
}

/// Whether the seeds rise, and are all in the range.
bool areSeedsOf(const SeedRange& range, const std::vector<std::uint64_t>& seeds) {
    if (seeds.empty()) return true;
    const bool rise = std::ranges::adjacent_find(seeds, std::greater_equal()) == seeds.end();
    return rise && range.contains(seeds.front()) && range.contains(seeds.back());
}

bool isSoundTally(const SoupTally& tally) {
    const SeedRange& range = tally.seeds;
    if (range.wraps() || tally.growingCount > range.count) return false;
    if (tally.unknownCount > range.count - tally.growingCount) return false;
    const std::uint64_t settled = range.count - tally.growingCount - tally.unknownCount;
    const auto lists = [](const auto& list, std::uint64_t count, std::uint64_t most) {
        return list.size() == std::min(count, most);
    };
    const auto isSoundCandidate = [&](const Lifespan& lifespan) {
        return range.contains(lifespan.seed) && lifespan.generations >= 0;
    };
    const auto isSoundKind = [&](const auto& keyAndKind) {
        const auto& [entry, samples] = keyAndKind.second;
        const std::uint64_t mostSamples = std::min<std::uint64_t>(entry.count, SoupTally::kSampleSeeds);
        return !samples.empty() && samples.size() <= mostSamples && areSeedsOf(range, samples);
    };
    return lists(tally.growing, tally.growingCount, SoupTally::kMostListed) &&
           lists(tally.unknown, tally.unknownCount, SoupTally::kMostListed) &&
           lists(tally.candidates, settled, SoupTally::kMostCandidates) &&
           areSeedsOf(range, tally.unsettled()) && std::ranges::all_of(tally.candidates, isSoundCandidate) &&
           std::ranges::is_sorted(tally.candidates, Lifespan::ranksAbove) &&
           std::ranges::all_of(tally.kinds, isSoundKind);
}

}  // namespace

std::string encodeTally(const SoupTally& tally) {
    std::string text =
        fmt::format("seed {}\nsoups {}\ngrowing-soups {}\nunknown-soups {}\n", tally.seeds.first,
                    tally.seeds.count, tally.growingCount, tally.unknownCount);
    for (const auto& [seed, period, rise] : tally.growing)
        text += fmt::format("grows {} {} {}\n", seed, period, rise);
    for (const std::uint64_t seed : tally.unknown) text += fmt::format("unknown {}\n", seed);
    for (const auto& [seed, generations] : tally.candidates)
        text += fmt::format("lives {} {}\n", seed, generations);
    for (const auto& [entry, seeds] : tally.commonestFirst()) {
        const std::string_view code = entry.apgcode.empty() ? kNoApgcode : entry.apgcode;
        const std::string name = entry.name ? " " + *entry.name : "";
        text += fmt::format("object {} {} {}{}\n", entry.count, fmt::join(seeds, ","), code, name);
    }
    return text;
}

std::optional<SoupTally> decodeTally(std::string_view text) {
    SoupTally tally;
    for (const std::string_view line : split(text, '\n')) decodeLine(line, tally);
    // Whatever was passed over or misread makes the two texts differ.
    if (!isSoundTally(tally) || encodeTally(tally) != text) return std::nullopt;
    return tally;
}

}  // namespace vida

#pragma once

#include <unordered_map>

#include "search/soup_runner.h"

namespace vida {

/// Seeds in a row. The last may be the largest that there is, so the end is not a number of 64 bits.
struct SeedRange {
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    [[nodiscard]] bool contains(std::uint64_t seed) const { return seed >= first && seed - first < count; }
    [[nodiscard]] bool wraps() const { return count > 0 && count - 1 > UINT64_MAX - first; }
    bool operator==(const SeedRange&) const = default;
};

/// All the objects of one kind.
struct ObjectKind {
    CensusEntry entry;
    std::vector<std::uint64_t> seeds;  ///< of the first few soups that left one

    bool operator==(const ObjectKind&) const = default;
};

struct GrowingSoup {
    std::uint64_t seed = 0;
    std::int64_t period = 0;
    std::int64_t rise = 0;

    bool operator==(const GrowingSoup&) const = default;
};

struct Lifespan {
    std::uint64_t seed = 0;
    std::int64_t generations = 0;

    /// Of two that are as long, the earlier soup ranks higher.
    [[nodiscard]] static bool ranksAbove(const Lifespan& one, const Lifespan& other) {
        return one.generations != other.generations ? one.generations > other.generations
                                                    : one.seed < other.seed;
    }
    bool operator==(const Lifespan&) const = default;
};

/// What became of the soups of a range of seeds. It is the same however the range was cut up and joined.
/// Only the kinds of object take more memory as the range grows.
struct SoupTally {
    static constexpr std::size_t kSampleSeeds = 3;
    static constexpr std::size_t kMostListed = 1000;
    static constexpr std::size_t kMostCandidates = 64;

    SeedRange seeds;
    std::unordered_map<std::string, ObjectKind> kinds;  ///< by keyOf()

    // The lists hold the first kMostListed.
    std::uint64_t growingCount = 0;
    std::vector<GrowingSoup> growing;
    std::uint64_t unknownCount = 0;
    std::vector<std::uint64_t> unknown;

    /// The settled soups with the longest rough lifespans, by rank.
    std::vector<Lifespan> candidates;

    /// The apgcode, or the name where there is none.
    [[nodiscard]] static const std::string& keyOf(const CensusEntry& entry);

    /// Of the soup whose seed comes next.
    void add(const Fate& fate);
    /// `later` starts at the seed that comes next.
    void append(const SoupTally& later);

    [[nodiscard]] std::uint64_t objects() const;
    /// Ties go by keyOf().
    [[nodiscard]] std::vector<ObjectKind> commonestFirst() const;
    /// The first kMostListed seeds of the soups that grow or are unknown.
    [[nodiscard]] std::vector<std::uint64_t> unsettled() const;

    bool operator==(const SoupTally&) const = default;
};

}  // namespace vida

#pragma once

#include <memory>

#include "search/soup_tally.h"

namespace vida {

/// Whatever settles blocks of soups in the background: this process's threads, or many machines'.
class SoupCrew {
public:
    virtual ~SoupCrew() = default;

    [[nodiscard]] virtual int threads() const = 0;

    /// Each block starts where the last one ended.
    virtual void assign(SeedRange block) = 0;

    /// The tally of the earliest block that is still out, or nothing if that is not done in a moment.
    [[nodiscard]] virtual std::optional<SoupTally> takeNext() = 0;
};

/// On the limits' threads.
[[nodiscard]] std::unique_ptr<SoupCrew> makeLocalCrew(const SoupFamily& family, const Limits& limits);

enum class SearchEnd {
    Done,
    Explodes,  ///< too many soups are unknown
    Grows,     ///< most soups grow
};

/// Extends `tally` until it has `soups`. Unless the family has its own `maxGenerations`, it ends sooner if so
/// many do not settle that it would crawl. Where it ends does not depend on the crew, or on how much the
/// tally had at the start.
///
/// It polls on the caller's thread. At each poll, and if it throws, the tally is whole.
[[nodiscard]] SearchEnd searchSoups(const SoupFamily& family, SoupCrew& crew, SoupTally& tally,
                                    std::uint64_t soups, const Limits& limits);

inline constexpr std::size_t kLongestLivedKept = 10;

/// The soups that took longest to settle, by rank, with the generations that identify() gives. It runs them
/// again on the limits' threads, and polls on the caller's.
[[nodiscard]] std::vector<Lifespan> longestLived(const SoupFamily& family, const SoupTally& tally,
                                                 const Limits& limits);

}  // namespace vida

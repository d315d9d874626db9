#pragma once

#include <memory>

#include "analysis/identify.h"
#include "search/soup_family.h"
#include "search/soup_settler.h"

namespace vida {

/// What became of one soup. It depends only on the family and the seed.
struct Fate {
    /// One that settles, but whose objects cannot all be counted, is also Unknown.
    enum class Kind { Settled, Grows, Unknown };

    Kind kind = Kind::Settled;
    /// As in identify()'s verdict, but in no order, and a kind of object may come more than once.
    std::vector<CensusEntry> census;
    /// If it settled: never after the generation that identify() gives, and hardly ever more than
    /// kUsualShortfall before it.
    std::int64_t roughLifespan = 0;
    /// If it grows: the population rises by `rise` in each `period`.
    std::int64_t period = 0;
    std::int64_t rise = 0;

    static constexpr std::int64_t kUsualShortfall = 100;
};

/// Settles soups one after another, on the caller's thread. It remembers the objects that it has seen, so
/// keep it. Both functions poll the limits, and stay within their memory.
///
/// Nearly all go through a SoupSettler. What that gives up on is left to identify().
class SoupRunner {
public:
    SoupRunner(SoupFamily family, const Limits& limits);

    [[nodiscard]] Fate fateOf(std::uint64_t seed);

    /// The generation that identify() gives to a soup that settles, from that in its Fate. It takes some
    /// milliseconds.
    [[nodiscard]] std::int64_t lifespanOf(std::uint64_t seed, std::int64_t roughLifespan);

private:
    [[nodiscard]] Pattern soupOf(std::uint64_t seed) const;
    /// Whether the settler has proved that it settles.
    [[nodiscard]] bool settle(std::uint64_t seed);
    [[nodiscard]] std::optional<Fate> quickFateOf(std::uint64_t seed);
    /// Of a shape that repeats within the period. Empty if it cannot be classified.
    [[nodiscard]] const std::vector<CensusEntry>& objectsIn(const SmallPattern& shape, std::int64_t period);
    [[nodiscard]] IdentifyOptions allowance() const;
    [[nodiscard]] Verdict verdictOn(std::uint64_t seed) const;

    SoupFamily family_;
    EngineFactory engines_;
    // Both are null if the rule is not Life-like, or the soups are too large.
    std::unique_ptr<SoupSettler> settler_;
    std::unique_ptr<ObjectClassifier> classifier_;
    std::unordered_map<SmallPattern, std::vector<CensusEntry>, SmallPatternHash> objectsByShape_;
};

}  // namespace vida

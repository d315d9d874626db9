#pragma once

#include "analysis/census.h"
#include "analysis/heat.h"
#include "analysis/repeat.h"
#include "simulation/simulation.h"

namespace vida {

enum class Outcome { Dies, Still, Oscillator, Spaceship, Settles, Grows, Unknown };

[[nodiscard]] std::string_view nameOf(Outcome outcome);

/// docs/identify.md gives the meaning of each field.
struct Verdict {
    Outcome outcome = Outcome::Unknown;
    BigInt generation;
    BigInt population;
    std::optional<Repeat> repeat;
    std::vector<CensusEntry> census;
    std::int64_t rise = 0;             ///< of a pattern that grows, in each period from `generation`
    std::int64_t periodsObserved = 0;  ///< in which that rise was seen
    std::optional<std::string>
        limit;  ///< the cause, if it is unknown because memory or the coordinates ran out
    std::vector<Trajectories> trajectories;  ///< for each entry of the census
    bool hasOnlyMarks = false;               ///< from the start
    std::optional<BigRect> bounds;           ///< of the cells that `population` counts
    std::int64_t leastRise = 0;              ///< of any phase
    std::int64_t greatestRise = 0;
    std::optional<Heat> heat;                 ///< if it was asked for, and the whole repeats
    std::optional<std::string> censusNotice;  ///< why the census is missing, or a part of it
    std::optional<BigInt> censusGeneration;   ///< if it grows, and has left something by then

    /// From which the census holds, and its trajectories count.
    [[nodiscard]] const BigInt& generationOfObjects() const {
        return censusGeneration ? *censusGeneration : generation;
    }

    [[nodiscard]] bool isProved() const { return outcome != Outcome::Grows && outcome != Outcome::Unknown; }
};

struct IdentifyOptions {
    static constexpr std::int64_t kUsualPatience = 100'000;

    /// Without `maxGenerations`, it gives up after this share of the usual work, or so many generations.
    double effort = 1;
    std::int64_t patience = kUsualPatience;
    bool takesCensus = true;
    bool measuresHeat = false;
};

/// Runs the simulation to find what becomes of it, and leaves it at some other generation, and perhaps under
/// a plainer rule. Under History and Super the verdict is of the live cells. Without
/// `maxGenerations` it gives up after some seconds' work. It polls the limits at least once a generation.
/// Throws InputError if the cells are too many to look at within their memory.
[[nodiscard]] Verdict identify(Simulation& simulation, std::optional<std::int64_t> maxGenerations,
                               const Limits& limits, const IdentifyOptions& options = {});

/// A sentence, without the census.
[[nodiscard]] std::string describe(const Verdict& verdict);

/// The words that lead in the census of a pattern that grows. It must have a `censusGeneration`.
[[nodiscard]] std::string describeWake(const Verdict& verdict);

/// Why and where it stopped. It must have a `limit`.
[[nodiscard]] std::string describeLimit(const Verdict& verdict);

/// Its `censusNotice` as a sentence; empty if it has none.
[[nodiscard]] std::string describeMissingCensus(const Verdict& verdict);

}  // namespace vida

#include "volume/identify.h"

#include "analysis/copies.h"
#include "core/errors.h"
#include "volume/analysis/heat.h"
#include "volume/analysis/travel.h"

namespace vida {
namespace {

// Work is counted, and not timed, so that a verdict is always the same. The unit is a word of cells stepped.
constexpr double kUsualVolumeEffort = 1e9;
constexpr double kEffortPerByteCompared = 1;
constexpr double kEffortPerShiftTried = 100;

/// The start, the one that is compared with, and the present.
constexpr int kSnapshotsHeld = 3;

class VolumeClassifier {
public:
    VolumeClassifier(VolumeEngine& engine, const Limits& limits, const IdentifyOptions& options)
        : engine_(engine), limits_(limits), options_(options), firstGeneration_(engine.generation()) {}

    VolumeVerdict run(std::optional<std::int64_t> maxGenerations) {
        if (const auto shortfall = makeRoom())
            throw TooLarge("identifying this pattern {}; try a higher --memory", *shortfall);
        VolumeSnapshot start = snapshot();
        try {
            const std::optional<VolumeRepeat> repeat = search(maxGenerations);
            if (repeat) return repeating(*repeat, std::move(start));
            return verdictNow(engine_.statistics().population == 0 ? Outcome::Dies : Outcome::Unknown);
        } catch (const LimitReached& reached) {
            VolumeVerdict verdict = verdictNow(Outcome::Unknown);
            verdict.limit = reached.what();
            return verdict;
        }
    }

private:
    [[nodiscard]] std::int64_t time() const { return (engine_.generation() - firstGeneration_).toInt64(); }
    [[nodiscard]] VolumeSnapshot snapshot() const { return {engine_, limits_}; }
    void stepTo(std::int64_t later) { engine_.run(later - time(), limits_); }

    [[nodiscard]] VolumeVerdict verdictNow(Outcome outcome) const {
        return {.outcome = outcome, .generation = engine_.generation(), .statistics = engine_.statistics()};
    }

    /// What the engine and the snapshots leave. It is negative if those do not fit.
    [[nodiscard]] double spareBytes() const {
        return limits_.roomBeside(static_cast<double>(engine_.memoryUsed())) -
               kSnapshotsHeld * largestSnapshot_;
    }

    /// For snapshots of the present generation. If there is none, it gives the end of a sentence.
    [[nodiscard]] std::optional<std::string> makeRoom() {
        largestSnapshot_ = std::max(largestSnapshot_, VolumeSnapshot::bytesFor(engine_));
        return shortfallOf(kSnapshotsHeld * largestSnapshot_, engine_.memoryUsed(), limits_);
    }

    /// By Brent's method: each generation is compared with one that is replaced at doubling intervals.
    std::optional<VolumeRepeat> search(std::optional<std::int64_t> maxGenerations) {
        const auto wordsOfBox = static_cast<double>(engine_.layout().rows() * engine_.layout().wordsPerRow());
        std::optional<VolumeSnapshot> kept;
        std::int64_t age = 0;
        std::int64_t lifetime = 0;
        while (engine_.statistics().population > 0) {
            if (const auto shortfall = makeRoom())
                throw LimitReached("out of memory: identifying the pattern {}", *shortfall);
            if (kept && kept->population() == engine_.statistics().population) {
                if (const auto repeat = repeatSince(*kept, age)) return repeat;
            }
            if (age == lifetime) {
                kept.emplace(engine_, limits_);
                age = 0;
                lifetime = std::max<std::int64_t>(2 * lifetime, 2);
            }
            effort_ += wordsOfBox;
            const bool isSpent =
                time() >= options_.patience || effort_ > options_.effort * kUsualVolumeEffort;
            if (maxGenerations ? time() >= *maxGenerations : isSpent) break;
            engine_.run(1, limits_);
            ++age;
        }
        return std::nullopt;
    }

    /// `kept` is so many generations old. The engine ends where it was.
    std::optional<VolumeRepeat> repeatSince(const VolumeSnapshot& kept, std::int64_t age) {
        // Between dead edges nothing can move for ever, and nothing outruns light.
        const auto reach =
            static_cast<int>(engine_.space().wraps ? std::min<std::int64_t>(age, Space::kMaxSide) : 0);
        if (reach == 0 && kept.bounds() != engine_.statistics().bounds) return std::nullopt;
        std::int64_t tried = 0;
        const std::optional<Int3> shift = shiftBetween(kept, snapshot(), reach, limits_, tried);
        effort_ += kEffortPerByteCompared * VolumeSnapshot::bytesFor(engine_);
        effort_ += kEffortPerShiftTried * static_cast<double>(tried);
        if (!shift) return std::nullopt;
        const VolumeRepeat repeat{age, *shift};
        if (*shift == Int3()) return repeat;

        const std::int64_t now = time();
        kept.restore(engine_, limits_);
        const bool travels =
            doesTravel(engine_, kept, repeat, limits_.withMemory(static_cast<std::uint64_t>(spareBytes())));
        stepTo(now);
        effort_ += static_cast<double>(age * engine_.layout().rows() * engine_.layout().wordsPerRow());
        return travels ? std::optional(repeat) : std::nullopt;
    }

    /// Once a pattern repeats it always does, so the first time is found by halving. `earlier` is the start.
    VolumeVerdict repeating(const VolumeRepeat& repeat, VolumeSnapshot earlier) {
        std::int64_t low = 0;
        for (std::int64_t high = time() - repeat.period; low < high;) {
            const std::int64_t middle = (low + high) / 2;
            earlier.restore(engine_, limits_);
            stepTo(middle);
            VolumeSnapshot before = snapshot();
            stepTo(middle + repeat.period);
            if (isMovedBy(before, snapshot(), repeat.shift, limits_)) {
                high = middle;
            } else {
                low = middle + 1;
                earlier = std::move(before);
            }
        }
        earlier.restore(engine_, limits_);
        stepTo(low);

        const Outcome inPlace = repeat.period == 1 ? Outcome::Still : Outcome::Oscillator;
        VolumeVerdict verdict = verdictNow(repeat.shift == Int3() ? inPlace : Outcome::Spaceship);
        verdict.repeat = repeat;
        if (!options_.measuresHeat) return verdict;
        if (bytesToMeasureHeat(engine_.layout(), repeat) > spareBytes()) {
            limits_.notify("the heat was not measured, for lack of memory; try a higher --memory");
            return verdict;
        }
        earlier = snapshot();
        verdict.heat = measureHeat(engine_, repeat, limits_);
        earlier.restore(engine_, limits_);
        return verdict;
    }

    VolumeEngine& engine_;
    const Limits& limits_;
    IdentifyOptions options_;
    BigInt firstGeneration_;
    double largestSnapshot_ = 0;  ///< in bytes
    double effort_ = 0;
};

/// The part of it that has no axes.
Verdict flatPartOf(const VolumeVerdict& verdict) {
    return {.outcome = verdict.outcome,
            .generation = verdict.generation,
            .population = verdict.statistics.population,
            .repeat = Repeat{verdict.repeat.value_or(VolumeRepeat()).period},
            .limit = verdict.limit};
}

}  // namespace

VolumeVerdict identify(VolumeEngine& engine, std::optional<std::int64_t> maxGenerations, const Limits& limits,
                       const IdentifyOptions& options) {
    return VolumeClassifier(engine, limits, options).run(maxGenerations);
}

std::string describe(const VolumeVerdict& verdict) {
    if (verdict.outcome != Outcome::Spaceship) return describe(flatPartOf(verdict));
    const std::string from =
        verdict.generation == 0 ? "" : " from generation " + withCommas(verdict.generation);
    return fmt::format("It is a {} spaceship of period {}{}, with {} cells.", speedOf(*verdict.repeat),
                       verdict.repeat->period, from, withCommas(verdict.statistics.population));
}

std::string describeLimit(const VolumeVerdict& verdict) {
    return describeLimit(flatPartOf(verdict));
}

}  // namespace vida

#include "analysis/identify.h"

#include <algorithm>
#include <numeric>

#include "analysis/copies.h"
#include "analysis/effort.h"
#include "analysis/heat_meter.h"
#include "analysis/live_cells.h"
#include "analysis/part_census.h"
#include "analysis/population_history.h"
#include "analysis/settling.h"
#include "analysis/travel.h"
#include "core/errors.h"

namespace vida {
namespace {

constexpr double kDefaultEffort = 8e9;  // about the cells stepped, summed over the generations
constexpr double kEffortPerByteRead = 50;

/// The most copies of the cells that are held at once, in the search for the first repeat.
constexpr int kCopiesHeld = 4;
/// Beside a proof or a census, and besides the start: a RepeatFinder's generation and the present one.
constexpr int kCopiesBesideStage = 2;

Outcome outcomeOf(const Repeat& repeat) {
    if (repeat.shift != Point{}) return Outcome::Spaceship;
    return repeat.period == 1 ? Outcome::Still : Outcome::Oscillator;
}

std::int64_t populationIn(const Statistics& statistics) {
    return static_cast<std::int64_t>(atMost(statistics.population, INT64_MAX));
}

class Classifier {
public:
    /// The verdict's population counts the `walls`.
    Classifier(Simulation& simulation, Walls walls, const Limits& limits, const IdentifyOptions& options)
        : simulation_(simulation),
          walls_(std::move(walls)),
          limits_(limits),
          options_(options),
          mostEffort_(options.effort * kDefaultEffort),
          meter_(simulation.ruleAndGrid().rule),
          firstGeneration_(simulation.generation()) {}

    Verdict run(std::optional<std::int64_t> maxGenerations) {
        const Statistics statistics = engine().statistics();
        requireRoomToIdentify(kCopiesHeld * bytesOfCopy(engine(), statistics), engine(), limits_);
        if (!maxGenerations && meter_.ofStep(populationIn(statistics), statistics.rect()) > mostEffort_)
            return unknown("since the pattern is too large to run unless a limit is given");
        start_ = engine().snapshot();
        try {
            Verdict verdict = search(maxGenerations);
            if (verdict.outcome == Outcome::Unknown && proofLackedMemory_)
                limits_.notify(
                    "it may have settled, but memory was too short to tell; try a higher --memory");
            return verdict;
        } catch (const LimitReached& reached) {
            Verdict verdict = unknown();
            verdict.limit = reached.what();
            return verdict;
        }
    }

private:
    [[nodiscard]] Engine& engine() const { return simulation_.engine(); }
    [[nodiscard]] std::int64_t time() const {
        return (simulation_.generation() - firstGeneration_).toInt64();
    }
    [[nodiscard]] Pattern cells() const { return engine().read(kEverywhere); }

    void step(std::int64_t generations) {
        for (BigInt left = generations; left > 0;) {
            left -= simulation_.advance(left, deadlineIn(kBatchSlice));
            limits_.poll();
        }
    }

    [[nodiscard]] std::optional<std::string> shortfallOfCopies(const Statistics& statistics) const {
        return shortfallOf(kCopiesHeld * bytesOfCopy(engine(), statistics), engine(), limits_);
    }

    /// For a stage of the work, which may have what the engine and the copies leave.
    [[nodiscard]] Limits limitsBeside(const Pattern& present) const {
        const std::uint64_t held =
            engine().memoryUsed() + bytesOf(start_) + kCopiesBesideStage * present.bytes();
        return limits_.withMemory(static_cast<std::uint64_t>(limits_.roomBeside(static_cast<double>(held))));
    }

    Verdict search(std::optional<std::int64_t> maxGenerations) {
        RepeatFinder finder;
        double effort = 0;
        for (std::int64_t nextReview = 16;; step(1)) {
            const Statistics statistics = engine().statistics();
            if (statistics.population == walls_.count) return verdictNow(Outcome::Dies, std::nullopt);
            if (const auto shortfall = shortfallOfCopies(statistics))
                throw LimitReached("out of memory: identifying the pattern {}", *shortfall);
            if (const auto repeat = finder.observe(engine(), statistics); repeat && isReal(*repeat)) {
                finder = RepeatFinder();  // frees its copy
                return repeating(*repeat);
            }
            populations_.add(populationIn(statistics));

            effort += meter_.ofStep(populationIn(statistics), statistics.rect());
            const bool last = maxGenerations
                                  ? time() >= *maxGenerations
                                  : time() >= options_.patience ||
                                        effort + kEffortPerByteRead * finder.effort() > mostEffort_;
            if (time() >= nextReview || last) {
                nextReview = time() + std::clamp<std::int64_t>(time() / 4, 16, 4096);
                if (auto verdict = review()) return std::move(*verdict);
            }
            if (last) return unknown();
        }
    }

    /// Of the present generation.
    [[nodiscard]] bool isReal(const Repeat& repeat) const {
        if (repeat.shift == Point{}) return true;
        const Pattern now = cells();
        return doesTravel(simulation_.ruleAndGrid(), now, isOdd(simulation_.generation()), repeat,
                          limitsBeside(now));
    }

    [[nodiscard]] Verdict unknown(
        std::string_view reasonForNoCensus = "since it is not known to settle") const {
        Verdict verdict = verdictNow(Outcome::Unknown, std::nullopt);
        verdict.censusNotice = fmt::format("no census was taken, {}", reasonForNoCensus);
        return verdict;
    }

    /// The verdict for the present generation, without its census.
    [[nodiscard]] Verdict verdictNow(Outcome outcome, const std::optional<Repeat>& repeat) const {
        Verdict verdict{.outcome = outcome, .repeat = repeat};
        noteGeneration(verdict);
        return verdict;
    }

    /// Makes the present generation the verdict's.
    void noteGeneration(Verdict& verdict) const {
        const Statistics statistics = engine().statistics();
        verdict.generation = simulation_.generation();
        verdict.population = statistics.population;
        verdict.bounds = walls_.count == 0 ? statistics.bounds : boundsBesideWalls();
    }

    [[nodiscard]] std::optional<BigRect> boundsBesideWalls() const {
        Rect bounds;
        engine().forEachPiece(
            [&](const Pattern& piece) { bounds = bounds | walls_.cellsBeside(piece).bounds(); });
        return bounds.empty() ? std::nullopt : std::optional(BigRect::from(bounds));
    }

    /// Their notices are also kept in the verdict.
    [[nodiscard]] Limits limitsOfCensus(Verdict& verdict, const Pattern& now) const {
        Limits limits = limitsBeside(now);
        limits.listener = [this, &verdict](const std::string& notice) {
            verdict.censusNotice = notice;
            limits_.notify(notice);
        };
        return limits;
    }

    /// Of what a pattern that grows has left by now.
    void addCensusOfWake(Verdict& verdict) const {
        if (!options_.takesCensus) return;
        const RuleAndGrid& ruleAndGrid = simulation_.ruleAndGrid();
        const Pattern now = cells();
        const Limits limits = limitsOfCensus(verdict, now);
        if (!ruleAndGrid.rule.isLifeLike() || !ruleAndGrid.topology.isInfinitePlane())
            return limits.notify(
                "no census was taken, since for a pattern that grows it needs a Life-like rule on the plane");
        verdict.census = takeCensusOfWake(ruleAndGrid, now, isOdd(simulation_.generation()),
                                          verdict.repeat->period, limits, &verdict.trajectories);
        if (!verdict.census.empty()) {
            verdict.censusGeneration = simulation_.generation();
        } else if (!verdict.censusNotice) {
            limits.notify("the census is empty, since it has left nothing that stands apart");
        }
    }

    /// `now` are the cells so many generations `later` than the verdict's.
    void addCensus(Verdict& verdict, const Pattern& now, std::int64_t later,
                   std::int64_t longestPeriod) const {
        if (!options_.takesCensus) return;
        const RuleAndGrid& ruleAndGrid = simulation_.ruleAndGrid();
        const bool odd = isOdd(verdict.generation + later);
        const Limits limits = limitsOfCensus(verdict, now);
        if (ruleAndGrid.rule.isLifeLike()) {
            verdict.census = takeCensus(ruleAndGrid, now, odd, longestPeriod, limits, &verdict.trajectories);
        } else {
            verdict.census =
                takeCensusOfParts(ruleAndGrid, now, odd, longestPeriod, walls_, limits, verdict.trajectories);
        }
        for (Trajectories& ofKind : verdict.trajectories) {
            for (Trajectory& trajectory : ofKind) trajectory.time += later;
        }
    }

    /// Once a pattern repeats it always does, so the first time is found by halving.
    Verdict repeating(const Repeat& repeat) {
        Cells earlier = std::exchange(start_, {});
        std::int64_t low = 0;
        for (std::int64_t high = time() - repeat.period; low < high;) {
            const std::int64_t middle = (low + high) / 2;
            simulation_.restore(earlier, firstGeneration_ + low);
            step(middle - low);
            const Pattern before = cells();
            step(1);
            Cells next = engine().snapshot();
            step(repeat.period - 1);
            if (shiftBetween(before, cells(), simulation_.ruleAndGrid())) {
                high = middle;
            } else {
                low = middle + 1;
                earlier = std::move(next);
            }
        }
        simulation_.restore(std::exchange(earlier, {}), firstGeneration_ + low);
        Verdict verdict = verdictNow(outcomeOf(repeat), repeat);
        addCensus(verdict, cells(), 0, repeat.period);
        if (options_.measuresHeat) verdict.heat = measureHeat(repeat);
        return verdict;
    }

    /// It steps through a period.
    std::optional<Heat> measureHeat(const Repeat& repeat) {
        HeatMeter meter(cells(), repeat);
        for (std::int64_t done = 0; done < repeat.period; ++done) {
            step(1);
            Pattern next = cells();
            if (meter.bytes() > limitsBeside(next).memory) {
                limits_.notify("the heat was not measured, for lack of memory; try a higher --memory");
                return std::nullopt;
            }
            meter.add(std::move(next));
        }
        return meter.result(walls_);
    }

    Verdict growing(const Growth& growth) {
        Verdict verdict{.outcome = Outcome::Grows, .repeat = Repeat{growth.period, {}}};
        verdict.rise = growth.rise;
        verdict.leastRise = growth.leastRise;
        verdict.greatestRise = growth.greatestRise;
        verdict.periodsObserved = growth.span / growth.period;
        addCensusOfWake(verdict);
        const std::int64_t first = time() - growth.span;
        simulation_.restore(start_, firstGeneration_);
        step(first);
        noteGeneration(verdict);
        return verdict;
    }

    std::optional<Verdict> review() {
        if (simulation_.ruleAndGrid().topology.isBounded() || populations_.size() < 2) return std::nullopt;
        if (const auto growth = populations_.growth()) return growing(*growth);
        if (!simulation_.ruleAndGrid().topology.isInfinitePlane()) return std::nullopt;
        const std::int64_t calm = populations_.calmSpan();
        if (calm < 16) return std::nullopt;

        // The longer the calm has lasted, the longer the periods that are looked for.
        constexpr std::int64_t kMostCells = 4'000'000;
        const std::int64_t window = std::min(
            {std::max<std::int64_t>(calm / 8, 16), std::int64_t{2048}, kMostCells / populations_.ago(0)});
        if (window == 0) return std::nullopt;
        const Pattern now = cells();
        const auto phases = phasesOf(simulation_.ruleAndGrid(), now, isOdd(simulation_.generation()),
                                     window + 1, limitsBeside(now), kBytesPerCellInProof);
        proofLackedMemory_ = std::ssize(phases) <= window;
        if (phases.empty()) return std::nullopt;
        auto cycles = proveSettled(phases, simulation_.ruleAndGrid().rule, limits_);
        return cycles ? std::optional(settled(std::move(*cycles), window)) : std::nullopt;
    }

    /// It settled just after the last generation that differs from the cycles, run backwards. They were
    /// seen apart for `window` generations.
    Verdict settled(std::vector<Cycle> cycles, std::int64_t window) {
        const std::int64_t now = time();
        std::int64_t first = now;
        while (now - first + 1 < populations_.size() &&
               std::cmp_equal(populations_.ago(now - first + 1), populationAt(cycles, first - 1 - now))) {
            --first;
        }
        if (now - first + 1 == populations_.size()) first = 0;
        simulation_.restore(start_, firstGeneration_);
        step(first);
        for (; time() < now; step(1)) {
            if (cells() != cellsAt(cycles, time() - now)) first = time() + 1;
        }
        simulation_.restore(cellsAt(cycles, first - now), firstGeneration_ + first);
        const Pattern atProof = cellsAt(cycles, 0);

        std::erase_if(cycles,
                      [&](const Cycle& cycle) { return walls_.populationBeside(cycle.phases[0]) == 0; });
        const bool together =
            std::ranges::all_of(cycles, [&](const Cycle& cycle) { return cycle.movesWith(cycles[0]); });
        Repeat whole;
        std::int64_t longest = 1;
        for (const Cycle& cycle : cycles) {
            const auto [period, shift] = cycle.repeat;
            longest = std::max(longest, period);
            if (!together && shift != Point{}) continue;
            if (whole.period > INT64_MAX / period) return unknown();
            whole.period = std::lcm(whole.period, period);
            whole.shift = {shift.x * (whole.period / period), shift.y * (whole.period / period)};
        }
        Verdict verdict = verdictNow(together ? outcomeOf(whole) : Outcome::Settles, whole);
        // Earlier, a ship may still be passing close to something. And it may take the whole window to join
        // a ship to its smoke, which a census of parts cannot afford.
        addCensus(verdict, atProof, now - first,
                  simulation_.ruleAndGrid().rule.isLifeLike() ? window : longest);
        if (together && options_.measuresHeat) verdict.heat = heatOf(cycles, walls_, limits_);
        return verdict;
    }

    Simulation& simulation_;
    Walls walls_;
    const Limits& limits_;
    IdentifyOptions options_;
    double mostEffort_;
    EffortMeter meter_;
    Cells start_;
    BigInt firstGeneration_;
    PopulationHistory populations_;
    bool proofLackedMemory_ = false;
};

}  // namespace

Verdict identify(Simulation& simulation, std::optional<std::int64_t> maxGenerations, const Limits& limits,
                 const IdentifyOptions& options) {
    const Statistics statistics = simulation.engine().statistics();
    if (!kEverywhere.contains(statistics.rect()))
        throw InputError("the pattern has cells past the 64-bit range, which is too far to identify");
    const Walls walls = keepLiveCells(simulation, limits);
    simulation.keepEngine();  // single generations would mislead `auto`
    // HashLife would fill the whole budget with what it could work out again.
    if (simulation.isOnHashLife()) simulation.setAside(limits.memory / 2);
    Verdict verdict = Classifier(simulation, walls, limits, options).run(maxGenerations);
    verdict.population -= walls.count;
    verdict.hasOnlyMarks = statistics.population == 0 && !statistics.rect().empty();
    return verdict;
}

}  // namespace vida

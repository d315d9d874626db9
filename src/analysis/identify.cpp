#include "analysis/identify.h"

#include <algorithm>
#include <deque>
#include <numeric>

#include "analysis/copies.h"
#include "analysis/live_cells.h"
#include "analysis/part_census.h"
#include "analysis/settling.h"
#include "core/errors.h"
#include "rules/range_plan.h"

namespace vida {
namespace {

constexpr std::int64_t kDefaultGenerations = 100'000;
constexpr double kDefaultEffort = 8e9;  // about the cells stepped, summed over the generations
constexpr double kEffortPerByteRead = 50;

/// The most copies of the cells that are held at once, in the search for the first repeat.
constexpr int kCopiesHeld = 4;
/// Beside a proof or a census, and besides the start: a RepeatFinder's generation and the present one.
constexpr int kCopiesBesideStage = 2;

constexpr std::size_t kPopulationsKept = 1 << 16;
constexpr std::int64_t kLeastPeriodsOfGrowth = 20;
constexpr std::int64_t kLeastGenerationsOfGrowth = 4000;

/// How the latest populations change: by `rise` in each `period`, throughout the last `span` generations.
struct Trend {
    std::int64_t period = 0;
    std::int64_t rise = 0;
    std::int64_t span = 0;
};

/// The longest stretch, up to now, over which the changes in population repeat at least `times` times.
Trend trendOf(const std::deque<std::int64_t>& populations, std::int64_t times) {
    std::vector<std::int64_t> changes;  // the latest first
    for (std::size_t i = populations.size() - 1; i > 0; --i)
        changes.push_back(populations[i] - populations[i - 1]);
    // Knuth, Morris and Pratt's borders give the least period of every prefix.
    std::vector<std::int64_t> border(changes.size());
    Trend trend;
    for (std::int64_t i = 1; i < std::ssize(changes); ++i) {
        std::int64_t length = border[i - 1];
        while (length > 0 && changes[i] != changes[length]) length = border[length - 1];
        border[i] = length + (changes[i] == changes[length] ? 1 : 0);
        if (const std::int64_t period = i + 1 - border[i]; period * times <= i + 1)
            trend = {period, 0, i + 1};
    }
    trend.rise = populations.back() - *(populations.end() - 1 - trend.period);
    return trend;
}

Outcome outcomeOf(const Repeat& repeat) {
    if (repeat.shift != Point{}) return Outcome::Spaceship;
    return repeat.period == 1 ? Outcome::Still : Outcome::Oscillator;
}

/// Of a cell, beside one under a Life-like rule.
double effortOfCell(const Rule& rule) {
    constexpr double kOfTree = 4;
    constexpr double kOfRunningSums = 2;
    constexpr double kOfTap = 0.25;
    constexpr int kTapsPerDirection = 4;
    if (rule.ranged() == nullptr) return rule.tree() != nullptr ? kOfTree : 1;
    const RangePlan plan(*rule.ranged(), kTapsPerDirection);
    return kOfRunningSums + kOfTap * static_cast<double>(plan.taps[0].size() + plan.taps[1].size());
}

/// Counts the work of a step by the cells, not by the clock or the engine, so that the verdict is always the
/// same.
class EffortMeter {
public:
    explicit EffortMeter(const Rule& rule) : perCell_(effortOfCell(rule)) {
        constexpr int kReachesOfMargin = 2;
        if (rule.ranged() != nullptr) margin_ = kReachesOfMargin * rule.reach().width;
    }

    [[nodiscard]] double ofStep(const Statistics& statistics) const {
        constexpr double kCellsPerLoneCell = 64;
        const double ifTogether = statistics.rect().grown(margin_).area();
        const double ifScattered =
            kCellsPerLoneCell * statistics.population.get_d() + Rect{}.grown(margin_).area();
        return perCell_ * std::min(ifTogether, ifScattered);
    }

private:
    double perCell_;
    int margin_ = 0;  ///< of the empty cells that are stepped around the others
};

class Classifier {
public:
    /// The verdict's population counts the `walls`.
    Classifier(Simulation& simulation, Walls walls, const Limits& limits, const IdentifyOptions& options)
        : simulation_(simulation),
          walls_(std::move(walls)),
          limits_(limits),
          mostEffort_(options.effort * kDefaultEffort),
          meter_(simulation.ruleAndGrid().rule),
          firstGeneration_(simulation.generation()) {}

    Verdict run(std::optional<std::int64_t> maxGenerations) {
        const Statistics statistics = engine().statistics();
        requireRoomToIdentify(kCopiesHeld * bytesOfCopy(engine(), statistics), engine(), limits_);
        if (!maxGenerations && meter_.ofStep(statistics) > mostEffort_) return unknown();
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
        return BigInt(simulation_.generation() - firstGeneration_).get_si();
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
            if (statistics.population == walls_.count)
                return {Outcome::Dies, simulation_.generation(), walls_.count};
            if (const auto shortfall = shortfallOfCopies(statistics))
                throw LimitReached("out of memory: identifying the pattern {}", *shortfall);
            if (const auto repeat = finder.observe(engine(), statistics)) {
                finder = RepeatFinder();  // frees its copy
                return repeating(*repeat);
            }
            populations_.push_back(static_cast<std::int64_t>(atMost(statistics.population, INT64_MAX)));
            if (populations_.size() > kPopulationsKept) populations_.pop_front();

            effort += meter_.ofStep(statistics);
            const bool last = maxGenerations
                                  ? time() >= *maxGenerations
                                  : time() >= kDefaultGenerations ||
                                        effort + kEffortPerByteRead * finder.effort() > mostEffort_;
            if (time() >= nextReview || last) {
                nextReview = time() + std::clamp<std::int64_t>(time() / 4, 16, 4096);
                if (auto verdict = review()) return std::move(*verdict);
            }
            if (last) return unknown();
        }
    }

    [[nodiscard]] Verdict unknown() const {
        return {Outcome::Unknown, simulation_.generation(), engine().statistics().population};
    }

    /// The verdict for the present generation, without its census.
    [[nodiscard]] Verdict verdictNow(Outcome outcome, const Repeat& repeat) const {
        return {outcome, simulation_.generation(), engine().statistics().population, repeat};
    }

    /// `now` are the cells so many generations `later` than the verdict's.
    void addCensus(Verdict& verdict, const Pattern& now, std::int64_t later,
                   std::int64_t longestPeriod) const {
        const RuleAndGrid& ruleAndGrid = simulation_.ruleAndGrid();
        const bool odd = isOdd(BigInt(verdict.generation + later));
        const Limits limits = limitsBeside(now);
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
        return verdict;
    }

    std::optional<Verdict> review() {
        if (simulation_.ruleAndGrid().topology.isBounded() || populations_.size() < 2) return std::nullopt;
        const Trend growth = trendOf(populations_, kLeastPeriodsOfGrowth);
        if (growth.rise > 0 &&
            growth.span >= std::max(kLeastGenerationsOfGrowth, std::ssize(populations_) / 2)) {
            return Verdict{Outcome::Grows,
                           simulation_.generation() - growth.span,
                           *(populations_.end() - 1 - growth.span),
                           Repeat{growth.period, {}},
                           {},
                           growth.rise,
                           growth.span / growth.period};
        }
        const Trend calm = trendOf(populations_, 2);
        if (calm.rise != 0 || calm.span < 16 || !simulation_.ruleAndGrid().topology.isInfinitePlane())
            return std::nullopt;

        // The longer the calm has lasted, the longer the periods that are looked for.
        constexpr std::int64_t kMostCells = 4'000'000;
        const std::int64_t window = std::min({std::max<std::int64_t>(calm.span / 8, 16), std::int64_t{2048},
                                              kMostCells / populations_.back()});
        if (window == 0) return std::nullopt;
        const Pattern now = cells();
        const auto phases = phasesOf(simulation_.ruleAndGrid(), now, isOdd(simulation_.generation()),
                                     window + 1, limitsBeside(now), kBytesPerCellInProof);
        proofLackedMemory_ = std::ssize(phases) <= window;
        if (phases.empty()) return std::nullopt;
        auto cycles = proveSettled(phases, simulation_.ruleAndGrid().rule, limits_);
        return cycles ? std::optional(settled(std::move(*cycles))) : std::nullopt;
    }

    /// It settled just after the last generation that differs from the cycles, run backwards.
    Verdict settled(std::vector<Cycle> cycles) {
        const std::int64_t now = time();
        std::int64_t first = now;
        while (now - first + 1 < std::ssize(populations_) &&
               std::cmp_equal(*(populations_.end() - 2 - (now - first)),
                              populationAt(cycles, first - 1 - now))) {
            --first;
        }
        if (now - first + 1 == std::ssize(populations_)) first = 0;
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
        // Earlier, a ship may still be passing close to something.
        addCensus(verdict, atProof, now - first, longest);
        return verdict;
    }

    Simulation& simulation_;
    Walls walls_;
    const Limits& limits_;
    double mostEffort_;
    EffortMeter meter_;
    Cells start_;
    BigInt firstGeneration_;
    std::deque<std::int64_t> populations_;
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

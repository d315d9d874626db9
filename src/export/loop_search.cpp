#include "export/loop_search.h"

#include "analysis/copies.h"
#include "analysis/live_cells.h"
#include "core/errors.h"

namespace vida {
namespace {

/// Searches for a repeat end after this many generations, or this many bytes of cells stepped.
constexpr std::int64_t kGenerationsToFindShip = 1024;
constexpr std::int64_t kGenerationsToFindLoop = 40'000;
constexpr double kEffortToFindShip = 2e8;
constexpr double kEffortToFindLoop = 5e9;
constexpr double kEffortPerByteCopied = 10;

}  // namespace

std::optional<Repeat> LoopSearch::findShipOrOscillator() {
    if (!simulation_.ruleAndGrid().rule.hasMarks())
        return find({}, kGenerationsToFindShip, kEffortToFindShip);

    Engine& engine = simulation_.engine();
    obstacle_ = obstacleTo(2 * bytesOfCopy(engine, engine.statistics()), kEffortToFindShip);
    if (obstacle_) return std::nullopt;
    Simulation live = simulation_.copy(simulation_.factory(), simulation_.ruleAndGrid());
    static_cast<void>(keepLiveCells(live, limits_));
    const auto repeat = LoopSearch(live, limits_, bytesHeld_).findShipOrOscillator();
    simulation_.runTo(live.generation(), limits_);
    return repeat;
}

void LoopSearch::refuseIfTooLarge(std::string_view advice) const {
    if (obstacle_) throw InputError("{}; try {}--frames instead of --loop", *obstacle_, advice);
}

std::optional<std::string> LoopSearch::obstacleTo(double bytes, double effort) const {
    const double needed = RepeatFinder::kCopies * bytes + static_cast<double>(bytesHeld_);
    if (kEffortPerByteCopied * bytes > effort) return "there are too many cells to look for a loop";
    const auto shortfall = shortfallOf(needed, simulation_.engine(), limits_);
    if (!shortfall) return std::nullopt;
    return "looking for a loop " + *shortfall;
}

std::optional<Repeat> LoopSearch::find(std::optional<Rect> view, std::int64_t generations, double effort) {
    const double wholeEffort = effort;
    for (RepeatFinder finder(view); generations-- > 0 && effort > kEffortPerByteCopied * finder.effort();
         step(1)) {
        Engine& engine = simulation_.engine();
        const Statistics statistics = view ? Statistics{} : engine.statistics();
        const double bytes = view ? engine.bytesToRead(*view) : bytesOfCopy(engine, statistics);
        obstacle_ = obstacleTo(bytes, wholeEffort);
        if (obstacle_) break;
        if (const auto repeat = finder.observe(engine, statistics)) return repeat;
        effort -= static_cast<double>(engine.memoryUsed());
    }
    return std::nullopt;
}

/// A view can look the same twice by chance, so a period counts only once it has lasted.
std::int64_t LoopSearch::findPeriodIn(const Rect& view) {
    const BigInt end = simulation_.generation() + kGenerationsToFindLoop;
    while (const auto repeat = find(view, (end - simulation_.generation()).toInt64(), kEffortToFindLoop)) {
        const Pattern cells = simulation_.engine().read(view);
        if (cells.empty() && repeat->period <= 2) break;
        const std::int64_t laps = 2 + 512 / repeat->period;
        std::int64_t lap = 0;
        for (; lap < laps && simulation_.engine().read(view) == cells; ++lap) step(repeat->period);
        if (lap == laps) return repeat->period;
    }
    refuseIfTooLarge("a smaller --region, or ");
    throw InputError(
        "nothing in view repeats by generation {}; try a later start with -n, --follow, or --frames instead of --loop",
        simulation_.generation());
}

}  // namespace vida

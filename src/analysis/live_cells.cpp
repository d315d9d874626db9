#include "analysis/live_cells.h"

#include "analysis/copies.h"

namespace vida {
namespace {

constexpr State kLastStateOfHistory = 6;

Simulation simulationOf(const Cells& cells, const Rule& rule, const Simulation& original) {
    Simulation plain(original.factory(), {rule, original.ruleAndGrid().topology}, Workload::inspection());
    plain.restore(cells, original.generation());
    return plain;
}

/// Beside a wall some of Super's marks forbid a birth. They vanish as they do so and never return, so only
/// the first step can differ. If it does, `plain` is put after the true one.
void allowForMarksBesideWalls(Simulation& plain, Simulation& marked, const Limits& limits) {
    constexpr int kCopiesCompared = 4;
    Engine& engine = marked.engine();
    requireRoomToIdentify(kCopiesCompared * bytesOfCopy(engine, engine.statistics()), engine, limits);
    const BigInt first = marked.generation();
    const Pattern start = plain.engine().read(kEverywhere);
    marked.runTo(first + 1, limits);
    plain.runTo(first + 1, limits);
    const Pattern next = marked.engine().read(kEverywhere).mapped(liveCellsAndWalls());
    if (plain.engine().read(kEverywhere) == next) return plain.restore(start, first);
    plain.restore(next, first + 1);
}

}  // namespace

std::uint64_t Walls::populationBeside(const Runs& cells) const {
    if (count == 0) return populationOf(cells);
    Coord population = 0;
    for (const Run& run : cells) population += run.state != kState ? run.length : 0;
    return static_cast<std::uint64_t>(population);
}

Pattern Walls::cellsBeside(const Pattern& cells) const {
    if (count == 0) return cells;
    StateMap liveOnly{};
    liveOnly[1] = 1;
    return cells.mapped(liveOnly);
}

StateMap liveCellsAndWalls() {
    StateMap map{};
    for (int state = 1; state < kMostStates; state += 2) map[state] = 1;
    map[LayeredRule::kWall] = Walls::kState;
    return map;
}

Rule ruleWithWalls(const Rule& rule) {
    return Rule::parse(fmt::format("{}Investigator", splitSuffix(rule.name()).base));
}

Walls keepLiveCells(Simulation& simulation, const Limits& limits) {
    const Rule rule = simulation.ruleAndGrid().rule;
    if (rule.layered() == nullptr || rule.layered()->kind == LayeredRule::Kind::Decay) return {};
    Engine& engine = simulation.engine();
    const Statistics statistics = engine.statistics();
    constexpr int kCopiesMade = 2;
    if (!simulation.isOnHashLife())
        requireRoomToIdentify(kCopiesMade * bytesOfCopy(engine, statistics), engine, limits);

    Cells cells = engine.snapshot();
    const bool hasMarksOfSuper = highestStateOf(cells) > kLastStateOfHistory;
    if (rule.hasMarks()) cells = mapped(std::move(cells), liveCellsAndWalls());
    if (highestStateOf(cells) <= 1) {
        simulation = simulationOf(cells, baseRuleOf(rule), simulation);
        return {};
    }
    if (!rule.hasMarks()) return {};

    Simulation plain = simulationOf(cells, ruleWithWalls(rule), simulation);
    Walls walls{plain.engine().statistics().population - statistics.population};
    if (hasMarksOfSuper) allowForMarksBesideWalls(plain, simulation, limits);
    simulation = std::move(plain);
    return walls;
}

}  // namespace vida

#include "analysis/part_census.h"

#include <algorithm>
#include <map>

#include "analysis/copies.h"
#include "analysis/settling.h"
#include "analysis/travel.h"

namespace vida {
namespace {

struct Kind {
    CensusEntry entry;
    Trajectories objects;
};

std::optional<Repeat> repeatOf(const Part& part, const RuleAndGrid& ruleAndGrid, bool oddGeneration,
                               const Limits& limits) {
    const Pattern first = patternOf(part[0]);
    const std::uint64_t population = first.population();
    const std::size_t stride = ruleAndGrid.rule.alternates() ? 2 : 1;
    for (std::size_t period = stride; period < part.size(); period += stride) {
        if (populationOf(part[period]) != population) continue;
        limits.poll();
        const auto shift = shiftBetween(first, patternOf(part[period]), ruleAndGrid);
        if (!shift) continue;
        const Repeat repeat{static_cast<std::int64_t>(period), *shift};
        if (*shift == Point{} || doesTravel(ruleAndGrid, first, oddGeneration, repeat, limits)) return repeat;
    }
    return std::nullopt;
}

Trajectory trajectoryOf(const Part& part, const Repeat& repeat, const Topology& topology, Poller& poller) {
    Pattern swept;  // as the box glides
    for (std::int64_t t = 0; t < repeat.period; ++t) {
        const Point back = topology.anchor() + distanceAfter(repeat, t);
        for (const Run& run : part[t]) {
            poller.tick();
            swept.addRun({run.start - back, run.length});
        }
    }
    if (!topology.isPlainTorus()) return {swept.bounds().moved(topology.anchor()), repeat};
    std::vector<Point> cells;
    swept.forEachCell([&](Point cell) { cells.push_back(topology.cellSeenAt(cell).value_or(cell)); });
    const PlacedObject object = unwrapped(std::move(cells), topology);
    return {object.cells.bounds().moved(object.corner), repeat};
}

/// It gives the fewest cells of any phase, so that all phases have one name. Nothing for bare walls.
std::optional<std::string> nameOfPart(const Part& part, const Repeat& repeat, const Walls& walls) {
    std::uint64_t fewest = UINT64_MAX;
    for (std::int64_t t = 0; t < repeat.period; ++t)
        fewest = std::min(fewest, walls.populationBeside(part[t]));
    if (fewest == 0) return std::nullopt;
    const std::string cells = fmt::format("{} cell{}{}", withCommas(fewest), fewest == 1 ? "" : "s",
                                          walls.count != 0 ? " by walls" : "");
    if (repeat.shift != Point{}) return fmt::format("p{} {} ship, {}", repeat.period, speedOf(repeat), cells);
    if (repeat.period > 1) return fmt::format("p{} oscillator, {}", repeat.period, cells);
    return "still life, " + cells;
}

/// Takes out the parts that follow the Life-like rule beneath Investigator, and gives their cells.
Pattern takeLifeLikeParts(std::vector<Part>& parts, const Rule& rule) {
    if (rule.layered() == nullptr || rule.layered()->kind != LayeredRule::Kind::Investigator) return {};
    const auto hasStates = [](const Part& part) {
        return std::ranges::any_of(part[0], [](const Run& run) { return run.state > 1; });
    };
    const auto plain = std::ranges::stable_partition(parts, hasStates);
    Pattern cells;
    for (const Part& part : plain) cells.add(patternOf(part[0]));
    parts.erase(plain.begin(), plain.end());
    return cells;
}

/// Nothing if a part does not repeat.
std::optional<std::vector<Kind>> kindsOf(std::span<const Part> parts, const RuleAndGrid& ruleAndGrid,
                                         bool oddGeneration, const Walls& walls, const Limits& limits) {
    Poller poller(limits);
    std::map<std::string, Trajectories> objectsByName;
    for (const Part& part : parts) {
        const auto repeat = repeatOf(part, ruleAndGrid, oddGeneration, limits);
        if (!repeat) return std::nullopt;
        if (const auto name = nameOfPart(part, *repeat, walls))
            objectsByName[*name].push_back(trajectoryOf(part, *repeat, ruleAndGrid.topology, poller));
    }
    std::vector<Kind> kinds;
    for (auto& [name, objects] : objectsByName) {
        const CensusEntry entry{.name = name, .count = objects.size()};
        kinds.push_back({entry, std::move(objects)});
    }
    return kinds;
}

}  // namespace

std::vector<CensusEntry> takeCensusOfParts(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                           bool oddGeneration, std::int64_t period, const Walls& walls,
                                           const Limits& limits, std::vector<Trajectories>& trajectories) {
    const auto none = [&](std::string_view reason) {
        limits.notify(fmt::format("no census was taken, {}", reason));
        return std::vector<CensusEntry>();
    };
    if (!hasPlainEdges(ruleAndGrid.topology))
        return none("since under this rule it needs edges that are not shifted or mirrored");
    const double cellsInAllPhases = static_cast<double>(cells.population()) * static_cast<double>(period);
    if (cellsInAllPhases > kMostCellsInAllPhases)
        return none("since the pattern has too many cells for its period");
    const auto phases = phasesOf(ruleAndGrid, cells, oddGeneration, period + 1, limits, kBytesPerCellInProof);
    if (std::ssize(phases) <= period) return none("for lack of memory; try a higher --memory");

    Poller poller(limits);
    std::vector<Part> parts = splitApart(phases, ruleAndGrid, poller);
    const Pattern lifeLike = takeLifeLikeParts(parts, ruleAndGrid.rule);
    auto kinds = kindsOf(parts, ruleAndGrid, oddGeneration, walls, limits);
    if (!kinds) return none("since the parts do not each repeat alone");
    if (!lifeLike.empty()) {
        std::vector<Trajectories> objects;
        const RuleAndGrid beneath{baseRuleOf(ruleAndGrid.rule), ruleAndGrid.topology};
        const auto entries = takeCensus(beneath, lifeLike, oddGeneration, period, limits, &objects);
        if (entries.empty()) return {};  // it has said why
        for (std::size_t i = 0; i < entries.size(); ++i)
            kinds->push_back({entries[i], std::move(objects[i])});
    }

    std::ranges::stable_sort(*kinds, std::greater(), [](const Kind& kind) { return kind.entry.count; });
    std::vector<CensusEntry> census;
    for (Kind& kind : *kinds) {
        census.push_back(std::move(kind.entry));
        trajectories.push_back(std::move(kind.objects));
    }
    return census;
}

}  // namespace vida

#include "session/step_aside.h"

#include "core/errors.h"
#include "session/rule_notes.h"

namespace vida {
namespace {

/// Visits each neighbour of `cell` that is off the board, with the cell of the board that is seen there.
void forEachSeenBeyond(Point cell, const Topology& topology, const std::function<void(Point, Point)>& visit) {
    const Rect board = topology.extent();
    for (Coord y = cell.y - 1; y <= cell.y + 1; ++y) {
        for (Coord x = cell.x - 1; x <= cell.x + 1; ++x) {
            const Point place{x, y};
            if (board.contains(place)) continue;
            if (const auto seen = topology.cellSeenAt(place - topology.anchor()))
                visit(place, *seen + topology.anchor());
        }
    }
}

/// The cells as they are seen in the ring just beyond the board's joined edges. They are found through
/// the cells that see them, since being a neighbour is mutual.
Pattern ringAround(const Pattern& cells, const Topology& topology) {
    Pattern onEdges = cells;
    onEdges.remove(cells.clipped(topology.extent().grown(-1)));
    Pattern ring;
    const auto addSeen = [&](Point place, Point seen) { ring.add(place, cells.at(seen)); };
    onEdges.forEachCell([&](Point cell) {
        forEachSeenBeyond(cell, topology,
                          [&](Point, Point neighbour) { forEachSeenBeyond(neighbour, topology, addSeen); });
    });
    return ring;
}

/// The same as far as a wider rule reaches. Its edges are joined with no shift or mirror.
Pattern marginAround(const Pattern& cells, const Topology& topology, Extent reach) {
    const Rect seen = topology.extent().grown(std::max(reach.width, reach.height));
    Pattern margin;
    for (const Coord down : {-1, 0, 1}) {
        for (const Coord across : {-1, 0, 1}) {
            const Point by{across * topology.x.size, down * topology.y.size};
            if (by != Point{}) margin.add(cells.clipped(seen.moved(-by)).moved(by));
        }
    }
    return margin;
}

}  // namespace

Pattern stepAside(Pattern cells, const Topology& topology, const Simulation& simulation, Point place) {
    const RuleAndGrid& laws = simulation.ruleAndGrid();
    const Rule& rule = laws.rule;
    const RangeRule* ranged = rule.ranged();
    if (rule.alternates())
        throw InputError("under {} the background blinks, so only the whole board can be stepped",
                         briefName(rule));
    if (topology.kind != Topology::Kind::Plane)
        cells.add(ranged != nullptr ? marginAround(cells, topology, rule.reach())
                                    : ringAround(cells, topology));

    // On the plane where they are stepped, the origin is an even cell.
    const bool isOffByOne =
        ranged != nullptr && ranged->flipsOnOddCells && laws.isOddCell(place - laws.topology.anchor());
    const Point aside{1, 0};
    if (isOffByOne) cells = cells.moved(aside);

    const Limits& whole = simulation.factory().limits();
    const double room = whole.roomBeside(static_cast<double>(simulation.engine().memoryUsed()));
    const Limits limits = whole.withMemory(static_cast<std::uint64_t>(room));
    const EngineFactory factory = simulation.factory().with({.named = "cpu"}, limits);
    Simulation plane(factory, {rule, {}}, Workload::inspection(), cellsInTiles(cells.bytes()));
    plane.paint(cells);
    plane.runTo(1, limits);
    if (!isOffByOne) return plane.engine().read(topology.extent());
    return plane.engine().read(topology.extent().moved(aside) & kEverywhere).moved(-aside);
}

}  // namespace vida

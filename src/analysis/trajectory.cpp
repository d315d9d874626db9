#include "analysis/trajectory.h"

#include "core/isometry.h"

namespace vida {
namespace {

/// Copies of a board tile the plane. Gives the cells that `part` stands for, in the copy at that column and
/// row. A shift may leave them beyond another edge.
Rect carriedHome(const Rect& part, Point copy, const Topology& topology) {
    const auto& [kind, x, y] = topology;
    const bool isSphere = kind == Topology::Kind::Sphere;
    const bool isOddColumn = copy.x % 2 != 0;
    const bool isOddRow = copy.y % 2 != 0;
    const Isometry turn{.transposes = isSphere && isOddColumn != isOddRow,
                        .flipsX = isOddRow && (x.flipped || isSphere),
                        .flipsY = isOddColumn && (y.flipped || isSphere)};
    const Rect turned = turn.imageOf(part.moved({-copy.x * x.size, -copy.y * y.size}), topology.extent());
    if (kind == Topology::Kind::Torus) return turned.moved({copy.y * x.shift, copy.x * y.shift});
    return turned.moved({turn.flipsX ? -x.shift : 0, turn.flipsY ? -y.shift : 0});
}

void addFolded(const Rect& box, const Topology& topology, std::vector<Rect>& parts) {
    const Rect board = topology.extent();
    if (box.empty()) return;
    if (board.contains(box)) return parts.push_back(box);

    const auto copyOf = [&](Point cell) {
        return Point{topology.x.size != 0 ? floorDiv(cell.x - board.left, topology.x.size) : 0,
                     topology.y.size != 0 ? floorDiv(cell.y - board.top, topology.y.size) : 0};
    };
    const bool isJoined = topology.kind != Topology::Kind::Plane;
    const Point first = isJoined ? copyOf(box.corner()) : Point{};
    const Point last = isJoined ? copyOf({box.right - 1, box.bottom - 1}) : Point{};
    for (Coord row = first.y; row <= last.y; ++row) {
        for (Coord column = first.x; column <= last.x; ++column) {
            const Rect part = box & board.moved({column * topology.x.size, row * topology.y.size});
            if (!part.empty()) addFolded(carriedHome(part, {column, row}, topology), topology, parts);
        }
    }
}

}  // namespace

Point distanceAfter(const Repeat& repeat, std::int64_t generations) {
    return {floorDiv(repeat.shift.x * generations, repeat.period),
            floorDiv(repeat.shift.y * generations, repeat.period)};
}

Rect Trajectory::boxAt(const BigInt& when, const Topology& topology) const {
    if (repeat.shift == Point{}) return box;
    const auto distanceAlong = [&](Coord shift, std::int64_t side, std::int64_t otherSide) {
        const BigInt distance = wholePart(Generations(BigInt(shift) * (when - time), repeat.period));
        if (side == 0 || topology.kind == Topology::Kind::Plane) return clampToCoord(distance);
        // However the edges flip or shift, this far brings every cell back to itself.
        const BigInt lap = 2 * BigInt(side) * std::max<std::int64_t>(otherSide, 1);
        return clampToCoord(distance % lap);
    };
    const Rect moved = box.moved({distanceAlong(repeat.shift.x, topology.x.size, topology.y.size),
                                  distanceAlong(repeat.shift.y, topology.y.size, topology.x.size)});
    return moved & kEverywhere;
}

void foldOntoBoard(const Rect& box, const Topology& topology, std::vector<Rect>& parts) {
    parts.clear();
    addFolded(box, topology, parts);
}

}  // namespace vida

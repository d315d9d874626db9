#include "engine/bytes/byte_stepper.h"

#include <bit>
#include <cstring>

namespace vida {
namespace {

/// The larger a tile is beside the reach, the less of its window is margin.
int tileSideFor(Extent reach) {
    constexpr unsigned kReachesAcross = 4;
    constexpr int kLargestSide = 1024;
    const auto side = static_cast<int>(std::bit_ceil(kReachesAcross * reach.width));
    return std::clamp(side, ByteRegion::kSquareSide, kLargestSide);
}

/// Under a layered rule, moving the cells costs more than stepping them. But a margin steps rightly only if
/// it is more of the same world.
int deepestPassFor(const RuleAndGrid& ruleAndGrid) {
    constexpr int kDeepest = 6;  // so that periods of 2, 3 and 4 sleep
    const auto& [rule, topology] = ruleAndGrid;
    return rule.layered() != nullptr && !topology.hasDeadEdges() && !topology.hasMirroredEdges() ? kDeepest
                                                                                                 : 1;
}

/// From `place` to the next edge of a board of that size, or of its copies around it.
Coord toNextEdge(Coord place, std::int64_t size) {
    return size != 0 ? size - floorMod(place, size) : kMaxCoord;
}

}  // namespace

void copyCells(ByteRows from, ByteRows to, Extent size) {
    // The commonest widths are known when compiling, and so need no call.
    const auto copy = [&](auto width) {
        for (int y = 0; y < size.height; ++y) std::memcpy(to[y], from[y], width);
    };
    if (size.width == 1) return copy(std::integral_constant<int, 1>());
    if (size.width == ByteRegion::kSquareSide)
        return copy(std::integral_constant<int, ByteRegion::kSquareSide>());
    copy(size.width);
}

ByteStepper::ByteStepper(const RuleAndGrid& ruleAndGrid, Copier copy)
    : ruleAndGrid_(ruleAndGrid),
      copy_(std::move(copy)),
      reach_(ruleAndGrid.rule.reach()),
      tileSide_(tileSideFor(reach_)),
      deepest_(deepestPassFor(ruleAndGrid)),
      kernel_(ruleAndGrid.rule.ranged() != nullptr ? makeRangeKernel(*ruleAndGrid.rule.ranged())
                                                   : makeNeighbourKernel(ruleAndGrid.rule)) {}

int ByteStepper::tilesAtOnce(int mostColumns) const {
    constexpr double kMostWork = 2e9;  // some hundredths of a second
    const double affordable = kMostWork / costOfCell() / tileSide_ / tileSide_;
    const double tiles = std::clamp<double>(affordable, 1, std::max(mostColumns / tileSide_, 1));
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(tiles)));
}

double ByteStepper::bytesToStep(Extent size) const {
    const double width = size.width + 2 * (reach_.width + ByteJob::kSlack);
    const double rowsOfSums = 2 * reach_.height * sizeof(std::uint32_t);
    return width * (2 * (size.height + 2 * deepest_ * reach_.height) + rowsOfSums);
}

void ByteStepper::step(const Rect& area, int depth, bool oddGeneration, const Keeper& keep) {
    const auto marginFor = [&](int generations) {
        return Point{Coord{generations} * reach_.width, Coord{generations} * reach_.height};
    };
    const auto withMargin = [&](Point margin) { return area.grown(margin.x, margin.y); };

    // Two windows, and two rows of flags. The area's own columns start on a cache line.
    constexpr int kLine = 64;
    const Extent window = withMargin(marginFor(depth)).size();
    const std::ptrdiff_t stride = ceilDiv(window.width, kLine) * kLine + ByteJob::kSlack;
    const std::ptrdiff_t before = ceilDiv(depth * reach_.width, kLine) * kLine + ByteJob::kSlack;
    const std::size_t bytes = kLine + before + stride * (2 * window.height + 2);
    Workspace workspace = borrow();
    if (workspace.cells.size() < bytes) workspace.cells.resize(bytes);
    State* start = workspace.cells.data() + -reinterpret_cast<std::uintptr_t>(workspace.cells.data()) % kLine;
    const ByteRows rows{start + before, stride};
    ByteRows current = rows.from({0, marginFor(depth).y});
    ByteRows next = current.from({0, window.height});

    gather(withMargin(marginFor(depth)), current.from(-marginFor(depth)));
    for (int done = 0; done < depth; ++done) {
        const Point margin = marginFor(depth - done - 1);
        const Rect stepped = withMargin(margin);
        kernel_->step({stepped.size(), current.from(-margin), next.from(-margin),
                       oddGeneration != (done % 2 == 1), ruleAndGrid_.isOddCell(stepped.corner())},
                      workspace.scratch);
        std::swap(current, next);
    }
    const auto width = static_cast<std::size_t>(area.width());
    keep(current, {{rows[2 * window.height], width}, {rows[2 * window.height + 1], width}});
    giveBack(std::move(workspace));
}

ByteStepper::Workspace ByteStepper::borrow() {
    const std::lock_guard lock(mutex_);
    if (spare_.empty()) return {};
    Workspace workspace = std::move(spare_.back());
    spare_.pop_back();
    return workspace;
}

void ByteStepper::giveBack(Workspace workspace) {
    const std::lock_guard lock(mutex_);
    spare_.push_back(std::move(workspace));
}

void ByteStepper::gather(const Rect& window, ByteRows to) const {
    const Topology& topology = ruleAndGrid_.topology;
    if (topology.isInfinitePlane()) return copy_(window, to);
    std::vector<Rect> left{window};
    while (!left.empty()) {
        const Rect area = left.back();
        left.pop_back();
        const std::optional<Point> source = topology.cellSeenAt(area.corner());
        const Rect piece = firstPiece(area, source);
        const ByteRows target = to.from(piece.corner() - window.corner());
        if (source) {
            copy_(Rect::at(*source, piece.width(), piece.height()), target);
        } else {
            for (int y = 0; y < piece.size().height; ++y) std::fill_n(target[y], piece.size().width, 0);
        }
        if (piece.bottom < area.bottom) left.push_back({area.left, piece.bottom, area.right, area.bottom});
        if (piece.right < area.right) left.push_back({piece.right, area.top, area.right, piece.bottom});
    }
}

Rect ByteStepper::firstPiece(const Rect& area, std::optional<Point> source) const {
    const Topology& topology = ruleAndGrid_.topology;
    const auto toEdges = [&](Point from) {
        return Rect::at(area.corner(), toNextEdge(from.x, topology.x.size),
                        toNextEdge(from.y, topology.y.size));
    };
    const Rect piece = area & toEdges(area.corner());
    if (!source) return piece;
    const bool isOnBoard = topology.extent().contains(area.corner() + topology.anchor());
    if (topology.hasMirroredEdges() && !isOnBoard) return Rect::at(area.corner(), 1, 1);
    return piece & toEdges(*source);
}

}  // namespace vida

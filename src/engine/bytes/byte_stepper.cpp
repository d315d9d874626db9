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
      kernel_(ruleAndGrid.rule.ranged() != nullptr ? makeRangeKernel(*ruleAndGrid.rule.ranged())
                                                   : makeNeighbourKernel(ruleAndGrid.rule)) {}

double ByteStepper::bytesToStep(Extent size) const {
    const double width = size.width + 2 * (reach_.width + ByteJob::kSlack);
    const double rowsOfSums = 2 * reach_.height * sizeof(KernelScratch::value_type);
    return width * (2 * (size.height + reach_.height) + rowsOfSums);
}

void ByteStepper::step(const Rect& area, bool oddGeneration, const Keeper& keep) {
    // The window's rows, the next generation's, and two of flags. Each one's slack is shared with the next,
    // and the area's own columns start on a cache line.
    constexpr int kLine = 64;
    const Extent size = area.size();
    const int margin = ceilDiv(reach_.width, kLine) * kLine + ByteJob::kSlack;
    const std::ptrdiff_t stride = ceilDiv(size.width + 2 * reach_.width, kLine) * kLine;
    const std::ptrdiff_t nextStride = ceilDiv(size.width, ByteJob::kSlack) * ByteJob::kSlack;
    const std::ptrdiff_t windowBytes = 2 * margin + stride * (size.height + 2 * reach_.height);
    const std::size_t bytes = kLine + windowBytes + nextStride * (size.height + 2);

    Workspace workspace = borrow();
    if (workspace.cells.size() < bytes) workspace.cells.resize(bytes);
    State* start = workspace.cells.data() + -reinterpret_cast<std::uintptr_t>(workspace.cells.data()) % kLine;
    const ByteRows current{start + margin + stride * reach_.height, stride};
    const ByteRows next{start + windowBytes, nextStride};

    const Point reach{reach_.width, reach_.height};
    gather({area.left - reach.x, area.top - reach.y, area.right + reach.x, area.bottom + reach.y},
           current.from(-reach));
    kernel_->step({size, current, next, oddGeneration, ruleAndGrid_.isOddCell(area.corner())},
                  workspace.scratch);
    const auto width = static_cast<std::size_t>(size.width);
    keep(next, {{next[size.height], width}, {next[size.height + 1], width}});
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

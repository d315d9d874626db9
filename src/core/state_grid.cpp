#include "core/state_grid.h"

#include <cassert>
#include <cstring>

namespace vida {
namespace {

/// The cells that a block and a region share, and where the first of them lies in each.
struct BlockOverlap {
    std::size_t width;
    std::size_t height;
    std::size_t inBlock;
    std::size_t inRegion;
};

std::size_t offsetOf(Point fromCorner, std::size_t stride) {
    return static_cast<std::size_t>(fromCorner.y) * stride + static_cast<std::size_t>(fromCorner.x);
}

BlockOverlap overlapOf(Pattern::Key key, const Rect& region, std::size_t stride) {
    const Rect shared = rectOfBlock(key.corner()) & region;
    return {.width = static_cast<std::size_t>(shared.width()),
            .height = static_cast<std::size_t>(shared.height()),
            .inBlock = offsetOf(shared.corner() - key.corner(), kBlockSide),
            .inRegion = offsetOf(shared.corner() - region.corner(), stride)};
}

void copyOverlap(const BlockOverlap& overlap, const State* from, std::size_t fromStride, State* to,
                 std::size_t toStride) {
    for (std::size_t y = 0; y < overlap.height; ++y) {
        // A length that the compiler knows is copied without a call.
        if (overlap.width == kBlockSide) {
            std::memcpy(to + y * toStride, from + y * fromStride, kBlockSide);
        } else {
            std::memcpy(to + y * toStride, from + y * fromStride, overlap.width);
        }
    }
}

/// The processor does not foresee reads that go down 64 rows at once.
void prefetchOverlap(const BlockOverlap& overlap, std::span<const State> states, std::size_t stride) {
    for (std::size_t y = 0; y < overlap.height; ++y)
        __builtin_prefetch(&states[overlap.inRegion + y * stride], 0, 2);
}

[[maybe_unused]] bool holdsRegion(std::size_t bytes, const Rect& region, std::size_t stride) {
    return region.empty() || (region.height() - 1) * stride + region.width() <= bytes;
}

Pattern::Key keyAt(Coord row, Coord column) {
    return {static_cast<std::int64_t>(row), static_cast<std::int64_t>(column)};
}

}  // namespace

Pattern patternOfStates(const Rect& region, std::span<const State> states, std::size_t stride) {
    assert(holdsRegion(states.size(), region, stride));
    const Rect keys = region.coarsened(kBlockLevel);
    Pattern cells;
    StateBlock block{};
    for (Coord row = keys.top; row < keys.bottom; ++row) {
        for (Coord column = keys.left; column < keys.right; ++column) {
            const Pattern::Key key = keyAt(row, column);
            const BlockOverlap overlap = overlapOf(key, region, stride);
            if (overlap.width * overlap.height < block.size()) block.fill(0);
            copyOverlap(overlap, &states[overlap.inRegion], stride, &block[overlap.inBlock], kBlockSide);
            if (column + 2 < keys.right)
                prefetchOverlap(overlapOf(keyAt(row, column + 2), region, stride), states, stride);
            cells.addBlock(key.corner(), block);
        }
    }
    return cells;
}

void copyStates(const Pattern& cells, const Rect& region, std::span<State> states, std::size_t stride) {
    assert(holdsRegion(states.size(), region, stride));
    const Rect keys = region.coarsened(kBlockLevel);
    const auto width = static_cast<std::size_t>(region.width());
    for (Coord row = keys.top; row < keys.bottom; ++row) {
        // Clearing a row of blocks at a time brings its bytes into the cache in their order.
        const Coord top = std::max(region.top, row * kBlockSide);
        const Coord bottom = std::min(region.bottom, (row + 1) * kBlockSide);
        for (Coord y = top; y < bottom; ++y)
            std::memset(&states[offsetOf({0, y - region.top}, stride)], 0, width);

        const auto last = cells.blocks().lower_bound(keyAt(row, keys.right));
        for (auto next = cells.blocks().lower_bound(keyAt(row, keys.left)); next != last; ++next) {
            const StateBlock block = cells.statesOf(next->first);
            const BlockOverlap overlap = overlapOf(next->first, region, stride);
            copyOverlap(overlap, &block[overlap.inBlock], kBlockSide, &states[overlap.inRegion], stride);
        }
    }
}

}  // namespace vida

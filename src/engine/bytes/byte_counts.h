#pragma once

#include <span>

#include "engine/bytes/byte_region.h"
#include "engine/counts.h"

// Passes over cells of a byte each, other than stepping. A square is a ByteRegion within one of its squares.
namespace vida {

struct SquareStatistics {
    std::uint64_t population = 0;
    Rect live;
    Rect occupied;
};

/// A cell is live if it has any of `liveBits`.
[[nodiscard]] SquareStatistics statisticsOf(const ByteRegion& square, State liveBits);

/// Where a picture's counts go. Without lights there are no tints.
struct BinTargets {
    BinGrid grid;
    std::span<std::uint32_t> counts;
    const StateLights* lights = nullptr;  ///< that of state 0 is black
    std::span<Tint> tints;
};

/// Sets the bins that the square has cells in, which must be no larger than it.
void setBins(const ByteRegion& square, const BinTargets& targets);
/// For larger bins: the count of the whole square, and its light if there are `lights`.
[[nodiscard]] LightSum sumOf(const ByteRegion& square, const StateLights* lights);

/// For each column, something other than 0 if a copy changed a cell in it, and if it wrote one that is not 0.
struct ColumnFlags {
    std::span<State> changed;
    std::span<State> occupied;
};

/// Sets the flags of the first `size.width` columns.
void copyAndCompare(ByteRows from, ByteRows to, Extent size, const ColumnFlags& flags);

}  // namespace vida

#pragma once

#include "gpu/compute/ping_pong.h"

namespace vida {

/// A rectangle of cells in a texture: a bank of a bounded board, or a tile of the plane.
struct GpuRegion {
    const PingPong* textures = nullptr;
    std::int64_t start = 0;  ///< the texel of the top-left cell
    std::int64_t pitch = 0;  ///< texels from a row to the next
    Rect cells;              ///< measured from the anchor

    /// The part in `region`. It starts with the texel that holds its first cell.
    [[nodiscard]] GpuRegion clipped(const Rect& region) const {
        const Rect part = cells & region;
        const Coord skippedAcross =
            (part.left >> PingPong::kTexelLevel) - (cells.left >> PingPong::kTexelLevel);
        const Coord skipped = (part.top - cells.top) * pitch + skippedAcross;
        return {textures, start + static_cast<std::int64_t>(skipped), pitch, part};
    }
    [[nodiscard]] Point texelCorner() const { return {cells.left & -PingPong::kCellsPerTexel, cells.top}; }
};

}  // namespace vida

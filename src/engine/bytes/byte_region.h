#pragma once

#include <cstddef>

#include "core/geometry.h"
#include "core/state.h"

namespace vida {

/// Rows of cells, a byte each.
struct ByteRows {
    State* first = nullptr;
    std::ptrdiff_t stride = 0;

    [[nodiscard]] State* operator[](std::ptrdiff_t y) const { return first + y * stride; }
    /// The same rows, with (x, y) as their corner.
    [[nodiscard]] ByteRows from(Point place) const {
        return {(*this)[static_cast<std::ptrdiff_t>(place.y)] + static_cast<std::ptrdiff_t>(place.x), stride};
    }
};

/// Some of an engine's cells, and where they are kept.
struct ByteRegion {
    /// Editing, reading and counting go by squares of this side, which start at its multiples.
    static constexpr int kSquareLevel = 6;
    static constexpr int kSquareSide = 1 << kSquareLevel;

    Rect cells;  ///< measured from the anchor
    ByteRows rows;

    [[nodiscard]] ByteRegion clipped(const Rect& area) const {
        const Rect part = cells & area;
        return {part, part.empty() ? rows : rows.from(part.corner() - cells.corner())};
    }
};

}  // namespace vida

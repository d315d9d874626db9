#pragma once

#include <span>

#include "core/pattern.h"
#include "render/camera.h"
#include "render/colour.h"
#include "window/gui.h"

// Cells and rectangles of cells, drawn with the panels.

namespace vida {

[[nodiscard]] ImU32 withAlpha(ImU32 colour, ImU32 alpha);

/// Of a cell's top-left corner. Far pixels are brought to just outside the window, where floats can hold
/// them.
[[nodiscard]] ImVec2 pixelOf(const View& view, Point cell);

/// On the board, under the panels.
void outline(const View& view, const Rect& cells, ImU32 colour, ImU32 fillAlpha);

/// One colour for all cells, or one for each state with the opacity of that one.
struct CellInk {
    ImU32 colour = 0;
    std::span<const Colour> states;

    [[nodiscard]] ImU32 of(State state) const;
};

/// At least a pixel large, with the cell (0, 0) at `origin`.
void drawCells(ImDrawList& list, const Pattern& cells, ImVec2 origin, float zoom, const CellInk& ink);

}  // namespace vida

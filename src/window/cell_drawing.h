#pragma once

#include <span>

#include "core/pattern.h"
#include "render/camera.h"
#include "render/colour.h"
#include "window/panel_style.h"

// Cells and rectangles of cells, drawn with the panels.

namespace vida {

[[nodiscard]] ImU32 withAlpha(ImU32 colour, ImU32 alpha);

struct ScreenBox {
    ImVec2 first, last;
};

/// On whole pixels. Far sides are brought to just outside the window, where floats can hold them.
[[nodiscard]] ScreenBox onWholePixels(const PixelBox& box, Extent window);

/// The line runs round the hexagons themselves where those are large, and else round their rhombi.
void outlineHexagons(const View& view, const Rect& cells, ImU32 colour, float thickness);

/// On the board, under the panels.
void outline(const View& view, const Rect& cells, ImU32 colour, ImU32 fillAlpha);

/// One colour for all cells, or one for each state with the opacity of that one.
struct CellInk {
    ImU32 colour = 0;
    std::span<const Colour> states;

    [[nodiscard]] ImU32 of(State state) const;
};

/// At least a pixel large. The view's corner is at `origin`.
void drawCells(ImDrawList& list, const Pattern& cells, const View& view, ImVec2 origin, const CellInk& ink);

}  // namespace vida

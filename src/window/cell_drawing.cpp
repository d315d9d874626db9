#include "window/cell_drawing.h"

#include <glm/common.hpp>

namespace vida {

ImU32 withAlpha(ImU32 colour, ImU32 alpha) {
    constexpr ImU32 kAlphaBits = 0xFF000000;
    return (colour & ~kAlphaBits) | alpha << 24;
}

ImVec2 pixelOf(const View& view, Point cell) {
    const glm::dvec2 pixel = glm::clamp(glm::round(view.pixelOf(cell)), {-8, -8},
                                        glm::dvec2(view.size.width, view.size.height) + 8.0);
    return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

void outline(const View& view, const Rect& cells, ImU32 colour, ImU32 fillAlpha) {
    const ImVec2 first = pixelOf(view, cells.corner());
    const ImVec2 last = pixelOf(view, {cells.right, cells.bottom});
    ImGui::GetBackgroundDrawList()->AddRectFilled(first, last, withAlpha(colour, fillAlpha));
    ImGui::GetBackgroundDrawList()->AddRect(first, {last.x + 1, last.y + 1}, colour);
}

ImU32 CellInk::of(State state) const {
    if (state >= states.size()) return colour;
    return IM_COL32(states[state].red, states[state].green, states[state].blue, colour >> IM_COL32_A_SHIFT);
}

void drawCells(ImDrawList& list, const Pattern& cells, ImVec2 origin, float zoom, const CellInk& ink) {
    cells.forEachRun([&](const Run& run) {
        const ImVec2 first{origin.x + static_cast<float>(run.start.x) * zoom,
                           origin.y + static_cast<float>(run.start.y) * zoom};
        list.AddRectFilled(
            first,
            {first.x + std::max(1.0F, static_cast<float>(run.length) * zoom), first.y + std::max(1.0F, zoom)},
            ink.of(run.state));
    });
}

}  // namespace vida

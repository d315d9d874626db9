#include "window/cell_drawing.h"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <iterator>
#include <vector>

namespace vida {
namespace {

/// Smaller ones cannot be told from rhombi.
constexpr double kLeastHexagonZoom = 4;

/// Clockwise from the top, in cell widths from the centre.
constexpr auto kHexagonCorners = std::to_array<glm::dvec2>({{0, -kHexagonRadius},
                                                            {0.5, -kHexagonRadius / 2},
                                                            {0.5, kHexagonRadius / 2},
                                                            {0, kHexagonRadius},
                                                            {-0.5, kHexagonRadius / 2},
                                                            {-0.5, -kHexagonRadius / 2}});

/// Cut off a little beyond the window, where floats can hold its corners.
Rect partNear(const View& view, const Rect& cells) {
    constexpr double kPixelsBeyond = 8;
    return cells & view.cells().grown(1 + static_cast<Coord>(kPixelsBeyond / view.zoom));
}

/// Clockwise.
std::vector<ImVec2> cornersOfRhombi(const View& view, const Rect& cells) {
    std::vector<ImVec2> corners;
    for (const Point corner : {cells.corner(), Point{cells.right, cells.top},
                               Point{cells.right, cells.bottom}, Point{cells.left, cells.bottom}}) {
        corners.push_back(pointOf(view.pixelOf(corner)));
    }
    return corners;
}

/// A corner of a region's outline, and the centre of the hexagon that it belongs to.
struct RimPoint {
    ImVec2 corner, middle;
};

/// Clockwise.
std::vector<RimPoint> rimOf(const View& view, const Rect& cells) {
    enum Corner { kTop, kUpperRight, kLowerRight, kBottom, kLowerLeft, kUpperLeft };
    std::vector<RimPoint> corners;
    const auto add = [&](Point cell, std::initializer_list<Corner> ofCell) {
        const glm::dvec2 middle = view.middleOf(cell);
        for (const Corner corner : ofCell)
            corners.push_back({pointOf(middle + view.zoom * kHexagonCorners.at(corner)), pointOf(middle)});
    };
    const Point last{cells.right - 1, cells.bottom - 1};
    for (Coord x = cells.left; x <= last.x; ++x) add({x, cells.top}, {kTop, kUpperRight});
    for (Coord y = cells.top; y <= last.y; ++y) add({last.x, y}, {kLowerRight, kBottom});
    corners.pop_back();  // the next side begins there
    for (Coord x = last.x; x >= cells.left; --x) add({x, last.y}, {kBottom, kLowerLeft});
    for (Coord y = last.y; y >= cells.top; --y) add({cells.left, y}, {kUpperLeft, kTop});
    corners.pop_back();
    return corners;
}

void fillConvex(ImDrawList& list, std::span<const ImVec2> corners, ImU32 colour) {
    list.AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()), colour);
}

/// Close up, it fills the parallelogram of the centres, and the border between that and the outline. The
/// edges are hard, or those parts would show their seams.
void fillHexagons(const View& view, const Rect& cells, ImU32 colour) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (view.zoom < kLeastHexagonZoom) return fillConvex(list, cornersOfRhombi(view, cells), colour);

    const ImDrawListFlags flags = list.Flags;
    list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
    const Point last{cells.right - 1, cells.bottom - 1};
    const auto middleOf = [&](Coord x, Coord y) { return pointOf(view.middleOf({x, y})); };
    list.AddQuadFilled(middleOf(cells.left, cells.top), middleOf(last.x, cells.top), middleOf(last.x, last.y),
                       middleOf(cells.left, last.y), colour);
    const std::vector<RimPoint> rim = rimOf(view, cells);
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const RimPoint& next = rim[(i + 1) % rim.size()];
        list.AddQuadFilled(rim[i].middle, rim[i].corner, next.corner, next.middle, colour);
    }
    list.Flags = flags;
}

void drawRunOfHexagons(ImDrawList& list, const Run& run, const View& view, glm::dvec2 origin, ImU32 colour) {
    for (Coord x = 0; x < run.length; ++x) {
        const glm::dvec2 middle = origin + view.middleOf(run.start + Point{x, 0});
        std::array<ImVec2, kHexagonCorners.size()> corners;
        std::ranges::transform(kHexagonCorners, corners.begin(),
                               [&](glm::dvec2 corner) { return pointOf(middle + view.zoom * corner); });
        fillConvex(list, corners, colour);
    }
}

}  // namespace

ImU32 withAlpha(ImU32 colour, ImU32 alpha) {
    constexpr ImU32 kAlphaBits = 0xFF000000;
    return (colour & ~kAlphaBits) | alpha << 24;
}

ScreenBox onWholePixels(const PixelBox& box, Extent window) {
    constexpr double kOutside = 8;
    const auto near = [&](glm::dvec2 pixel) {
        const glm::dvec2 size(window.width, window.height);
        return pointOf(glm::clamp(glm::round(pixel), glm::dvec2(-kOutside), size + kOutside));
    };
    return {near(box.first), near(box.end)};
}

void outlineHexagons(const View& view, const Rect& cells, ImU32 colour, float thickness) {
    const Rect near = partNear(view, cells);
    if (near.empty()) return;
    std::vector<ImVec2> corners;
    if (view.zoom < kLeastHexagonZoom) {
        corners = cornersOfRhombi(view, near);
    } else {
        std::ranges::transform(rimOf(view, near), std::back_inserter(corners), &RimPoint::corner);
    }
    ImGui::GetBackgroundDrawList()->AddPolyline(corners.data(), static_cast<int>(corners.size()), colour,
                                                ImDrawFlags_Closed, thickness);
}

void outline(const View& view, const Rect& cells, ImU32 colour, ImU32 fillAlpha) {
    if (view.shape == CellShape::Hexagon) {
        const Rect near = partNear(view, cells);
        if (!near.empty()) fillHexagons(view, near, withAlpha(colour, fillAlpha));
        return outlineHexagons(view, cells, colour, 1);
    }
    const auto [first, last] = onWholePixels(view.boxAround(cells), view.size);
    ImGui::GetBackgroundDrawList()->AddRectFilled(first, last, withAlpha(colour, fillAlpha));
    ImGui::GetBackgroundDrawList()->AddRect(first, {last.x + 1, last.y + 1}, colour);
}

ImU32 CellInk::of(State state) const {
    if (state >= states.size()) return colour;
    return IM_COL32(states[state].red, states[state].green, states[state].blue, colour >> IM_COL32_A_SHIFT);
}

void drawCells(ImDrawList& list, const Pattern& cells, const View& view, ImVec2 origin, const CellInk& ink) {
    const glm::dvec2 offset(origin.x, origin.y);
    const bool showsHexagons = view.shape == CellShape::Hexagon && view.zoom >= kLeastHexagonZoom;
    const glm::dvec2 cell(view.zoom, view.pixelsAlong({0, 1}).y);
    cells.forEachRun([&](const Run& run) {
        if (showsHexagons) return drawRunOfHexagons(list, run, view, offset, ink.of(run.state));
        const glm::dvec2 first = offset + view.middleOf(run.start) - cell / 2.0;
        const glm::dvec2 size = glm::max(cell * glm::dvec2(run.length, 1), 1.0);
        list.AddRectFilled(pointOf(first), pointOf(first + size), ink.of(run.state));
    });
}

}  // namespace vida

#pragma once

#include <glm/vec2.hpp>
#include <numbers>

// How the cells' coordinates lie in a picture. Lengths there are in cell widths.
namespace vida {

/// Each row of hexagons lies half a cell to the left of the row above, so that a cell touches all of its
/// 3×3 neighbours but the north-east and the south-west. A cell's unit square then becomes a rhombus, and its
/// hexagon has the same centre and area.
enum class CellShape { Square, Hexagon };

/// From one row of hexagons to the next.
inline constexpr double kHexagonPitch = std::numbers::sqrt3 / 2;
/// From a hexagon's centre to a corner.
inline constexpr double kHexagonRadius = std::numbers::inv_sqrt3;

/// A way among the cells, as it runs in a picture.
[[nodiscard]] inline glm::dvec2 inPicture(glm::dvec2 cells, CellShape shape) {
    if (shape == CellShape::Square) return cells;
    return {cells.x - cells.y / 2, cells.y * kHexagonPitch};
}

/// The reverse.
[[nodiscard]] inline glm::dvec2 inCells(glm::dvec2 way, CellShape shape) {
    if (shape == CellShape::Square) return way;
    const double rows = way.y / kHexagonPitch;
    return {way.x + rows / 2, rows};
}

/// The width and height of a picture that just holds so many columns and rows.
[[nodiscard]] inline glm::dvec2 spanOf(glm::dvec2 cells, CellShape shape) {
    if (shape == CellShape::Square) return cells;
    return {cells.x + (cells.y - 1) / 2, (cells.y - 1) * kHexagonPitch + 2 * kHexagonRadius};
}

}  // namespace vida

#include "render/camera.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace vida {

SubcellPoint SubcellPoint::centreOf(const Rect& region) {
    return {region.centre(), {region.width() % 2 != 0 ? 0.5 : 0, region.height() % 2 != 0 ? 0.5 : 0}};
}

SubcellPoint SubcellPoint::operator+(glm::dvec2 cells) const {
    const glm::dvec2 sum = within + cells;
    const glm::dvec2 whole = glm::floor(sum);
    return {cell + Point{static_cast<Coord>(whole.x), static_cast<Coord>(whole.y)},
            glm::min(sum - whole, 1 - 0x1p-53)};
}

glm::dvec2 SubcellPoint::operator-(const SubcellPoint& other) const {
    return glm::dvec2(cell.x - other.cell.x, cell.y - other.cell.y) + (within - other.within);
}

glm::dvec2 spanOf(const Rect& region, CellShape shape) {
    return spanOf(glm::dvec2(region.width(), region.height()), shape);
}

Camera Camera::fitting(const Rect& region, Extent size, CellShape shape) {
    const glm::dvec2 span = spanOf(region, shape);
    const double zoom = std::min(size.width / span.x, size.height / span.y);
    return {SubcellPoint::centreOf(region), std::clamp(zoom, kLeastZoom, kMostZoom)};
}

Camera Camera::toward(const Camera& other, double part) const {
    if (part >= 1) return other;
    const double now = zoom * std::pow(other.zoom / zoom, part);
    const double travelled =
        std::abs(other.zoom / zoom - 1) < 1e-6 ? part : (1 / now - 1 / zoom) / (1 / other.zoom - 1 / zoom);
    // Measured from the nearer end, where the precision is needed.
    const glm::dvec2 way = other.centre - centre;
    return {travelled < 0.5 ? centre + way * travelled : other.centre + way * (travelled - 1), now};
}

View View::of(const Camera& camera, Extent size, CellShape shape) {
    View view = inMotion(camera, size, shape);
    view.isOnWholePixels = shape == CellShape::Square && view.zoom == std::floor(view.zoom);
    // The small bias settles exact halves the same way whatever their rounding error.
    if (view.isOnWholePixels)
        view.corner =
            SubcellPoint{view.corner.cell} + glm::floor(view.corner.within * view.zoom + 0.5001) / view.zoom;
    return view;
}

View View::inMotion(const Camera& camera, Extent size, CellShape shape) {
    const glm::dvec2 toCorner = glm::dvec2(size.width, size.height) / (-2 * camera.zoom);
    return {camera.centre + inCells(toCorner, shape), camera.zoom, size, false, shape};
}

Point View::cellAt(glm::dvec2 pixel) const {
    const SubcellPoint point = pointAt(pixel);
    if (shape == CellShape::Square) return point.cell;
    // The sharp corners of a cell's rhombus lie in the hexagons beside it.
    constexpr auto kSteps = std::to_array<Point>({{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}});
    const auto distanceTo = [&](Point step) {
        return glm::length(inPicture(glm::dvec2(step.x, step.y) + 0.5 - point.within, shape));
    };
    return point.cell + std::ranges::min(kSteps, {}, distanceTo);
}

PixelBox View::boxAround(const Rect& region) const {
    const Point end{region.right, region.bottom};
    if (shape == CellShape::Square) return {pixelOf(region.corner()), pixelOf(end)};
    const Point last = end - Point{1, 1};
    const glm::dvec2 reach = zoom * glm::dvec2(0.5, kHexagonRadius);
    return {glm::dvec2(middleOf({region.left, last.y}).x, middleOf(region.corner()).y) - reach,
            glm::dvec2(middleOf({last.x, region.top}).x, middleOf(last).y) + reach};
}

Rect View::cells() const {
    const Point last = pointAt({size.width, size.height}).cell;
    const Rect touched{corner.cell.x, corner.cell.y, last.x + 1, last.y + 1};
    return shape == CellShape::Square ? touched : touched.grown(1);
}

Rect withMargin(const Rect& bounds) {
    if (bounds.empty()) return Rect::centred(64, 36);
    return bounds.grown(std::max<Coord>(3, std::max(bounds.width(), bounds.height()) / 20));
}

}  // namespace vida

#include "terminal/raster.h"

#include <array>
#include <cmath>

namespace vida {
namespace {

/// With powers of two alone, a fit could waste three quarters of the screen.
constexpr std::array kBinsInDot{1, 3, 5};

/// A raster's own zoom must give that raster again.
constexpr double kZoomTolerance = 1 + 1e-9;

/// The squares of that side which the region touches.
Rect squaresOver(const Rect& region, Coord side) {
    return {floorDiv(region.left, side), floorDiv(region.top, side), ceilDiv(region.right, side),
            ceilDiv(region.bottom, side)};
}

Raster unplacedRaster(double zoom) {
    const double allowed = zoom * kZoomTolerance;
    if (allowed >= 1) return {.pixelsInDot = static_cast<int>(allowed)};
    std::optional<Raster> closest;
    for (const int bins : kBinsInDot) {
        const int level = std::max(0, static_cast<int>(std::ceil(-std::log2(allowed * bins))));
        const Raster raster{.level = level, .binsInDot = bins};
        if (!closest || raster.cellsInDot() < closest->cellsInDot()) closest = raster;
    }
    return *closest;
}

}  // namespace

Raster Raster::of(const Camera& camera, Extent size, const Topology& topology) {
    Raster raster = unplacedRaster(camera.zoom);
    raster.anchor = topology.anchor();
    const auto firstPixel = [&](Coord cell, double within, int length) {
        const Coord dot = floorDiv(cell, raster.cellsInDot());
        const double rest = static_cast<double>(cell - dot * raster.cellsInDot()) + within;
        const double offset = rest * raster.zoom() - length / 2.0;
        return dot * raster.pixelsInDot + static_cast<Coord>(std::floor(offset + 0.5));
    };
    const Point centre = camera.centre.cell - raster.anchor;
    const Point corner{firstPixel(centre.x, camera.centre.within.x, size.width),
                       firstPixel(centre.y, camera.centre.within.y, size.height)};
    raster.pixels = Rect::at(corner, size.width, size.height);
    return raster;
}

Rect Raster::dots() const {
    return squaresOver(pixels, pixelsInDot);
}

Rect Raster::dotsOf(const Rect& cells) const {
    return squaresOver(cells.moved(-anchor), cellsInDot());
}

Rect Raster::binsOf(const Rect& someDots) const {
    return {someDots.left * binsInDot, someDots.top * binsInDot, someDots.right * binsInDot,
            someDots.bottom * binsInDot};
}

CountRequest Raster::request() const {
    return {level, BinGrid{level, binsOf(dots())}.cells().moved(anchor)};
}

View Raster::view() const {
    return {.corner = {request().cells.corner()}, .zoom = zoom(), .size = pixels.size()};
}

}  // namespace vida

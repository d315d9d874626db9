#pragma once

#include "engine/counts.h"
#include "render/camera.h"

namespace vida {

/// How cells lie on a terminal's pixels, which are too large to be shared. Both are made up of dots: close
/// up a dot is a cell and covers whole pixels, and from afar it is a pixel and covers whole bins.
struct Raster {
    int level = 0;  ///< of the bins
    int binsInDot = 1;
    int pixelsInDot = 1;
    Point anchor;  ///< the topology's, from which dots are numbered
    Rect pixels;   ///< those in view, numbered likewise

    /// At the nearest zoom that a raster can have, and that shows no less.
    [[nodiscard]] static Raster of(const Camera& camera, Extent size, const Topology& topology);

    /// Along a side.
    [[nodiscard]] Coord cellsInDot() const { return Coord{binsInDot} << level; }
    [[nodiscard]] double zoom() const { return pixelsInDot / static_cast<double>(cellsInDot()); }
    [[nodiscard]] bool isFar() const { return cellsInDot() > 1; }

    /// Those in view, even in part.
    [[nodiscard]] Rect dots() const;
    /// Those that have any of the cells.
    [[nodiscard]] Rect dotsOf(const Rect& cells) const;
    [[nodiscard]] Rect binsOf(const Rect& someDots) const;
    [[nodiscard]] CountRequest request() const;
    [[nodiscard]] View view() const;

    bool operator==(const Raster&) const = default;
};

}  // namespace vida

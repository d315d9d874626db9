#pragma once

#include <glm/vec2.hpp>

#include "core/geometry.h"
#include "render/cell_shape.h"

namespace vida {

/// A place on the plane, as fine at 10^18 as at 0.
struct SubcellPoint {
    Point cell;
    glm::dvec2 within{};  ///< from the cell's top-left corner: at least 0, and less than 1

    [[nodiscard]] static SubcellPoint centreOf(const Rect& region);
    SubcellPoint operator+(glm::dvec2 cells) const;
    glm::dvec2 operator-(const SubcellPoint& other) const;
    bool operator==(const SubcellPoint&) const = default;
};

struct Camera {
    static constexpr double kLeastZoom = 0x1p-60;
    static constexpr double kMostZoom = 4096;

    SubcellPoint centre;
    double zoom = 1;  ///< pixels across a cell

    /// As close as shows all of `region`.
    [[nodiscard]] static Camera fitting(const Rect& region, Extent size, CellShape shape = CellShape::Square);

    /// Part of the way, from 0 to 1, to another. The zoom changes in log scale, and the centre moves so
    /// that one place stays fixed in the picture.
    [[nodiscard]] Camera toward(const Camera& other, double part) const;

    bool operator==(const Camera&) const = default;
};

/// An upright box in a picture.
struct PixelBox {
    glm::dvec2 first{}, end{};
};

/// What a picture shows. Pixels are measured from its top-left corner.
struct View {
    SubcellPoint corner;
    double zoom = 1;
    Extent size;
    bool isOnWholePixels = false;  ///< so that each pixel shows one cell
    CellShape shape = CellShape::Square;

    /// For a camera at rest. At a whole-number zoom, squares are moved to whole pixels.
    [[nodiscard]] static View of(const Camera& camera, Extent size, CellShape shape = CellShape::Square);
    /// They are not moved, since that would make the motion uneven.
    [[nodiscard]] static View inMotion(const Camera& camera, Extent size,
                                       CellShape shape = CellShape::Square);

    [[nodiscard]] Camera camera() const { return {pointAt(glm::dvec2(size.width, size.height) / 2.0), zoom}; }
    [[nodiscard]] SubcellPoint pointAt(glm::dvec2 pixel) const {
        return corner + inCells(pixel / zoom, shape);
    }
    [[nodiscard]] Point cellAt(glm::dvec2 pixel) const;

    /// The pixels that a way among the cells takes.
    [[nodiscard]] glm::dvec2 pixelsAlong(glm::dvec2 cells) const { return inPicture(cells, shape) * zoom; }
    [[nodiscard]] glm::dvec2 pixelOf(const SubcellPoint& point) const { return pixelsAlong(point - corner); }
    [[nodiscard]] glm::dvec2 pixelOf(Point cell) const { return pixelOf(SubcellPoint{cell}); }
    [[nodiscard]] glm::dvec2 middleOf(Point cell) const { return pixelOf(SubcellPoint{cell, {0.5, 0.5}}); }
    /// The smallest that holds those cells.
    [[nodiscard]] PixelBox boxAround(const Rect& region) const;

    /// Every cell that shows, even in part. Among hexagons it has others too.
    [[nodiscard]] Rect cells() const;
    [[nodiscard]] View piece(glm::ivec2 pixel, Extent pieceSize) const {
        return {pointAt(pixel), zoom, pieceSize, isOnWholePixels, shape};
    }

    bool operator==(const View&) const = default;
};

/// The width and height that a region has in a picture, in cell widths.
[[nodiscard]] glm::dvec2 spanOf(const Rect& region, CellShape shape);

/// A pattern's bounds with some room around them. For an empty pattern, some cells around the origin.
[[nodiscard]] Rect withMargin(const Rect& bounds);

}  // namespace vida

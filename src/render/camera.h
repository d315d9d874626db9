#pragma once

#include <glm/vec2.hpp>

#include "core/geometry.h"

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
    [[nodiscard]] static Camera fitting(const Rect& region, Extent size);

    /// Part of the way, from 0 to 1, to another. The zoom changes in log scale, and the centre moves so
    /// that one place stays fixed in the picture.
    [[nodiscard]] Camera toward(const Camera& other, double part) const;

    bool operator==(const Camera&) const = default;
};

/// What a picture shows. Pixels are measured from its top-left corner.
struct View {
    SubcellPoint corner;
    double zoom = 1;
    Extent size;
    bool isOnWholePixels = false;  ///< so that each pixel shows one cell

    /// For a camera at rest. At a whole-number zoom, cells are moved to whole pixels.
    [[nodiscard]] static View of(const Camera& camera, Extent size);
    /// They are not moved, since that would make the motion uneven.
    [[nodiscard]] static View inMotion(const Camera& camera, Extent size);

    [[nodiscard]] Camera camera() const { return {pointAt(glm::dvec2(size.width, size.height) / 2.0), zoom}; }
    [[nodiscard]] SubcellPoint pointAt(glm::dvec2 pixel) const { return corner + pixel / zoom; }
    [[nodiscard]] glm::dvec2 pixelOf(Point cell) const { return (SubcellPoint{cell} - corner) * zoom; }
    /// Every cell that shows, even in part.
    [[nodiscard]] Rect cells() const;
    [[nodiscard]] View piece(glm::ivec2 pixel, Extent pieceSize) const {
        return {pointAt(pixel), zoom, pieceSize, isOnWholePixels};
    }

    bool operator==(const View&) const = default;
};

/// A pattern's bounds with some room around them. For an empty pattern, some cells around the origin.
[[nodiscard]] Rect withMargin(const Rect& bounds);

}  // namespace vida

#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "core/geometry.h"
#include "core/limits.h"

namespace vida {

/// Points in order, which straight lines join.
using Contour = std::vector<glm::dvec2>;

/// How much some shapes cover of each pixel in an area of a picture. They may lie at any fraction of a pixel,
/// and reach far outside the area.
class Mask {
public:
    static constexpr int kFull = 255;

    /// The limits must outlive it.
    Mask(const Rect& area, const Limits& limits);

    /// The pixels that come within `reach` of any contour's bounds.
    [[nodiscard]] static Rect areaOf(std::span<const Contour> contours, double reach);

    /// The inside of closed contours, by the non-zero rule.
    void fill(std::span<const Contour> contours);
    /// All that is within `reach` of an open contour.
    void stroke(const Contour& contour, double reach);

    /// Row by row, up to kFull.
    [[nodiscard]] std::span<const std::uint8_t> coverage() const { return coverage_; }

private:
    void strokeSegment(glm::dvec2 from, glm::dvec2 to, double reach);
    void cover(Coord x, Coord y, double share);
    /// Polls the limits once there has been much of it.
    void countWork(std::size_t steps);

    Rect area_;
    const Limits& limits_;
    std::vector<std::uint8_t> coverage_;
    std::size_t work_ = 0;
};

}  // namespace vida

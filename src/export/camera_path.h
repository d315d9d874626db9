#pragma once

#include <span>
#include <vector>

#include "render/camera.h"

// Steady cameras, from rectangles that were sampled at evenly spread frames, the first and the last among
// them.
namespace vida {

/// A value for each sample, which changes evenly between them.
template <typename Value>
struct Sampled {
    std::vector<Value> values;
    std::int64_t frames = 1;
    std::int64_t reach = 0;  ///< the frames on either side over which it was smoothed

    [[nodiscard]] Value at(std::int64_t frame) const {
        const std::int64_t last = std::ssize(values) - 1;
        const double place = static_cast<double>(std::clamp<std::int64_t>(frame, 0, frames - 1) * last) /
                             static_cast<double>(std::max<std::int64_t>(frames - 1, 1));
        const auto before = static_cast<std::int64_t>(place);
        const double part = place - static_cast<double>(before);
        return values[before] + (values[std::min(before + 1, last)] - values[before]) * part;
    }

    [[nodiscard]] bool changes() const {
        return std::ranges::count(values, values.front()) != std::ssize(values);
    }
};

/// A smoothed path through the middles, measured from `origin`. An even motion stays even.
[[nodiscard]] Sampled<glm::dvec2> pathThrough(std::span<const Rect> seen, const SubcellPoint& origin,
                                              std::int64_t frames, std::int64_t reach);

/// The logarithms of smoothed zooms, up to `mostZoom`, at which a camera on that path sees all of each
/// rectangle.
[[nodiscard]] Sampled<double> zoomsToHold(std::span<const Rect> seen, const SubcellPoint& origin,
                                          const Sampled<glm::dvec2>& path, Extent size, CellShape shape,
                                          double mostZoom);

}  // namespace vida

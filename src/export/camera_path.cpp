#include "export/camera_path.h"

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace vida {
namespace {

/// The samples that span so many frames.
std::int64_t samplesIn(std::int64_t span, std::int64_t samples, std::int64_t frames) {
    return std::min(samples - 1, std::max<std::int64_t>(1, span * samples / frames));
}

/// Of the values within `reach` of a place, with the most weight in the middle.
template <typename ValueAt>
auto meanAround(std::int64_t place, std::int64_t reach, const ValueAt& valueAt) {
    decltype(valueAt(place)) sum{};
    double weights = 0;
    for (std::int64_t k = -reach; k <= reach; ++k) {
        const double weight =
            1 + std::cos(std::numbers::pi * static_cast<double>(k) / static_cast<double>(reach + 1));
        sum += weight * valueAt(place + k);
        weights += weight;
    }
    return sum / weights;
}

}  // namespace

Sampled<glm::dvec2> pathThrough(std::span<const Rect> seen, const SubcellPoint& origin, std::int64_t frames,
                                std::int64_t reach) {
    std::vector<glm::dvec2> middles;
    glm::dvec2 middle{};
    for (const Rect& rect : seen) {
        if (!rect.empty()) middle = SubcellPoint::centreOf(rect) - origin;
        middles.push_back(middle);
    }

    // Mirrored through its ends, an even motion stays even right up to them.
    const std::int64_t last = std::ssize(seen) - 1;
    const auto middleAt = [&](std::int64_t i) {
        const std::int64_t end = std::clamp<std::int64_t>(i, 0, last);
        return 2.0 * middles[end] - middles[2 * end - i];
    };
    Sampled<glm::dvec2> path{.frames = frames, .reach = reach};
    for (std::int64_t i = 0; i <= last; ++i)
        path.values.push_back(meanAround(i, samplesIn(reach, last + 1, frames), middleAt));
    return path;
}

Sampled<double> zoomsToHold(std::span<const Rect> seen, const SubcellPoint& origin,
                            const Sampled<glm::dvec2>& path, Extent size, CellShape shape, double mostZoom) {
    const glm::dvec2 halfSize = glm::dvec2(size.width, size.height) / 2.0;
    std::vector<double> closest;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const SubcellPoint centre = origin + path.values[i];
        const View unit{.corner = centre, .shape = shape};
        const PixelBox box = unit.boxAround(withMargin(seen[i]));
        const glm::dvec2 halfCells = glm::max(-box.first, box.end);
        const double zoom = seen[i].empty()
                                ? mostZoom
                                : std::min({halfSize.x / halfCells.x, halfSize.y / halfCells.y, mostZoom});
        closest.push_back(std::log2(std::max(zoom, Camera::kLeastZoom)));
    }
    // The camera stays as it is over a pattern that has died.
    for (std::size_t i = 1; i < seen.size(); ++i) {
        if (seen[i].empty()) closest[i] = closest[i - 1];
    }

    // Each value in a mean is then far enough for the sample in its middle.
    const std::int64_t samples = std::ssize(seen);
    const std::int64_t reach = samplesIn(path.reach, samples, path.frames);
    const auto farthestNear = [&](std::int64_t i) {
        const auto first = closest.begin() + std::clamp<std::int64_t>(i - reach, 0, samples - 1);
        const auto last = closest.begin() + std::clamp<std::int64_t>(i + reach, 0, samples - 1);
        return *std::min_element(first, last + 1);
    };
    Sampled<double> zooms{.frames = path.frames, .reach = path.reach};
    for (std::int64_t i = 0; i < samples; ++i) zooms.values.push_back(meanAround(i, reach, farthestNear));
    return zooms;
}

}  // namespace vida

#include "volume/export/volume_shot.h"

#include <glm/geometric.hpp>
#include <numeric>

#include "volume/export/track.h"

namespace vida {
namespace {

/// The smallest box that holds the pattern all the time, if it sets out from there at that velocity.
Box boxAlong(std::span<const Sighting> track, glm::dvec3 velocity) {
    Box all;
    for (const auto& [elapsed, bounds, radius] : track)
        all = all | Box::at(bounds.low - Int3(glm::round(velocity * elapsed)), bounds.size());
    return all;
}

/// Likewise, the radius of a ball that sets out from `middle`.
double radiusAlong(std::span<const Sighting> track, glm::dvec3 middle, glm::dvec3 velocity) {
    double most = 0;
    for (const auto& [elapsed, bounds, radius] : track)
        most = std::max(most, radius + glm::distance(middleOf(bounds), middle + velocity * elapsed));
    return most;
}

double diagonalOf(const Box& box) {
    return glm::length(glm::dvec3(box.size()));
}

/// About as far apart as the pattern is large. If they can, they divide its travel, so that a loop has no
/// seam.
int dotSpacingFor(const Box& pattern, glm::dvec3 travel) {
    const Int3 whole = glm::round(travel);
    const int common = std::gcd(whole.x, std::gcd(whole.y, whole.z));
    const int wanted = std::max(static_cast<int>(diagonalOf(pattern) / 2), 3);
    for (int miss = 0; miss <= wanted / 2; ++miss) {
        if (common % (wanted - miss) == 0) return wanted - miss;
        if (common % (wanted + miss) == 0) return wanted + miss;
    }
    return wanted;
}

}  // namespace

VolumeShot::VolumeShot(VolumeEngine& engine, const VolumeExportRequest& request, const Limits& limits)
    : clock_(request.film.clock()),
      first_{.theme = request.film.view.look.theme,
             .isTransparent = request.film.encoding.transparent,
             .isRampUpright = request.isStack},
      turnPerFrame_(request.orbit / static_cast<double>(request.film.frameCount())),
      space_(engine.space()) {
    constexpr double kGainWorthFollowing = 1.4;
    const ExportRequest& film = request.film;
    const std::vector<Sighting> track =
        request.isStack ? std::vector<Sighting>() : trackOf(engine, film, limits);
    if (!track.empty()) {
        const Box swept = boxAlong(track, {});
        const glm::dvec3 travel = middleOf(track.back().bounds) - middleOf(track.front().bounds);
        const glm::dvec3 velocity = travel / std::max(track.back().elapsed, 1.0);
        const Box followed = boxAlong(track, velocity);
        const bool travels = diagonalOf(swept) > kGainWorthFollowing * diagonalOf(followed);
        if (travel != glm::dvec3() && (film.follow || travels)) {
            closeUp_ = followed;
            velocity_ = velocity;
            first_.dotSpacing = dotSpacingFor(followed, travel);
        } else if (!fillsMuchOf(space_, swept)) {
            closeUp_ = swept;
        }
    }

    const Box framed = closeUp_.value_or(space_.box());
    const Extent size = film.sizeOfAnyShape();
    first_.isOutlined = !closeUp_;
    first_.rampSize = framed.size();
    first_.camera = OrbitCamera::framing(framed, size, request.angles, request.orbit);
    if (closeUp_) {
        // Between generations the camera goes on, and the cells stay.
        const double lag = film.step.denominator() != 1 || film.stepTo ? glm::length(velocity_) : 0;
        const double radius = radiusAlong(track, first_.camera.target, velocity_) + lag;
        first_.camera.distance = std::min(first_.camera.distance, OrbitCamera::distanceToShow(radius, size));
    }
    if (film.view.cellSize) first_.camera.distance = OrbitCamera::focalLength(size) / *film.view.cellSize;
}

VolumeView VolumeShot::viewAt(std::int64_t frame) const {
    VolumeView view = first_;
    view.camera.angles.yaw += turnPerFrame_ * static_cast<double>(frame);
    if (closeUp_) view.camera.target += velocity_ * clock_(frame).toDouble();
    view.rampMiddle = view.camera.target;
    return view;
}

std::optional<Box> VolumeShot::regionAt(std::int64_t frame) const {
    if (!closeUp_ || !space_.wraps) return std::nullopt;
    const Int3 travelled = glm::round(velocity_ * wholePart(clock_(frame)).toDouble());
    // No cell may show twice.
    const Int3 size = glm::min(closeUp_->size(), space_.size);
    return Box::at(closeUp_->low + travelled + (closeUp_->size() - size) / 2, size);
}

}  // namespace vida

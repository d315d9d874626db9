#include "export/keyframes.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace vida {
namespace {

/// The way from one keyframe to the next. Its speeds are for a frame, if it were taken evenly.
struct Leg {
    Keyframe from;
    Keyframe to;

    [[nodiscard]] std::int64_t frames() const { return to.frame - from.frame; }
    [[nodiscard]] Generations step() const {
        return Generations(*to.generation - *from.generation) / frames();
    }

    /// In the logarithm of the zoom.
    [[nodiscard]] double zoomSpeed() const {
        return std::log(to.camera.zoom / from.camera.zoom) / static_cast<double>(frames());
    }

    /// In pixels. Along Camera::toward() it is the same all the way.
    [[nodiscard]] glm::dvec2 panVelocity() const {
        const double change = std::log(to.camera.zoom / from.camera.zoom);
        const double meanZoom = from.camera.zoom * (change == 0 ? 1 : -change / std::expm1(-change));
        return (to.camera.centre - from.camera.centre) * meanZoom / static_cast<double>(frames());
    }
};

/// A frame's place among the keyframes.
struct Place {
    Leg leg;
    std::optional<Leg> before, after;
    std::int64_t framesIn = 0;

    /// The frame is from the first keyframe's, and before the last's.
    static Place of(std::span<const Keyframe> keyframes, std::int64_t frame) {
        const auto to = std::ranges::upper_bound(keyframes, frame, {}, &Keyframe::frame);
        const auto from = to - 1;
        return {{*from, *to},
                from == keyframes.begin() ? std::nullopt : std::optional(Leg{*(from - 1), *from}),
                to + 1 == keyframes.end() ? std::nullopt : std::optional(Leg{*to, *(to + 1)}),
                frame - from->frame};
    }
};

// A cubic from 0 to 1 is the ease, plus each of the other two times the slope at that end.

template <typename Number>
Number eased(const Number& part) {
    return part * part * (3 - 2 * part);
}

template <typename Number>
Number leaving(const Number& part) {
    return part * (1 - part) * (1 - part);
}

template <typename Number>
Number arriving(const Number& part) {
    return part * part * (part - 1);
}

/// The speed where two legs meet, as a multiple of one's own. It is their harmonic mean, with which a cubic
/// never turns back.
template <typename Number>
Number slopeBetween(const Number& own, const Number& other) {
    if (own * other <= 0) return 0;
    return 2 * other / (own + other);
}

/// The same for a pan, which may go round a corner.
glm::dvec2 velocityBetween(glm::dvec2 own, glm::dvec2 other) {
    const double ownSpeed = glm::length(own);
    const double otherSpeed = glm::length(other);
    if (ownSpeed == 0 || otherSpeed == 0) return {};
    return (own * otherSpeed + other * ownSpeed) / (ownSpeed + otherSpeed);
}

double cruising(double part) {
    constexpr double kRamp = 0.1;  // of the way, at each end
    constexpr double kSpeed = 1 / (1 - kRamp);
    const double fromEnd = std::min(part, 1 - part);
    const double gone = kSpeed * (fromEnd < kRamp ? fromEnd * fromEnd / (2 * kRamp) : fromEnd - kRamp / 2);
    return part < 0.5 ? gone : 1 - gone;
}

/// The zoom decides how far along the straight way the camera is, since that keeps its subject in view. What
/// the pan then lacks at either end is added in pixels.
Camera smoothCamera(const Place& place, double part) {
    const Leg& leg = place.leg;
    const auto zoomSlope = [&](const std::optional<Leg>& other) {
        return other ? slopeBetween(leg.zoomSpeed(), other->zoomSpeed()) : 0;
    };
    const auto lackingPan = [&](const std::optional<Leg>& other) {
        if (!other) return glm::dvec2();
        return velocityBetween(leg.panVelocity(), other->panVelocity()) -
               zoomSlope(other) * leg.panVelocity();
    };
    const double along =
        eased(part) + leaving(part) * zoomSlope(place.before) + arriving(part) * zoomSlope(place.after);
    const glm::dvec2 aside =
        leaving(part) * lackingPan(place.before) + arriving(part) * lackingPan(place.after);

    Camera camera = leg.from.camera.toward(leg.to.camera, along);
    camera.centre = camera.centre + aside * static_cast<double>(leg.frames()) / camera.zoom;
    return camera;
}

}  // namespace

Camera cameraAt(std::span<const Keyframe> keyframes, std::int64_t frame, Motion motion) {
    if (frame < keyframes.front().frame) return keyframes.front().camera;
    if (frame >= keyframes.back().frame) return keyframes.back().camera;
    const Place place = Place::of(keyframes, frame);
    const double part = static_cast<double>(place.framesIn) / static_cast<double>(place.leg.frames());
    if (motion == Motion::Smooth) return smoothCamera(place, part);
    return place.leg.from.camera.toward(place.leg.to.camera,
                                        motion == Motion::Cruising ? cruising(part) : eased(part));
}

Generations timeAt(std::span<const Keyframe> keyframes, std::int64_t frame, Motion motion) {
    if (frame < keyframes.front().frame) return *keyframes.front().generation;
    if (frame >= keyframes.back().frame) return *keyframes.back().generation;
    const Place place = Place::of(keyframes, frame);
    const Leg& leg = place.leg;
    if (motion != Motion::Smooth) return *leg.from.generation + wholePart(leg.step() * place.framesIn);

    const auto slope = [&](const std::optional<Leg>& other) {
        return other ? slopeBetween(leg.step(), other->step()) : Generations(1);
    };
    const Generations part = Generations(place.framesIn) / leg.frames();
    const Generations along =
        eased(part) + leaving(part) * slope(place.before) + arriving(part) * slope(place.after);
    return *leg.from.generation + along * (*leg.to.generation - *leg.from.generation);
}

}  // namespace vida

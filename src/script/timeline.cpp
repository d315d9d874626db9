#include "script/timeline.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

namespace vida {
namespace {

/// Stands for "never", and sums of it stay within 64 bits.
constexpr double kNever = 1e14;

/// In cells. No drift takes the camera beyond the coordinates.
constexpr double kFarthestDrift = 1e18;

double boundedValueOf(const Generations& value, double most) {
    return value < Rational(most) ? value.toDouble() : most;
}

double framesToPass(const Generations& generations, const Generations& step) {
    if (generations <= 0) return 0;
    return step == 0 ? kNever : boundedValueOf(generations / step, kNever);
}

Generations stepOf(const Waypoint& waypoint, const Playback& playback) {
    if (playback.step) return *playback.step;
    if (!waypoint.stepsPerSecond) return waypoint.step;
    return waypoint.step * *waypoint.stepsPerSecond / Generations(playback.framesPerSecond);
}

Camera between(const Camera& from, const Camera& to, double part, Waypoint::Evenness even) {
    if (part >= 1) return to;
    const auto share = [&](bool isEven) { return isEven ? part : glm::smoothstep(0.0, 1.0, part); };
    const glm::dvec2 shares(share(even.x), share(even.y));
    return {from.centre + (to.centre - from.centre) * shares,
            from.zoom * std::pow(to.zoom / from.zoom, share(even.zoom))};
}

/// The view's edges move with the track's, but it never closes in.
Camera tracked(const Camera& camera, const Script::Track& track, const Generations& generation, Extent size) {
    const double time = boundedValueOf(generation, kFarthestDrift);
    const glm::dvec2 drift = (track.topLeft + track.bottomRight) / 2.0 * time;
    const glm::dvec2 growth = (track.bottomRight - track.topLeft) * time;
    const glm::dvec2 widening = 1.0 + growth * camera.zoom / glm::dvec2(size.width, size.height);
    const double zoom = camera.zoom / std::max({widening.x, widening.y, 1.0});
    return {camera.centre + glm::clamp(drift, -kFarthestDrift, kFarthestDrift),
            std::max(zoom, Camera::kLeastZoom)};
}

}  // namespace

Camera fittedCamera(const Rect& cells, Extent size, CellShape shape) {
    constexpr double kMargin = 1.25;
    constexpr double kClosest = 32;
    if (cells.empty()) return {{}, kClosest};
    const Camera tight = Camera::fitting(cells, size, shape);
    return {tight.centre, std::clamp(tight.zoom / kMargin, Camera::kLeastZoom, kClosest)};
}

Timeline::Timeline(Script script, const Playback& playback)
    : script_(std::move(script)), playback_(playback) {
    const std::vector<Waypoint>& waypoints = script_.waypoints;
    const Generations from = playback.from.value_or(script_.startFrom);
    Generations generation = from;
    double frame = 0;
    for (std::size_t i = 1; i < waypoints.size(); ++i) {
        const Waypoint& end = waypoints[i];
        const bool isPause = end.generation == waypoints[i - 1].generation;
        if (isPause ? end.generation < from : end.generation <= from) continue;
        const Generations step = isPause ? 0 : stepOf(end, playback);
        const double frames = isPause ? std::max(std::round(end.pause * playback.framesPerSecond), 1.0)
                                      : std::ceil(framesToPass(end.generation - generation, step));
        legs_.push_back({i, frame, frames, generation, step});
        frame += frames;
        generation = end.generation;
    }
    legs_.push_back({waypoints.size() - 1, frame, kNever, generation, stepOf(waypoints.back(), playback)});

    // An end that lies behind the start is never reached.
    if (script_.loop && *script_.loop > from) loopFrame_ = frameOf(*script_.loop);
    const bool loopsFirst = loopFrame_ && script_.loop < script_.stop;
    if (script_.stop && *script_.stop > from && !loopsFirst) stopFrame_ = frameOf(*script_.stop);
}

const Timeline::Leg& Timeline::legAt(double frame) const {
    return *std::prev(std::ranges::upper_bound(legs_, frame, {}, &Leg::firstFrame));
}

Generations Timeline::generationAt(double frame) const {
    if (frame == stopFrame_) return *script_.stop;
    const Leg& leg = legAt(frame);
    Generations generation = leg.firstGeneration + leg.step * Generations(frame - leg.firstFrame);
    // Easing is for slow motion. At a higher speed it would only blur some of the frames.
    if (leg.step > 1 && !playback_.step) generation = wholePart(generation);
    if (isEndless(leg)) return generation;
    return std::min<Generations>(generation, script_.waypoints[leg.waypoint].generation);
}

std::string_view Timeline::messageAt(double frame) const {
    constexpr double kSecondsOfOpeningMessage = 3;
    const bool endsLastLeg = legs_.size() > 1 && frame == legs_.back().firstFrame;
    const Leg& leg = endsLastLeg ? legs_[legs_.size() - 2] : legAt(frame);
    const std::string& message = script_.waypoints[leg.waypoint].message;
    if (!isEndless(leg) && !message.empty()) return message;
    const bool isOpening =
        &leg == &legs_.front() && frame < kSecondsOfOpeningMessage * playback_.framesPerSecond;
    return isOpening ? std::string_view(script_.waypoints.front().message) : std::string_view();
}

Moment Timeline::momentAt(double frame) const {
    const double now = std::clamp(frame, 0.0, stopFrame_.value_or(kNever));
    const std::optional<Theme>& theme = script_.waypoints[legAt(now).waypoint].theme;
    return {generationAt(now), messageAt(now), theme ? &*theme : nullptr};
}

Camera Timeline::cameraOf(std::size_t waypoint, const Generations& generation, const Stage& stage) const {
    std::size_t latestFit = waypoint;
    while (latestFit > 0 && !script_.waypoints[latestFit].fits) --latestFit;
    const Generations fittedAt = std::min<Generations>(generation, script_.waypoints[latestFit].generation);
    Camera camera =
        fittedAt > 0 ? stage.fitAt(fittedAt) : fittedCamera(stage.loaded, stage.size, stage.shape);

    const Waypoint& wanted = script_.waypoints[waypoint];
    const SubcellPoint middle{script_.middle};
    const glm::dvec2 fitted = camera.centre - middle;
    camera.centre = middle + glm::dvec2(wanted.x.value_or(fitted.x), wanted.y.value_or(fitted.y));
    camera.zoom = wanted.zoom.value_or(camera.zoom);
    return View::of(camera, stage.size, stage.shape)
        .camera();  // so that cells lie on whole pixels where it rests
}

Camera Timeline::cameraAt(double frame, const Stage& stage) const {
    const double now = std::clamp(frame, 0.0, stopFrame_.value_or(kNever));
    const Leg& leg = legAt(now);
    const Generations generation = generationAt(now);
    const Waypoint& end = script_.waypoints[leg.waypoint];
    if (isEndless(leg)) {
        // A fit in the starting state is a mode, which holds again once the legs are over.
        const bool isAimed = end.x || end.y || end.zoom;
        const bool fits = end.fits || (script_.waypoints.front().fits && !isAimed);
        if (fits && generation > 0) return stage.fitAt(generation);
        const Camera camera = cameraOf(leg.waypoint, generation, stage);
        return script_.track ? tracked(camera, *script_.track, generation, stage.size) : camera;
    }
    const std::int64_t start = script_.waypoints[leg.waypoint - 1].generation;
    const Generations passed = leg.firstGeneration - start + leg.step * Generations(now - leg.firstFrame);
    const double part = end.generation == start ? (now - leg.firstFrame) / leg.frames
                                                : (passed / (end.generation - start)).toDouble();
    return between(cameraOf(leg.waypoint - 1, generation, stage), cameraOf(leg.waypoint, generation, stage),
                   part, end.even);
}

const Generations& Timeline::firstStep() const {
    return std::ranges::find_if(legs_, [&](const Leg& leg) { return leg.step > 0 || isEndless(leg); })->step;
}

double Timeline::frameOf(const Generations& generation) const {
    const auto reaches = [&](const Leg& leg) {
        return isEndless(leg) || script_.waypoints[leg.waypoint].generation >= generation;
    };
    const Leg& leg = *std::ranges::find_if(legs_, reaches);
    return std::min(leg.firstFrame + framesToPass(generation - leg.firstGeneration, leg.step), kNever);
}

std::optional<std::int64_t> Timeline::frameCount() const {
    double frames = legs_.size() > 1 ? legs_.back().firstFrame + 1 : kNever;
    if (loopFrame_) frames = std::ceil(*loopFrame_);
    if (stopFrame_) frames = std::ceil(*stopFrame_) + 1;
    if (frames >= kNever) return std::nullopt;
    return static_cast<std::int64_t>(frames);
}

}  // namespace vida

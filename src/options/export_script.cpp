#include "options/export_script.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "core/errors.h"
#include "export/fit_survey.h"
#include "render/state_colours.h"
#include "script/timeline.h"

namespace vida {
namespace {

/// Scripts give their zooms for a viewer in a web page, which is about this large.
constexpr Extent kViewerSize{960, 540};

/// A script's timeline, and the time on it of each frame of the film.
struct ScriptedFilm {
    std::shared_ptr<const Timeline> timeline;
    std::function<double(std::int64_t)> timeOf;
};

/// Whether the options give each frame's generation, and not only a speed.
bool optionsKeepTime(const ExportRequest& request) {
    return request.loop || request.stepTo ||
           (!request.keyframes.empty() && request.keyframes.front().generation);
}

bool optionsAim(const ExportRequest& request) {
    return request.view.region || request.follow || request.fit || request.zoomTo ||
           !request.keyframes.empty();
}

Playback playbackOf(const Arguments& arguments, const Script& script, const ExportRequest& request) {
    Playback playback{.framesPerSecond = request.encoding.fps, .from = script.startFrom};
    if (arguments.has("--step")) playback.step = request.step;
    if (arguments.has("-n")) playback.from = request.before;
    return playback;
}

void applyLength(const Timeline& timeline, ExportRequest& request) {
    const auto frames = timeline.frameCount();
    const bool isOnePicture = request.isStill() && !request.only;
    if (!frames || request.frames || isOnePicture || !request.keyframes.empty()) return;
    // A script that only waits before it starts still has its run ahead.
    const Script& script = timeline.script();
    const bool onlyWaits =
        script.autostart && script.waypoints.back().generation == 0 && !script.stop && !script.loop;
    request.frames = *frames + (onlyWaits ? request.frameCount() - 1 : 0);
    if (request.frames > ExportRequest::kMostFrames) {
        throw InputError("the script lasts {} frames, and the limit is {}; try --frames, or a higher --step",
                         withCommas(*request.frames), withCommas(ExportRequest::kMostFrames));
    }
}

ScriptedFilm applyTime(const Arguments& arguments, Script script, ExportRequest& request) {
    const Playback playback = playbackOf(arguments, script, request);
    const auto timeline = std::make_shared<const Timeline>(std::move(script), playback);
    request.before = *playback.from;
    request.step = timeline->firstStep();
    if (request.loop) {
        if (!playback.step) request.step = std::max<BigInt>(wholePart(request.step), 1);
        return {timeline, [](std::int64_t /*frame*/) { return 0; }};
    }
    if (optionsKeepTime(request)) {
        return {timeline, [timeline, from = request.before, clock = request.clock()](std::int64_t frame) {
                    return timeline->frameOf(from + clock(std::max<std::int64_t>(frame, 0)));
                }};
    }
    applyLength(*timeline, request);
    request.scriptedTime = [timeline, from = request.before](std::int64_t frame) -> Generations {
        return timeline->momentAt(static_cast<double>(frame)).generation - from;
    };
    return {timeline, [](std::int64_t frame) { return static_cast<double>(frame); }};
}

void applyCamera(const ScriptedFilm& film, Simulation& simulation, ExportRequest& request,
                 const Limits& limits) {
    const Script& script = film.timeline->script();
    const bool followsShip =
        request.loop && (script.track || script.fitsCells());  // which --loop does better
    const bool aims = script.needsCamera() && !optionsAim(request) && !followsShip;
    ViewOptions& view = request.view;
    const bool hasExactSize = view.cellSize && view.region;
    if (!view.size && !hasExactSize && (aims || script.width || script.height))
        view.size = {script.width.value_or(kViewerSize.width), script.height.value_or(kViewerSize.height)};
    if (!aims) return;

    Stage stage{.size = *view.size,
                .loaded = simulation.engine().statistics().rect() & kEverywhere,
                .shape = shapeUnder(simulation.ruleAndGrid().rule, view.look)};
    if (script.fitsCells()) {
        const std::int64_t frames = request.frameCount();
        const BigInt last = wholePart(film.timeline->momentAt(film.timeOf(frames - 1)).generation);
        stage.fitAt = surveyFits(
            simulation, {stage.size, frames, request.before, last, script.fitsHistory, stage.shape}, limits);
    }
    request.scriptedCamera = [film, stage, zoom = view.cellSize](std::int64_t frame) {
        Camera camera = film.timeline->cameraAt(film.timeOf(frame), stage);
        camera.zoom = zoom.value_or(camera.zoom);
        return camera;
    };
}

void applyLettering(const ScriptedFilm& film, ExportRequest& request) {
    const Script& script = film.timeline->script();
    Lettering& lettering = request.lettering;
    lettering.scripted = script.annotations;
    for (const Waypoint& waypoint : script.waypoints) {
        if (!waypoint.message.empty()) lettering.messages.push_back(waypoint.message);
    }
    if (lettering.messages.empty()) return;
    lettering.messageOf = [film](std::int64_t frame) {
        return std::string(film.timeline->momentAt(film.timeOf(frame)).message);
    };
}

/// The starting state counts only if no leg follows it.
bool changesTheme(const Script& script) {
    const auto stopsOf = [](const Waypoint& waypoint) { return waypoint.theme.value_or(Theme{}).stops; };
    const auto legs = std::span(script.waypoints).subspan(1);
    return std::ranges::adjacent_find(legs, std::not_equal_to(), stopsOf) != legs.end();
}

}  // namespace

Notices applyScript(const Arguments& arguments, Simulation& simulation, ExportRequest& request,
                    const Limits& limits) {
    if (!arguments.has("--script")) return {};
    std::optional<Script> script = readScript(simulation.description(), simulation.placement);
    if (!script) return {"the pattern has no LifeViewer script, so --script changes nothing"};

    const bool optionsColour = namesTheme(arguments);
    if (!optionsColour && changesTheme(*script)) script->skipped.emplace_back("changes of THEME");
    if (!request.view.gridLines) request.view.gridLines = script->gridLines;
    const ScriptedFilm film = applyTime(arguments, std::move(*script), request);
    const Theme* theme = film.timeline->momentAt(0).theme;
    if (!optionsColour && theme != nullptr) request.view.look.theme = *theme;
    applyCamera(film, simulation, request, limits);
    applyLettering(film, request);
    return film.timeline->script().notices();
}

}  // namespace vida

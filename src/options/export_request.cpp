#include "options/export_request.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "export/camera_file.h"
#include "export/export_frames.h"
#include "options/export_encoding.h"
#include "options/export_lettering.h"
#include "render/state_colours.h"

namespace vida {
namespace {

constexpr int kLongestShutter = 1000;

void refuseContradictions(const Arguments& arguments) {
    arguments.exclude("--loop", {"--frames", "--zoom-to", "--camera", "--step-to", "--fit"});
    arguments.exclude("--camera", {"--follow", "--zoom-to", "--region", "--cell-size", "--fit"});
    arguments.exclude("--fit", {"--follow", "--zoom-to", "--region"});
    arguments.require("--smooth", "--camera");
}

std::optional<Generations> readStep(const Arguments& arguments, std::string_view name) {
    const auto text = arguments.text(name);
    if (!text) return std::nullopt;
    if (passesCountLimit(*text)) return arguments.count(name);  // which names the limit
    auto step = parseFraction(*text);
    if (!step) arguments.refuse(name, "a number from 0, such as 8, 2^20, 1/12 or 0.25");
    return step;
}

std::optional<FrameRange> readOnly(const Arguments& arguments) {
    const auto text = arguments.text("--only");
    if (!text) return std::nullopt;
    const std::vector<std::string_view> ends = split(*text, '-');
    const auto first = parseCount(ends.front());
    const auto last = parseCount(ends.back());
    if (ends.size() > 2 || !first || !last || *first > *last || !last->fitsInt64())
        arguments.refuse("--only", "FIRST-LAST, such as 600-700, with frames numbered from 0");
    return FrameRange{first->toInt64(), last->toInt64()};
}

void readTime(const Arguments& arguments, ExportRequest& request) {
    request.before = arguments.count("-n").value_or(0);
    request.frames = arguments.integer("--frames", 1, ExportRequest::kMostFrames);
    request.only = readOnly(arguments);
    request.step = readStep(arguments, "--step").value_or(1);
    request.stepTo = readStep(arguments, "--step-to");
    request.shutter = static_cast<int>(arguments.integer("--shutter", 1, kLongestShutter).value_or(1));
    request.loop = arguments.has("--loop");
    if (request.loop && request.step == 0) arguments.refuse("--step", "more than 0 with --loop");
    if (request.stepTo && request.step == 0) arguments.refuse("--step", "more than 0 with --step-to");
    if (request.stepTo == 0) arguments.refuse("--step-to", "more than 0");
}

void readCamera(const Arguments& arguments, ExportRequest& request, const Limits& limits) {
    request.follow = arguments.has("--follow");
    request.fit = arguments.has("--fit");
    request.centresStart = arguments.has("--text");
    request.smooth = arguments.has("--smooth");
    request.zoomTo = arguments.zoom("--zoom-to");
    const auto file = arguments.text("--camera");
    if (!file) return;
    request.keyframes = readKeyframes(Input::fromFile(*file), limits);
    for (const std::string_view step : {"--step", "--step-to"}) {
        if (request.keyframes[0].generation && arguments.has(step))
            throw InputError("{} does not go with a camera file that gives generations; leave one out", step);
    }
}

/// One frame of a film may go into a PNG.
void checkStill(const ExportRequest& request) {
    if (request.only && request.destination.kind == Destination::Kind::Svg)
        throw InputError("--only does not go with an SVG figure; choose its generation with -n");
    const bool isFilm =
        request.frames > 1 || request.loop || request.zoomTo || request.stepTo || request.encoding.reverse;
    const bool isOneOfFilm =
        request.destination.kind == Destination::Kind::Png && request.only && request.only->count() == 1;
    if (!request.isStill() || isOneOfFilm || (!isFilm && !request.only)) return;
    throw InputError(
        "{} holds one picture; for several, number the name as in frames/%05d.png, or use .gif or .mp4",
        request.destination.name);
}

}  // namespace

std::span<const Option> timeOptions() {
    static constexpr auto kOptions = std::to_array<Option>({
        {"-n", "N", "Generations to run before the first frame"},
        {"--frames", "N", "How many frames (default: 120)"},
        {"--step", "K", "Generations a frame; 1/12 or 0.25 is slow motion (default: 1)"},
        {"--step-to", "K", "Speed up or slow down, exponentially, to this step at the last frame"},
        {"--shutter", "N", "Blur so many generations into each frame"},
        {"--loop", "", "Make a seamless loop: exactly one period of what is in view"},
        {"--only", "A-B", "Write only these frames, as they are in the whole film"},
    });
    return kOptions;
}

std::span<const Option> cameraOptions() {
    static constexpr auto kOptions = std::to_array<Option>({
        {"--follow", "", "Move the camera with the pattern"},
        {"--fit", "", "Keep the body of the pattern in view, and let escaping ships go"},
        {"--zoom-to", "PIXELS", "Zoom over the film, to this cell size"},
        {"--camera", "FILE", "Keyframes, a line each: frame x y zoom [generation]"},
        {"--smooth", "", "Pass through the keyframes without stopping"},
    });
    return kOptions;
}

ExportRequest readRequest(const Arguments& arguments, const Limits& limits) {
    refuseContradictions(arguments);
    const auto output = arguments.text("-o");
    if (!output)
        throw InputError(
            "export needs -o FILE, such as x.png, frames/%05d.png, x.gif, x.mp4, x.webm or x.svg");

    ExportRequest request{Destination::parse(*output), readViewOptions(arguments)};
    request.encoding = readEncoding(arguments, request.destination);
    request.lettering = readLettering(arguments);
    readTime(arguments, request);
    readCamera(arguments, request, limits);
    checkStill(request);
    return request;
}

void checkRequest(const ExportRequest& request) {
    if (!request.loop) static_cast<void>(request.numbersAmong(request.frameCount()));
    if (request.warmUp() > ExportRequest::kMostFrames) {
        throw InputError(
            "--trail forever looks at every frame since the start, and there are over {}; try a higher --step, or a number of frames",
            withCommas(ExportRequest::kMostFrames));
    }
}

void fitRequestTo(const Simulation& simulation, ExportRequest& request) {
    request.view.look = lookUnder(simulation.ruleAndGrid().rule, request.view.look);
    checkRequest(request);
    if (const auto size = request.sizeOn(simulation.ruleAndGrid()))
        checkPictureFits(simulation, request, *size, simulation.factory().limits());
}

}  // namespace vida

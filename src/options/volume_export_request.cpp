#include "options/volume_export_request.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "options/export_request.h"
#include "options/volume_options.h"

namespace vida {
namespace {

/// What a box and a stack have in common.
VolumeExportRequest readSolid(const Arguments& arguments) {
    constexpr double kMostOrbit = 1e6;
    refuseInVolume(arguments, {"--loop", "--shutter", "--fit", "--zoom-to", "--camera", "--smooth", "--label",
                               "--script"});
    refuseFlatLook(arguments);

    VolumeExportRequest request{readRequest(arguments, {}), readViewAngles(arguments)};
    request.orbit = arguments.real("--orbit", -kMostOrbit, kMostOrbit).value_or(0);
    const ExportRequest& film = request.film;
    if (film.destination.kind == Destination::Kind::Svg)
        throw InputError("an SVG figure has no meaning in three dimensions; try .png");
    if (arguments.has("--orbit") && film.isStill() && !film.only) {
        throw InputError(
            "--orbit turns the camera over a film, and {} holds one picture; try --view, or .gif or .mp4",
            film.destination.name);
    }
    static_cast<void>(film.numbersAmong(film.frameCount()));
    return request;
}

}  // namespace

std::span<const Option> volumeExportOptions() {
    static constexpr auto kOptions = std::to_array<Option>({
        kViewOption,
        {"--orbit", "DEGREES", "How far it turns over the film; 360 makes a loop"},
        {"--stack", "N", "Draw N generations of a flat pattern as a solid, with time upward"},
    });
    return kOptions;
}

ViewAngles readViewAngles(const Arguments& arguments) {
    const auto text = arguments.text("--view");
    if (!text) return {};
    const std::vector<std::string_view> parts = split(*text, ',');
    const auto yaw = parseReal(trim(parts.front()));
    const auto pitch = parseReal(trim(parts.back()));
    if (parts.size() != 2 || !yaw || !pitch || std::abs(*pitch) > ViewAngles::kMostPitch)
        arguments.refuse("--view", "YAW,PITCH in degrees, such as 30,20, with a pitch from -90 to 90");
    return {std::fmod(*yaw, OrbitCamera::kWholeTurn), *pitch};
}

VolumeExportRequest readVolumeExportRequest(const Arguments& arguments) {
    refuseStack(arguments);
    VolumeExportRequest request = readSolid(arguments);
    request.maySlowDown = arguments.has("--orbit") && !arguments.has("--step") && !arguments.has("--step-to");
    return request;
}

StackExportRequest readStackExportRequest(const Arguments& arguments) {
    arguments.exclude("--stack", {"--follow", "--step-to"});
    const int layers = readStackLayers(arguments);
    VolumeExportRequest picture = readSolid(arguments);
    ExportRequest& film = picture.film;
    if (film.step < 1 || film.step.denominator() != 1)
        arguments.refuse("--step", "a whole number from 1 with --stack: the generations between its layers");
    const BigInt before = film.before;
    const StackRequest stack{layers, wholePart(film.step), film.view.region};

    // From there a gun is seen from its front, and what it sends south-east fans out to the right.
    constexpr double kYawHalfway = -25;
    if (!arguments.has("--view")) picture.angles.yaw = kYawHalfway - picture.orbit / 2;

    // The solid stands still.
    picture.isStack = true;
    film.before = 0;
    film.step = 0;
    film.view.region.reset();
    return {before, stack, picture};
}

void refuseVolumeCamera(const Arguments& arguments) {
    for (const std::string_view name : {"--view", "--orbit"}) {
        if (arguments.has(name))
            throw InputError(
                "{} is for three dimensions, and this pattern is flat; add --stack N, or leave it out", name);
    }
}

}  // namespace vida

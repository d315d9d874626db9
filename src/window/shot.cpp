#include "window/shot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <glm/common.hpp>
#include <utility>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "formats/output.h"
#include "window/typed_values.h"

namespace vida {
namespace {

using Format = Destination::Kind;

constexpr int kLongestShotSide = 16384;
constexpr int kMostShotFrames = 1'000'000;
constexpr std::string_view kFrameNumbers = "/%05d.png";

std::string_view endingOf(Format format) {
    switch (format) {
        case Format::Gif:
            return ".gif";
        case Format::Mp4:
            return ".mp4";
        case Format::WebM:
            return ".webm";
        case Format::Svg:
            return ".svg";
        case Format::PngFrames:
            return kFrameNumbers;
        default:
            return ".png";
    }
}

std::optional<Destination> knownDestination(const std::string& name) {
    try {
        const Destination destination = Destination::parse(name);
        if (destination.kind != Format::Stream) return destination;
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Whether the extension asks for a kind of picture or film that vida cannot write.
bool namesForeignFormat(const std::filesystem::path& path) {
    constexpr auto kExtensions =
        std::to_array<std::string_view>({".apng", ".avi", ".avif", ".bmp", ".jpeg", ".jpg", ".mkv", ".mov",
                                         ".pdf", ".tif", ".tiff", ".webp"});
    const std::string extension = toLower(path.extension().string());
    return std::ranges::count(kExtensions, extension) > 0;
}

/// The name without its extension, or without the numbers of its frames.
std::string withoutEnding(const std::string& name) {
    const auto destination = knownDestination(name);
    if (!destination) return name;
    if (destination->kind != Format::PngFrames) return name.substr(0, name.rfind('.'));
    const std::string& before = destination->frames.before;
    return before.substr(0, before.find_last_not_of("/-_") + 1);
}

int sideOf(double pixels) {
    return static_cast<int>(std::clamp(std::round(pixels), 1.0, 1.0 * kLongestShotSide));
}

std::optional<int> typedSide(std::string_view name, const std::string& typed) {
    if (trim(typed).empty()) return std::nullopt;
    return static_cast<int>(countIn(name, typed, 1, kLongestShotSide).toInt64());
}

/// With few enough digits to be written out. The centre is a multiple of 1 / `partsOfCell`.
Camera tidied(const Camera& camera, double partsOfCell) {
    const double zoom = parseReal(fmt::format("{:.6g}", camera.zoom)).value();
    const glm::dvec2 within = glm::round(camera.centre.within * partsOfCell) / partsOfCell;
    return {SubcellPoint{camera.centre.cell} + within,
            std::clamp(zoom, Camera::kLeastZoom, Camera::kMostZoom)};
}

/// The cells in view, with just that centre, which lies on a half cell.
Rect regionSeenBy(const Camera& camera, Extent size) {
    const auto around = [&](glm::dvec2 reach) {
        const Point centre = camera.centre.cell;
        const Point half{static_cast<Coord>(reach.x), static_cast<Coord>(reach.y)};
        const Point odd{camera.centre.within.x > 0 ? 1 : 0, camera.centre.within.y > 0 ? 1 : 0};
        return Rect::at(centre - half, 2 * half.x + odd.x, 2 * half.y + odd.y);
    };
    const glm::dvec2 reach = glm::dvec2(size.width, size.height) / (2 * camera.zoom);
    const Rect region = around(glm::max(glm::round(reach - camera.centre.within), 1.0));
    // Beside a cell size, only the centre matters.
    const bool canBeWritten =
        kEverywhere.contains(region) && std::max(region.width(), region.height()) <= kMaxCoord;
    return canBeWritten ? region : around({1, 1});
}

/// A script's theme may have more to it than a name or a list of colours can say.
Look withPlainTheme(Look look) {
    const auto named = std::ranges::find(themes(), look.theme.stops, &Theme::stops);
    const std::vector<Colour> listed = look.states.empty() ? look.theme.stops : look.states;
    look.theme = named != themes().end() ? *named : Theme{.name = Theme::kCustomName, .stops = listed};
    return look;
}

constexpr auto kRememberedShotFields = std::to_array<std::pair<const char*, std::string Shot::*>>({
    {"export.width", &Shot::width},
    {"export.height", &Shot::height},
    {"export.frames", &Shot::frames},
    {"export.fps", &Shot::fps},
    {"export.caption", &Shot::caption},
});

}  // namespace

void Shot::recall(const Settings& settings) {
    for (const auto& [name, field] : kRememberedShotFields)
        this->*field = settings.typedOr(name, this->*field);
    loop = settings.typedOr("export.loop", "no") == "yes";
    if (const auto known = knownDestination("name" + settings.typedOr("export.format", "")))
        format_ = known->kind;
}

void Shot::remember(Settings& settings) const {
    for (const auto& [name, field] : kRememberedShotFields) settings.typed[name] = this->*field;
    settings.typed["export.loop"] = loop ? "yes" : "no";
    settings.typed["export.format"] = endingOf(format_);
}

void Shot::catchUp(const OnScreen& screen) {
    const OnScreen before = std::exchange(seen_, screen);
    if (screen.boardsOpened != before.boardsOpened) {
        subject = Subject::View;
        start.reset();
        end.reset();
        file = suggestedFile_;
    }
    if (file == suggestedFile_) suggestFile();
    if (screen.step != before.step) step = screen.step.toString();
    if (screen.keepsFitting != before.keepsFitting) follow = screen.keepsFitting;
    if (screen.selection != before.selection && subject != Subject::Move)
        subject = screen.selection.empty() ? Subject::View : Subject::Selection;
}

void Shot::suggestFile() {
    if (format_ == Format::PngFrames) {
        suggestedFile_ = unusedName(seen_.stem + "-frames", "").string() + std::string(kFrameNumbers);
    } else {
        suggestedFile_ = unusedName(seen_.stem, endingOf(format_)).string();
    }
    file = suggestedFile_;
}

void Shot::setFormat(Format format) {
    format_ = format;
    const std::string stem = withoutEnding(file);
    if (file == suggestedFile_ || stem.empty()) return suggestFile();
    file = stem + std::string(endingOf(format));
}

void Shot::followExtension() {
    if (const auto known = knownDestination(file)) format_ = known->kind;
}

bool Shot::isFilm() const {
    return format_ != Format::Png && format_ != Format::Svg;
}

Destination Shot::destination() const {
    if (const auto known = knownDestination(file)) return *known;
    const std::filesystem::path path(file);
    if (!path.has_filename()) throw InputError("The file needs a name.");
    return Destination::parse(namesForeignFormat(path) ? file : file + std::string(endingOf(format_)));
}

bool Shot::framesSelection(const OnScreen& screen) const {
    return subject == Subject::Selection && !screen.selection.empty();
}

Extent Shot::size(const OnScreen& screen) const {
    glm::dvec2 shape(screen.view.size.width, screen.view.size.height);
    if (framesSelection(screen)) {
        const double zoom = Camera::fitting(screen.selection, screen.view.size, screen.view.shape).zoom;
        shape = spanOf(screen.selection, screen.view.shape);
        shape *= zoom >= 1 ? std::floor(zoom) : zoom;
    }
    const auto across = typedSide("width", width);
    const auto down = typedSide("height", height);
    if (across) return {*across, down.value_or(sideOf(shape.y * *across / shape.x))};
    if (down) return {sideOf(shape.x * *down / shape.y), *down};
    return {sideOf(shape.x), sideOf(shape.y)};
}

View Shot::within(const View& window, Extent size) {
    const double byWidth = static_cast<double>(size.width) / window.size.width;
    const double byHeight = static_cast<double>(size.height) / window.size.height;
    // A side that was merely rounded must not spoil a whole zoom.
    const bool hasSameShape = std::abs(byWidth * window.size.height - size.height) < 1;
    const double enlargement = hasSameShape ? byWidth : std::max(byWidth, byHeight);
    return View::inMotion({window.camera().centre, window.zoom * enlargement}, size, window.shape);
}

std::vector<Camera> Shot::cameras(const OnScreen& screen) const {
    constexpr double kPartsForRegion = 2;
    constexpr double kPartsForKeyframe = 64;
    const Extent pixels = size(screen);
    const auto cameraIn = [&](const std::optional<View>& window, double partsOfCell) {
        return tidied(within(window.value_or(screen.view), pixels).camera(), partsOfCell);
    };
    if (moves()) return {cameraIn(start, kPartsForKeyframe), cameraIn(end, kPartsForKeyframe)};
    if (framesSelection(screen)) return {Camera::fitting(screen.selection, pixels, screen.view.shape)};
    return {cameraIn(screen.view, kPartsForRegion)};
}

std::vector<View> Shot::pictures(const OnScreen& screen) const {
    std::vector<View> views;
    for (const Camera& camera : cameras(screen))
        views.push_back(View::of(camera, size(screen), screen.view.shape));
    return views;
}

ExportRequest Shot::request(const OnScreen& screen) const {
    ExportRequest wanted{
        destination(),
        {.size = size(screen), .look = withPlainTheme(screen.look), .gridLines = screen.gridLines}};
    wanted.lettering.caption = caption;
    wanted.step = screen.step;  // which gives a still the trails that it has on screen
    if (isFilm()) {
        wanted.loop = loop && !moves();
        wanted.follow = follow && !moves();
        const int fewestFrames = moves() ? 2 : 1;
        if (!wanted.loop)
            wanted.frames = countIn("number of frames", frames, fewestFrames, kMostShotFrames).toInt64();
        wanted.step = generationsIn("step", step);
        if (wanted.loop && wanted.step == 0) throw InputError("A loop needs a step above 0.");
        const double mostFps = format_ == Format::Gif ? Encoding::kMostGifFps : Encoding::kMostFps;
        wanted.encoding.fps = realIn("frame rate", fps, Encoding::kLeastFps, mostFps);
    }

    const std::vector<Camera> path = cameras(screen);
    if (moves()) {
        wanted.keyframes = {{0, path.front()}, {*wanted.frames - 1, path.back()}};
    } else if (framesSelection(screen)) {
        wanted.view.region = screen.selection;
    } else {
        wanted.view.region = regionSeenBy(path.front(), *wanted.view.size);
        wanted.view.cellSize = path.front().zoom;
    }
    return wanted;
}

}  // namespace vida

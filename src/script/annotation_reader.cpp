#include "script/annotation_reader.h"

#include <algorithm>
#include <array>
#include <utility>

namespace vida {
namespace {

constexpr std::size_t kMostLabels = 10'000;
constexpr std::size_t kMostShapePoints = 20'000;

constexpr auto kFamilies = std::to_array<std::string_view>({"LABEL", "ARROW", "POLY"});
constexpr auto kFamilySettings =
    std::to_array<std::string_view>({"SIZE", "ALPHA", "T", "TRACK", "ZOOMRANGE"});
constexpr auto kOtherAnnotationCommands =
    std::to_array<std::string_view>({"LABEL", "LABELANGLE", "ARROW", "POLYLINE", "POLYFILL"});

/// "ALPHA" for "LABELALPHA".
std::string_view withoutFamily(std::string_view command) {
    for (const std::string_view family : kFamilies) {
        if (command.starts_with(family)) return command.substr(family.size());
    }
    return {};
}

}  // namespace

bool AnnotationReader::knows(std::string_view command) {
    return std::ranges::count(kOtherAnnotationCommands, command) != 0 ||
           std::ranges::count(kFamilySettings, withoutFamily(command)) != 0;
}

AnnotationReader::Settings* AnnotationReader::settingsOf(std::string_view command) {
    if (command.starts_with("LABEL")) return &labels_;
    return command.starts_with("ARROW") ? &arrows_ : &polygons_;
}

bool AnnotationReader::setColour(std::string_view family, Colour colour) {
    if (std::ranges::count(kFamilies, family) == 0) return false;
    settingsOf(family)->appearance.colour = colour;
    return true;
}

void AnnotationReader::read(std::string_view command) {
    constexpr double kFullTurn = 360;
    Settings& settings = *settingsOf(command);
    const std::string_view setting = withoutFamily(command);
    if (command == "LABEL") readLabel();
    if (command == "ARROW") readShape(Shape::Kind::Arrow, settings);
    if (command == "POLYLINE") readShape(Shape::Kind::Line, settings);
    if (command == "POLYFILL") readShape(Shape::Kind::Filled, settings);
    if (setting == "SIZE") readSize(settings);
    if (setting == "ALPHA") settings.appearance.opacity = reader_.real(0, 1);
    if (setting == "T") readSpan(settings);
    if (setting == "TRACK") readVelocity(settings);
    if (setting == "ZOOMRANGE") readZooms(settings);
    if (setting == "ANGLE") {
        settings.angle = reader_.real(-kFullTurn, kFullTurn);
        reader_.take("FIXED");  // to the picture, which is all the same while the view cannot turn
    }
}

void AnnotationReader::readSize(Settings& settings) {
    constexpr double kLargest = 512;
    settings.size = reader_.real(1, kLargest);
    if (&settings == &labels_) settings.scales = !reader_.take("FIXED");
    if (&settings == &arrows_ && reader_.atNumber()) reader_.skip();  // the head's, which follows the shaft's
}

void AnnotationReader::readSpan(Settings& settings) {
    settings.appearance.generations.reset();
    if (reader_.take("ALL")) return;
    const std::int64_t first = reader_.generation();
    const std::int64_t last = reader_.integer(first, CommandReader::kLatestGeneration);
    const std::int64_t fade = reader_.generation();
    settings.appearance.generations = {static_cast<double>(first), static_cast<double>(last),
                                       static_cast<double>(fade)};
}

void AnnotationReader::readZooms(Settings& settings) {
    settings.appearance.zooms.reset();
    if (reader_.take("OFF")) return;
    const double first = reader_.zoom();
    const double second = reader_.zoom();
    settings.appearance.zooms = {std::min(first, second), std::max(first, second)};
}

void AnnotationReader::readVelocity(Settings& settings) {
    settings.appearance.velocity = {};
    if (reader_.take("FIXED")) return;
    settings.appearance.velocity.x = reader_.speed();
    settings.appearance.velocity.y = reader_.speed();
}

Appearance AnnotationReader::appearanceOf(const Settings& settings, double zoom) {
    constexpr double kUsualReach = 4;
    Appearance appearance = settings.appearance;
    if (settings.scales) appearance.nominalZoom = zoom;
    if (!appearance.zooms) appearance.zooms = {zoom / kUsualReach, zoom * kUsualReach};
    return appearance;
}

// A script gives the place at which an annotation first shows, and not the one at generation 0.
SubcellPoint AnnotationReader::pointOf(glm::dvec2 written, const Settings& settings) const {
    constexpr glm::dvec2 kMiddleOfCell{0.5, 0.5};
    const Appearance& appearance = settings.appearance;
    const double start = appearance.generations ? appearance.generations->first : 0;
    return SubcellPoint{origin_, kMiddleOfCell} + (written - appearance.velocity * start);
}

void AnnotationReader::readLabel() {
    if (read_.labels.size() == kMostLabels) reader_.fail("it passes the limit of {} labels", kMostLabels);
    const double x = reader_.coordinate();
    const double y = reader_.coordinate();
    const double zoom = reader_.zoom();
    if (!reader_.take("FIXED")) looseLabels_.push_back(read_.labels.size());
    read_.labels.push_back({pointOf({x, y}, labels_), reader_.labelText(), labels_.size, labels_.angle,
                            appearanceOf(labels_, zoom)});
}

void AnnotationReader::readShape(Shape::Kind kind, const Settings& settings) {
    constexpr std::size_t kFewestPoints = 2;
    Shape shape{.kind = kind, .thickness = settings.size};
    // A number with no other after it is the zoom.
    double number = reader_.coordinate();
    while (shape.points.size() < kFewestPoints || (kind != Shape::Kind::Arrow && reader_.atNumber())) {
        if (++points_ > kMostShapePoints)
            reader_.fail("its arrows and polygons pass the limit of {} points", kMostShapePoints);
        const double y = reader_.coordinate();
        shape.points.push_back(pointOf({number, y}, settings));
        number = reader_.coordinate();
    }
    shape.appearance = appearanceOf(settings, reader_.zoomOf(number));
    if (!reader_.take("FIXED")) looseShapes_.push_back(read_.shapes.size());
    read_.shapes.push_back(std::move(shape));
}

Annotations AnnotationReader::finish(glm::dvec2 viewVelocity) {
    for (const std::size_t index : looseLabels_) read_.labels[index].appearance.velocity += viewVelocity;
    for (const std::size_t index : looseShapes_) read_.shapes[index].appearance.velocity += viewVelocity;
    return std::move(read_);
}

}  // namespace vida

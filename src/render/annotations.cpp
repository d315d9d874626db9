#include "render/annotations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

namespace vida {
namespace {

using Field = LabelText::Field;

// In pixels.
constexpr double kSmallestLabel = 2;
constexpr double kLargestLabel = 4096;
constexpr double kFarthestPoint = 1 << 22;

/// It is the background, unless the letters would be lost on that. They then get a thin outline.
void addHalo(PlacedLabel& label, const Theme& theme) {
    constexpr float kLeastContrast = 1.8F;
    constexpr double kOutlineInEms = 0.07;
    label.halo = theme.background();
    if (contrastOf(label.colour, label.halo) >= kLeastContrast) return;
    label.halo = theme.ink();
    label.haloInEms = kOutlineInEms;
}

double opacityOf(const Appearance& appearance, double zoom, double elapsed) {
    constexpr double kQuarters = 4;
    double opacity = appearance.opacity;
    if (const auto& zooms = appearance.zooms) {
        if (zoom < zooms->least || zoom > zooms->most) return 0;
        const double whole = std::log(zooms->most / zooms->least);
        const double fromEnd = std::log(std::min(zoom / zooms->least, zooms->most / zoom));
        if (whole > 0) opacity *= std::min(1.0, kQuarters * fromEnd / whole);
    }
    if (const auto& span = appearance.generations) {
        if (elapsed < span->first || std::floor(elapsed) > span->last) return 0;
        const double fromEnd = std::min(elapsed - span->first, span->last - elapsed) + 1;
        if (span->fade > 0) opacity *= std::clamp(fromEnd / span->fade, 0.0, 1.0);
    }
    return opacity;
}

double scaleOf(const Appearance& appearance, const View& view) {
    return view.zoom / appearance.nominalZoom.value_or(view.zoom);
}

glm::dvec2 pixelOf(const SubcellPoint& point, const Appearance& appearance, const View& view,
                   double elapsed) {
    return view.pixelsAlong((point - view.corner) + appearance.velocity * elapsed);
}

bool isWithin(double reach, glm::dvec2 least, glm::dvec2 most, Extent size) {
    return most.x > -reach && most.y > -reach && least.x < size.width + reach &&
           least.y < size.height + reach;
}

/// Adds the barbs to a line from the tail to the tip.
void addArrowhead(PlacedShape& arrow) {
    constexpr double kLengthInThicknesses = 6;
    constexpr double kMostShareOfShaft = 0.4;
    constexpr double kSpread = 0.5;
    const glm::dvec2 tip = arrow.points[1];
    const glm::dvec2 shaft = arrow.points[0] - tip;
    const double length = glm::length(shaft);
    if (length == 0) return;
    const glm::dvec2 back =
        shaft * std::min(kLengthInThicknesses * arrow.thickness / length, kMostShareOfShaft);
    const glm::dvec2 aside = kSpread * glm::dvec2(-back.y, back.x);
    arrow.points.insert(arrow.points.end(), {tip + back + aside, tip, tip + back - aside});
}

std::optional<PlacedShape> placeShape(const Shape& shape, const View& view, const Theme& theme,
                                      double elapsed) {
    const Appearance& appearance = shape.appearance;
    PlacedShape placed{.isFilled = shape.kind == Shape::Kind::Filled,
                       .thickness = std::min(shape.thickness * scaleOf(appearance, view), kLargestLabel),
                       .opacity = opacityOf(appearance, view.zoom, elapsed),
                       .colour = appearance.colour.value_or(theme.ink())};
    if (placed.opacity <= 0) return std::nullopt;
    for (const SubcellPoint& point : shape.points)
        placed.points.push_back(pixelOf(point, appearance, view, elapsed));
    if (shape.kind == Shape::Kind::Arrow) addArrowhead(placed);

    glm::dvec2 least(kFarthestPoint);
    glm::dvec2 most(-kFarthestPoint);
    for (glm::dvec2& point : placed.points) {
        point = glm::clamp(point, -kFarthestPoint, kFarthestPoint);
        least = glm::min(least, point);
        most = glm::max(most, point);
    }
    if (!isWithin(placed.thickness, least, most, view.size)) return std::nullopt;
    return placed;
}

}  // namespace

LabelText LabelText::withFields(std::string_view text) {
    constexpr auto kFields = std::to_array<std::pair<std::string_view, Field>>(
        {{"{generation}", Field::Generation}, {"{population}", Field::Population}});
    LabelText parsed;
    parsed.pieces.emplace_back();
    while (!text.empty()) {
        const auto* field =
            std::ranges::find_if(kFields, [&](const auto& entry) { return text.starts_with(entry.first); });
        if (field == kFields.end()) {
            parsed.pieces.back().text += text.front();
            text.remove_prefix(1);
        } else {
            parsed.pieces.back().then = field->second;
            parsed.pieces.emplace_back();
            text.remove_prefix(field->first.size());
        }
    }
    return parsed;
}

bool LabelText::shows(Field field) const {
    return std::ranges::count(pieces, field, &Piece::then) != 0;
}

std::string LabelText::filledIn(const Figures& figures, const BigInt& elapsed) const {
    std::string text;
    for (const Piece& piece : pieces) {
        text += piece.text;
        if (piece.then == Field::Generation) text += withCommas(figures.generation);
        if (piece.then == Field::Elapsed) text += withCommas(elapsed);
        if (piece.then == Field::Population) text += withCommas(figures.population);
    }
    return text;
}

bool Annotations::showsPopulation() const {
    return std::ranges::any_of(labels,
                               [](const Label& label) { return label.text.shows(Field::Population); });
}

double PlacedLabel::baselineOf(std::size_t line, std::size_t lines) const {
    const double fromMiddle = static_cast<double>(line) - static_cast<double>(lines - 1) / 2;
    return size * (fromMiddle * kLinePitch + kCapHeight / 2);
}

PlacedAnnotations placeAnnotations(const Annotations& annotations, const View& view, const Theme& theme,
                                   const Generations& elapsed, const Figures& figures) {
    constexpr double kLatest = 1e100;  // keeps a drift finite
    const double time = elapsed < Rational(kLatest) ? elapsed.toDouble() : kLatest;
    PlacedAnnotations all;
    for (const Shape& shape : annotations.shapes) {
        if (auto placed = placeShape(shape, view, theme, time)) all.shapes.push_back(std::move(*placed));
    }
    for (const Label& label : annotations.labels) {
        const Appearance& appearance = label.appearance;
        PlacedLabel placed{.centre = pixelOf(label.centre, appearance, view, time),
                           .size = label.size.value_or(usualLabelSize(view.size)) * scaleOf(appearance, view),
                           .angle = label.angle,
                           .opacity = opacityOf(appearance, view.zoom, time),
                           .colour = appearance.colour.value_or(theme.ink())};
        if (placed.opacity <= 0 || placed.size < kSmallestLabel || placed.size > kLargestLabel) continue;
        addHalo(placed, theme);
        placed.text = label.text.filledIn(figures, wholePart(elapsed));
        // No byte takes more room than a line does.
        const double reach =
            placed.size * PlacedLabel::kLinePitch * static_cast<double>(placed.text.size() + 1);
        if (isWithin(reach, placed.centre, placed.centre, view.size)) all.labels.push_back(std::move(placed));
    }
    return all;
}

PlacedLabel placeMessage(std::string text, Extent size, const Theme& theme) {
    constexpr double kMarginInLines = 0.75;
    const double em = usualLabelSize(size);
    const auto lines = static_cast<double>(std::ranges::count(text, '\n') + 1);
    const double down = em * PlacedLabel::kLinePitch * (kMarginInLines + lines / 2);
    return {.centre = {size.width / 2.0, down},
            .size = em,
            .colour = theme.ink(),
            .halo = theme.background(),
            .text = std::move(text)};
}

double usualLabelSize(Extent size) {
    constexpr double kShareOfShorterSide = 1.0 / 20;
    constexpr double kLeastComfortable = 14;
    return std::max(std::round(kShareOfShorterSide * std::min(size.width, size.height)), kLeastComfortable);
}

}  // namespace vida

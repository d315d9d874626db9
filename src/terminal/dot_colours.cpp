#include "terminal/dot_colours.h"

#include <cmath>
#include <glm/common.hpp>

namespace vida {
namespace {

/// A dot that has just changed is old after so many frames.
constexpr int kFullYouth = 6;
/// Of cells that have not been seen to change.
constexpr int kUnknownYouth = 4;

// Places on the theme's ramp. Thinly spread, a pale colour averages to grey, so far views keep to deeper
// ones.
constexpr glm::dvec2 kOldAndNewbornPlaces{0.58, 1};
constexpr glm::dvec2 kOldAndNewbornPlacesFromAfar{0.5, 0.78};
constexpr double kFreshTrailPlace = 0.25;
constexpr double kFreshTrailPlaceFromAfar = 0.1;
constexpr double kTrailShades = 4;

/// From afar, cells seem to cover a dot in so many steps. The least is enough to show a lone glider.
constexpr double kDensityShades = 16;
constexpr double kLeastShade = 5;

Light lightOfTint(Tint tint) {
    const glm::uvec3 roots = glm::uvec3(tint, tint >> kTintBits, tint >> 2 * kTintBits) & kFullTint;
    const Light root = Light(roots) / static_cast<float>(kFullTint);
    return root * root;
}

Colour trailColour(int framesLeft, const Look& look, double freshPlace) {
    if (framesLeft == 0 || !look.ages()) return look.theme.background();
    const double freshness = static_cast<double>(framesLeft) / look.trail;
    const double shade = std::round(kTrailShades * freshness * freshness);
    return look.theme.at(freshPlace * shade / kTrailShades);
}

}  // namespace

DotColours::Dot DotColours::gather(const Counts& counts, const Rect& bins) {
    Dot dot;
    for (Coord y = bins.top; y < bins.bottom; ++y) {
        const std::size_t first = counts.grid.indexOf({bins.left, y});
        const std::size_t end = first + static_cast<std::size_t>(bins.width());
        for (std::size_t index = first; index < end; ++index) {
            const std::uint32_t count = counts.onHost[index];
            dot.count += count;
            if (count != 0 && !counts.tintsOnHost.empty())
                dot.tint += static_cast<float>(count) * lightOfTint(counts.tintsOnHost[index]);
        }
    }
    if (dot.count != 0) dot.tint /= static_cast<float>(dot.count);
    return dot;
}

/// Only what differs from two frames before has changed, so a blinker grows old. Births and deaths mostly
/// cancel, so a count moves by about the root of their number.
void DotColours::age(Dot& dot, const Dot& last, const Look& look) {
    const double sinceLast = std::abs(dot.count - last.count);
    const double sinceTwo = std::abs(dot.count - last.earlierCount);
    const double change = std::min(sinceLast, sinceTwo) / std::sqrt(std::max(dot.count, 1.0));
    const auto newYouth = static_cast<int>(std::lround(kFullYouth * std::min(change, 1.0)));
    const int fading = look.trail == Look::kForever ? 0 : 1;
    dot.earlierCount = last.count;
    dot.youth = std::max(last.youth - 1, newYouth);
    dot.trail = sinceTwo != 0 ? look.trail : std::max(last.trail - fading, 0);
}

void DotColours::update(const Counts& counts, const Raster& raster, const Look& look, bool timePassed) {
    if (raster.cellsInDot() != raster_.cellsInDot()) forget();
    if (dots_.empty()) meter_.forget();
    const Rect remembered = dots_.empty() ? Rect() : area_;
    const Rect area = raster.dots();

    std::vector<Dot> dots;
    dots.reserve(area.size().area());
    for (Point place = area.corner(); place.y < area.bottom; ++place.y) {
        for (place.x = area.left; place.x < area.right; ++place.x) {
            Dot dot = gather(counts, raster.binsOf(Rect::at(place, 1, 1)) & counts.grid.bins);
            if (!remembered.contains(place)) {
                dot.earlierCount = dot.count;
                dot.youth = kUnknownYouth;
            } else if (const Dot& last = dots_[indexOf(place)]; timePassed) {
                age(dot, last, look);
            } else {
                dot = {dot.count, last.earlierCount, last.youth, last.trail, dot.tint};
            }
            dots.push_back(dot);
        }
    }
    dots_ = std::move(dots);
    raster_ = raster;
    area_ = area;
    board_ = raster.dotsOf(counts.topology.extent());
    sharePerCount_ = counts.grid.sharePerCount() / static_cast<double>(raster.binsInDot * raster.binsInDot);
    if (raster.isFar()) expose(counts, look);
}

/// A new exposure changes the whole screen, so it is left alone until it is well out.
void DotColours::expose(const Counts& counts, const Look& look) {
    constexpr double kToleratedStops = 0.5;
    meter_.read(Spots::of(counts), raster_.anchor, raster_.view());
    const double wanted = look.exposure.value_or(meter_.exposureFor(look.theme));
    if (look.exposure || std::abs(std::log2(wanted / exposure_)) > kToleratedStops) exposure_ = wanted;
}

Light DotColours::lightOfCells(const Dot& dot, const Look& look) const {
    if (!look.states.empty()) return dot.tint;
    if (!look.ages()) return toLight(look.theme.stops.back());
    const double youth = static_cast<double>(dot.youth) / kFullYouth;
    const glm::dvec2 places = raster_.isFar() ? kOldAndNewbornPlacesFromAfar : kOldAndNewbornPlaces;
    return toLight(look.theme.at(glm::mix(places[0], places[1], youth * youth)));
}

Colour DotColours::colourOf(const Dot& dot, const Look& look) const {
    if (dot.count == 0)
        return trailColour(dot.trail, look, raster_.isFar() ? kFreshTrailPlaceFromAfar : kFreshTrailPlace);
    const Light cells = lightOfCells(dot, look);
    if (!raster_.isFar()) return toColour(cells);

    // The shades are even to the eye, on a dark ground, as squares are.
    const double covered = ToneCurve::at(exposure_, raster_.zoom()).shownFor(dot.count * sharePerCount_);
    const double shade = std::round(glm::mix(kLeastShade, kDensityShades, std::sqrt(covered)));
    const double part = std::pow(shade / kDensityShades, look.theme.isLight() ? 1 : 2);
    return toColour(glm::mix(toLight(look.theme.background()), cells, static_cast<float>(part)));
}

PixelColours DotColours::paint(const Look& look) const {
    PixelColours picture{.size = raster_.pixels.size(), .showsDensity = raster_.isFar()};
    picture.colours.reserve(picture.size.area());
    for (Coord y = raster_.pixels.top; y < raster_.pixels.bottom; ++y) {
        for (Coord x = raster_.pixels.left; x < raster_.pixels.right; ++x) {
            const Point place{floorDiv(x, raster_.pixelsInDot), floorDiv(y, raster_.pixelsInDot)};
            std::optional<Colour>& colour = picture.colours.emplace_back();
            if (board_.contains(place)) colour = colourOf(dots_[indexOf(place)], look);
        }
    }
    return picture;
}

}  // namespace vida

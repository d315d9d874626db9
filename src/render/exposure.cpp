#include "render/exposure.h"

#include <cmath>
#include <glm/common.hpp>

namespace vida {
namespace {

/// With this the curve is a straight line, as far as bytes can tell.
constexpr double kLeastRange = 0.01;

/// Empty spots do not count, so a pattern is exposed the same however much room is around it. Those at the
/// edges count little, so what comes into view changes the exposure gradually.
std::optional<double> meanLogDensity(const Spots& spots, Point anchor, const View& view) {
    const double side = std::ldexp(view.zoom, spots.grid.level);
    const glm::dvec2 middle = glm::dvec2(view.size.width, view.size.height) / 2.0;
    const Rect inView = view.cells().moved(-anchor).coarsened(spots.grid.level) & spots.grid.bins;
    const glm::dvec2 first = view.pixelOf(BinGrid{spots.grid.level, inView}.cells().corner() + anchor);

    double sum = 0;
    double weights = 0;
    for (int y = 0; y < inView.size().height; ++y) {
        const float* row = &spots.densities[spots.grid.indexOf(inView.corner() + Point{0, y})];
        for (int x = 0; x < inView.size().width; ++x) {
            if (row[x] == 0) continue;
            const glm::dvec2 offCentre =
                (first + side * inPicture({x + 0.5, y + 0.5}, view.shape) - middle) / (middle + side / 2);
            const glm::dvec2 nearness = glm::max(1.0 - offCentre * offCentre, 0.0);
            const double weight = nearness.x * nearness.y;
            sum += weight * std::log2(row[x]);
            weights += weight;
        }
    }
    return weights > 0 ? std::optional(sum / weights) : std::nullopt;
}

}  // namespace

double farnessAt(double zoom) {
    constexpr double kHalvingsToFar = 3;
    return std::clamp(-std::log2(zoom) / kHalvingsToFar, 0.0, 1.0);
}

ToneCurve ToneCurve::at(double exposure, double zoom) {
    const double wanted = std::max(std::pow(exposure, farnessAt(zoom)) - 1, kLeastRange);
    const double range = std::min(wanted, kWidestRange);
    return {wanted / range, range};
}

double ToneCurve::shownFor(double share) const {
    return std::log1p(range * std::min(gain * share, 1.0)) / std::log1p(range);
}

double ToneCurve::shareFor(double shown) const {
    return std::expm1(shown * std::log1p(range)) / (range * gain);
}

void AutoExposure::read(const Spots& spots, Point anchor, const View& view) {
    readings_.resize(kReadings + 1, meanLogDensity(spots, anchor, view));
    readings_.pop_front();
}

double AutoExposure::exposureFor(const Theme& theme) const {
    // It makes up for only a part of a change in density, so that a thinner soup is still a darker one. A
    // flat theme has no dim colour for ash, so it needs less.
    const double compensation = theme.ages() ? 0.9 : 0.6;

    double sum = 0;
    int count = 0;
    for (const std::optional<double>& reading : readings_) {
        sum += reading.value_or(0);
        count += reading ? 1 : 0;
    }
    return count == 0 ? 1 : std::exp2(-compensation * sum / count);
}

}  // namespace vida

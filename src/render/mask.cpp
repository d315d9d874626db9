#include "render/mask.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/vector_int2_sized.hpp>
#include <glm/geometric.hpp>
#include <iterator>

namespace vida {
namespace {

/// A row of pixels is filled along so many lines, on each of which the coverage is exact.
constexpr int kLinesPerRow = 32;

struct MaskEdge {
    glm::dvec2 top;
    glm::dvec2 bottom;
    int turn = 0;  ///< 1 if it runs down, and -1 if up
};

struct Crossing {
    double x = 0;
    int turn = 0;
};

std::vector<MaskEdge> edgesOf(std::span<const Contour> contours) {
    std::vector<MaskEdge> edges;
    for (const Contour& contour : contours) {
        for (std::size_t i = 0; i < contour.size(); ++i) {
            const glm::dvec2 from = contour[i];
            const glm::dvec2 to = contour[(i + 1) % contour.size()];
            if (from.y < to.y) edges.push_back({from, to, 1});
            if (from.y > to.y) edges.push_back({to, from, -1});
        }
    }
    return edges;
}

/// From left to right.
void findCrossings(std::span<const MaskEdge> edges, double y, std::vector<Crossing>& crossings) {
    crossings.clear();
    for (const auto& [top, bottom, turn] : edges) {
        if (top.y <= y && y < bottom.y)
            crossings.push_back({glm::mix(top.x, bottom.x, (y - top.y) / (bottom.y - top.y)), turn});
    }
    std::ranges::sort(crossings, {}, &Crossing::x);
}

/// `steps` holds the difference between each pixel's coverage and that of the one before, and has two to
/// spare.
void addStep(std::span<double> steps, double x, double height) {
    const double place = std::clamp(x, 0.0, static_cast<double>(steps.size() - 2));
    const auto pixel = static_cast<std::size_t>(place);
    const double within = place - static_cast<double>(pixel);
    steps[pixel] += height * (1 - within);
    steps[pixel + 1] += height * within;
}

Rect pixelsAround(glm::dvec2 least, glm::dvec2 most, double reach) {
    const glm::i64vec2 first(glm::floor(least - reach));
    const glm::i64vec2 last(glm::floor(most + reach));
    return {first.x, first.y, last.x + 1, last.y + 1};
}

}  // namespace

Mask::Mask(const Rect& area, const Limits& limits)
    : area_(area), limits_(limits), coverage_(area.size().area()) {
    countWork(coverage_.size());
}

Rect Mask::areaOf(std::span<const Contour> contours, double reach) {
    Rect area;
    for (const Contour& contour : contours) {
        for (const glm::dvec2 point : contour) area = area | pixelsAround(point, point, reach + 1);
    }
    return area;
}

void Mask::countWork(std::size_t steps) {
    constexpr std::size_t kStepsPerPoll = 1 << 21;
    work_ += steps;
    if (work_ < kStepsPerPoll) return;
    work_ = 0;
    limits_.poll();
}

void Mask::cover(Coord x, Coord y, double share) {
    std::uint8_t& covered = coverage_[(y - area_.top) * area_.width() + (x - area_.left)];
    covered = std::max(covered, static_cast<std::uint8_t>(std::lround(kFull * std::clamp(share, 0.0, 1.0))));
}

void Mask::fill(std::span<const Contour> contours) {
    const Rect shown = areaOf(contours, 0) & area_;
    const std::vector<MaskEdge> edges = edgesOf(contours);
    std::vector<MaskEdge> inRow;
    std::vector<Crossing> crossings;
    std::vector<double> steps;
    for (Coord y = shown.top; y < shown.bottom; ++y) {
        const auto top = static_cast<double>(y);
        inRow.clear();
        std::ranges::copy_if(edges, std::back_inserter(inRow), [&](const MaskEdge& edge) {
            return edge.top.y < top + 1 && edge.bottom.y > top;
        });
        steps.assign(shown.width() + 2, 0);
        for (int line = 0; line < kLinesPerRow; ++line) {
            findCrossings(inRow, top + (line + 0.5) / kLinesPerRow, crossings);
            int winding = 0;
            for (const auto& [x, turn] : crossings) {
                const double fromLeft = x - static_cast<double>(shown.left);
                if (winding == 0) addStep(steps, fromLeft, 1.0 / kLinesPerRow);
                winding += turn;
                if (winding == 0) addStep(steps, fromLeft, -1.0 / kLinesPerRow);
            }
        }
        double share = 0;
        for (Coord x = shown.left; x < shown.right; ++x) {
            share += steps[x - shown.left];
            cover(x, y, share);
        }
        countWork(edges.size() + kLinesPerRow * inRow.size() + steps.size());
    }
}

void Mask::stroke(const Contour& contour, double reach) {
    for (std::size_t i = 1; i < contour.size(); ++i) strokeSegment(contour[i - 1], contour[i], reach);
}

void Mask::strokeSegment(glm::dvec2 from, glm::dvec2 to, double reach) {
    constexpr double kHalfPixel = 0.5;
    // A line under a pixel wide is drawn as a fainter one of that width.
    const double strength = std::min(reach / kHalfPixel, 1.0);
    const double outer = std::max(reach, kHalfPixel) + kHalfPixel;
    const glm::dvec2 way = to - from;
    const double squaredLength = glm::dot(way, way);
    const Rect shown = pixelsAround(glm::min(from, to), glm::max(from, to), outer) & area_;
    for (Coord y = shown.top; y < shown.bottom; ++y) {
        // Only the part of the segment that is near this row can reach it.
        const double middle = static_cast<double>(y) + kHalfPixel;
        const auto pointAt = [&](double height, double ifLevel) {
            return from + way * (way.y == 0 ? ifLevel : std::clamp((height - from.y) / way.y, 0.0, 1.0));
        };
        const glm::dvec2 above = pointAt(middle - outer, 0);
        const glm::dvec2 below = pointAt(middle + outer, 1);
        const Rect near = pixelsAround(glm::min(above, below), glm::max(above, below), outer) & shown;
        for (Coord x = near.left; x < near.right; ++x) {
            const glm::dvec2 offset = glm::dvec2(static_cast<std::int64_t>(x) + kHalfPixel, middle) - from;
            const double along =
                squaredLength == 0 ? 0 : std::clamp(glm::dot(offset, way) / squaredLength, 0.0, 1.0);
            cover(x, y, strength * std::min(outer - glm::length(offset - along * way), 1.0));
        }
        countWork(near.width());
    }
}

}  // namespace vida

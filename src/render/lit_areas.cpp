#include "render/lit_areas.h"

#include <glm/common.hpp>

namespace vida {
namespace {

/// The picture is lit in squares of this side.
constexpr int kAreaPixels = 16;

/// How far the filter spreads a bin's light, and a change of level its trail.
constexpr double kSpreadPixels = 4;

}  // namespace

void LitAreas::add(const Spots& spots, Point anchor, std::int64_t frames) {
    const Rect& all = spots.grid.bins;
    auto density = spots.densities.begin();
    for (Coord y = all.top; y < all.bottom; ++y) {
        for (Coord x = all.left; x < all.right; ++x, ++density) {
            if (*density == 0) continue;
            const Rect cells = BinGrid{spots.grid.level, Rect::at({x, y}, 1, 1)}.cells().moved(anchor);
            areas_[{cells.corner(), {cells.right, cells.bottom}}] = frames;
        }
    }
}

void LitAreas::age(const Rect& kept, bool timePassed) {
    for (auto area = areas_.begin(); area != areas_.end();) {
        const auto [first, last] = area->first;
        if (timePassed) --area->second;
        const bool isKept = area->second >= 0 && kept.overlaps({first.x, first.y, last.x, last.y});
        area = isKept ? std::next(area) : areas_.erase(area);
    }
}

std::vector<Rect> LitAreas::pixelsIn(const View& view) const {
    const glm::ivec2 squares(ceilDiv(view.size.width, kAreaPixels), ceilDiv(view.size.height, kAreaPixels));
    std::vector<std::vector<bool>> lit(squares.y, std::vector<bool>(squares.x + 1));
    const auto squareOf = [&](Point cell, double spread) {
        return glm::ivec2(glm::clamp((view.pixelOf(cell) + spread) / double{kAreaPixels}, glm::dvec2(0),
                                     glm::dvec2(squares - 1)));
    };
    for (const auto& [corners, frames] : areas_) {
        const glm::ivec2 first = squareOf(corners.first, -kSpreadPixels);
        const glm::ivec2 last = squareOf(corners.second, kSpreadPixels);
        for (int y = first.y; y <= last.y; ++y)
            std::fill(lit[y].begin() + first.x, lit[y].begin() + last.x + 1, true);
    }
    std::vector<Rect> runs;
    for (Coord y = 0; y < squares.y; ++y) {
        for (Coord x = 0, start = 0; x <= squares.x; ++x) {
            if (lit[y][x]) continue;
            if (x > start)
                runs.push_back(
                    {start * kAreaPixels, y * kAreaPixels, x * kAreaPixels, (y + 1) * kAreaPixels});
            start = x + 1;
        }
    }
    return runs;
}

}  // namespace vida

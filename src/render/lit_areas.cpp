#include "render/lit_areas.h"

#include <bit>
#include <functional>
#include <glm/common.hpp>

#include "render/squares.h"

namespace vida {
namespace {

/// How far the filter spreads a bin's light, and a change of level its trail.
constexpr double kSpreadPixels = 4;

}  // namespace

void LitAreas::add(const BinGrid& grid, std::span<const std::uint32_t> counts, Point anchor,
                   std::int64_t frames) {
    // An area is Squares::kSide bins across while bins are as large as pixels. Where cells are larger there
    // are fewer bins, and an area takes fewer, so that there are still some 64 areas across.
    constexpr int kAreasAcrossLevel = 6;
    const int binsAcrossLevel = static_cast<int>(std::bit_width(counts.size())) / 2;
    const int level = std::clamp(binsAcrossLevel - kAreasAcrossLevel, 0, Squares::kLevel);
    const Rect areas = grid.bins.coarsened(level);
    const auto width = static_cast<std::size_t>(grid.bins.width());
    std::vector<std::uint32_t> columns(width);
    for (Coord y = areas.top; y < areas.bottom; ++y) {
        const auto binsOf = [&](Coord x) {
            return Rect{x << level, y << level, (x + 1) << level, (y + 1) << level};
        };
        const Rect rows = binsOf(areas.left) & grid.bins;
        std::ranges::fill(columns, 0);
        for (Coord row = rows.top; row < rows.bottom; ++row) {
            const std::uint32_t* line = &counts[grid.indexOf({grid.bins.left, row})];
            for (std::size_t i = 0; i < width; ++i) columns[i] |= line[i];
        }
        for (Coord x = areas.left; x < areas.right; ++x) {
            const Rect part = (binsOf(x) & grid.bins).moved(-grid.bins.corner());
            if (std::all_of(columns.data() + part.left, columns.data() + part.right, std::logical_not()))
                continue;
            const Rect cells = BinGrid{grid.level, binsOf(x)}.cells().moved(anchor);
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
    const glm::dvec2 size(view.size.width, view.size.height);
    const auto inView = [&](glm::dvec2 pixel) { return glm::ivec2(glm::clamp(pixel, glm::dvec2(0), size)); };
    Squares lit(view.size);
    for (const auto& [corners, frames] : areas_) {
        const PixelBox box =
            view.boxAround({corners.first.x, corners.first.y, corners.second.x, corners.second.y});
        const glm::ivec2 first = inView(box.first - kSpreadPixels);
        const glm::ivec2 end = inView(box.end + kSpreadPixels);
        lit.addTouching({first.x, first.y, end.x, end.y});
    }
    return lit.runs();
}

}  // namespace vida

#include "search/tile_grid.h"

#include <algorithm>
#include <string_view>

namespace vida {
namespace {

std::ptrdiff_t wordIndexOf(unsigned x, unsigned y) {
    return y % TileGrid::kPlanes * TileGrid::kWordsOfPlane +
           x / TileGrid::kTileSide * TileGrid::kWordsOfColumn + y / TileGrid::kPlanes;
}

std::ptrdiff_t firstWordOf(TileGrid::Tile tile, int plane) {
    return plane * TileGrid::kWordsOfPlane + tile * TileGrid::kWordsOfTile;
}

}  // namespace

std::size_t SmallPatternHash::operator()(const SmallPattern& shape) const {
    const std::string_view bytes(reinterpret_cast<const char*>(shape.data()),
                                 shape.size() * sizeof(shape[0]));
    return std::hash<std::string_view>()(bytes);
}

Pattern patternOf(const SmallPattern& shape) {
    Pattern cells;
    for (std::size_t y = 0; y < shape.size(); ++y) cells.addWord({0, y}, shape[y]);
    return cells;
}

int populationOf(const SmallPattern& shape) {
    int population = 0;
    for (const std::uint64_t row : shape) population += std::popcount(row);
    return population;
}

Rect boundsOf(const SmallPattern& shape) {
    std::uint64_t columns = 0;
    for (const std::uint64_t row : shape) columns |= row;
    return {0, 0, std::bit_width(columns), shape.size()};
}

Rect TileGrid::rectOf(Tile tile) {
    const int left = tile / kTilesAcross * kTileSide;
    const int top = tile % kTilesAcross * kTileSide;
    return Rect::at({left, top}, kTileSide, kTileSide);
}

TileGrid::TileCells TileGrid::cellsOf(Tile tile) const {
    TileCells cells{};
    for (int plane = 0; plane < kPlanes; ++plane)
        std::copy_n(&words_[firstWordOf(tile, plane)], kWordsOfTile, &cells[plane * kWordsOfTile]);
    return cells;
}

int TileGrid::populationOf(Tile tile) const {
    int population = 0;
    for (const std::uint32_t word : cellsOf(tile)) population += word != 0 ? std::popcount(word) : 0;
    return population;
}

std::optional<Point> TileGrid::anyCellOf(Tile tile) const {
    for (int plane = 0; plane < kPlanes; ++plane) {
        for (int i = 0; i < kWordsOfTile; ++i) {
            const std::uint32_t word = words_[firstWordOf(tile, plane) + i];
            if (word == 0) continue;
            const int x = std::countr_zero(word) - kMargin;
            const int y = i * kPlanes + plane;
            return rectOf(tile).corner() + Point{x, y};
        }
    }
    return std::nullopt;
}

void TileGrid::clear(Tile tile) {
    for (int plane = 0; plane < kPlanes; ++plane)
        std::fill_n(&words_[firstWordOf(tile, plane)], kWordsOfTile, 0);
}

std::uint64_t TileGrid::rowAt(int x, int y) const {
    const std::uint32_t* first = &words_[wordIndexOf(x, y)];
    const auto cellsIn = [&](int column) { return std::uint64_t{first[column * kWordsOfColumn] >> kMargin}; };
    const std::uint64_t near = cellsIn(0) | cellsIn(1) << kTileSide;
    const std::uint64_t far = cellsIn(2) | cellsIn(3) << kTileSide;
    const unsigned skipped = static_cast<unsigned>(x) % kTileSide;
    return near >> skipped | far << (2 * kTileSide - skipped);
}

std::optional<Rect> TileGrid::clusterAround(Point cell, int gap, int longest) const {
    Rect box = Rect::at(cell, 1, 1);
    for (;;) {
        const Rect seen = box.grown(gap);
        const auto left = static_cast<int>(seen.left);
        const auto end = static_cast<int>(seen.bottom);
        const std::uint64_t inSight = bitRange(0, seen.width());
        std::uint64_t columns = 0;
        int top = end;
        int bottom = 0;
        for (auto y = static_cast<int>(seen.top); y < end; ++y) {
            const std::uint64_t row = rowAt(left, y) & inSight;
            columns |= row;
            top = std::min(top, row != 0 ? y : end);
            bottom = row != 0 ? y + 1 : bottom;
        }
        const Rect found{seen.left + std::countr_zero(columns), top, seen.left + std::bit_width(columns),
                         bottom};
        if (found == box) return box;
        if (std::max(found.width(), found.height()) > longest) return std::nullopt;
        box = found;
    }
}

void TileGrid::read(const Rect& box, SmallPattern& shape) const {
    const std::uint64_t inside = bitRange(0, box.width());
    auto y = static_cast<int>(box.top);
    shape.resize(static_cast<std::size_t>(box.height()));
    for (std::uint64_t& row : shape) row = rowAt(static_cast<int>(box.left), y++) & inside;
}

void TileGrid::toggle(Point corner, const SmallPattern& shape) {
    const auto x = static_cast<unsigned>(corner.x);
    auto y = static_cast<unsigned>(corner.y);
    for (const std::uint64_t row : shape) {
        std::uint32_t* word = &words_[wordIndexOf(x, y++)];
        for (auto cells = __uint128_t{row} << x % kTileSide; cells != 0; cells >>= kTileSide) {
            *word ^= static_cast<std::uint32_t>(cells) << kMargin & kCellBits;
            word += kWordsOfColumn;
        }
    }
}

}  // namespace vida

#include "search/soup_board.h"

#include <algorithm>
#include <utility>

namespace vida {

void SoupBoard::clear() {
    const auto clearTile = [&](Tile tile) {
        current_.clear(tile);
        next_.clear(tile);
        populations_[tile] = 0;
        isOccupied_[tile] = false;
    };
    std::ranges::for_each(occupied_, clearTile);
    std::ranges::for_each(takeAwakeTiles(), clearTile);
    occupied_.clear();
    changedCount_ = 0;
    population_ = 0;
    hasOverflowed_ = false;
}

inline void SoupBoard::wakeAround(Tile tile, unsigned disturbed) {
    const int west = tile / TileGrid::kTilesAcross - 1;
    const int north = tile % TileGrid::kTilesAcross - 1;
    std::uint64_t columns = 0;
    for (int i = 0; i < 3; ++i) {
        const std::uint64_t rows = disturbed >> 3 * i & 07;
        awakeRows_[west + i] |= rows << north;
        columns |= rows != 0 ? 1U << i : 0;
    }
    awakeColumns_ |= columns << west;
}

inline void SoupBoard::setPopulation(Tile tile, int population) {
    population_ += population - populations_[tile];
    populations_[tile] = static_cast<std::uint16_t>(population);
    const int unnoticed = isOccupied_[tile] ? 0 : population;
    if (unnoticed == 0) return;
    isOccupied_[tile] = true;
    occupied_.push_back(tile);
    hasOverflowed_ |= !kRoom.contains(TileGrid::rectOf(tile).corner());
}

void SoupBoard::toggle(Point corner, const SmallPattern& shape) {
    const Rect box = boundsOf(shape).moved(corner);
    if (box.empty()) return;
    if (!kRoom.contains(box)) {
        hasOverflowed_ = true;
        return;
    }
    current_.toggle(corner, shape);
    const Rect near = box.grown(TileGrid::kMargin);
    const auto placeOf = [](Coord cell) { return static_cast<int>(cell) / TileGrid::kTileSide; };
    for (int column = placeOf(near.left); column <= placeOf(near.right - 1); ++column) {
        for (int row = placeOf(near.top); row <= placeOf(near.bottom - 1); ++row) {
            const Tile tile = TileGrid::tileAt(column, row);
            wakeAround(tile, TileReport::kItself);
            setPopulation(tile, current_.populationOf(tile));
        }
    }
}

std::span<const SoupBoard::Tile> SoupBoard::takeAwakeTiles() {
    std::size_t count = 0;
    for (std::uint64_t columns = std::exchange(awakeColumns_, 0); columns != 0; columns &= columns - 1) {
        const int column = std::countr_zero(columns);
        for (std::uint64_t rows = std::exchange(awakeRows_[column], 0); rows != 0; rows &= rows - 1)
            stepped_[count++] = TileGrid::tileAt(column, std::countr_zero(rows));
    }
    return std::span(stepped_).first(count);
}

void SoupBoard::step() {
    run(takeAwakeTiles(), nullptr);
}

void SoupBoard::run(std::span<const Tile> tiles, TileGrid* envelope) {
    runPass({rule_, current_, next_, envelope}, tiles, reports_.data());
    std::swap(current_, next_);

    std::size_t changedCount = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const Tile tile = tiles[i];
        const auto [population, disturbed] = reports_[i];
        changed_[changedCount] = tile;
        changedCount += disturbed != 0 ? 1 : 0;
        wakeAround(tile, disturbed);
        setPopulation(tile, population);
    }
    changedCount_ = changedCount;
}

std::vector<SoupBoard::Tile> SoupBoard::trace(std::int64_t passes, TileGrid& envelope) {
    // An oscillator that sleeps may reach into an empty tile in the middle of a pass.
    constexpr unsigned kAllAround = 0777;
    for (const Tile tile : occupied_) wakeAround(tile, populations_[tile] != 0 ? kAllAround : 0);
    std::vector<Tile> written;
    for (std::int64_t done = 0; done < passes; ++done) {
        const std::span<const Tile> tiles = takeAwakeTiles();
        written.insert(written.end(), tiles.begin(), tiles.end());
        run(tiles, &envelope);
    }
    return written;
}

void SoupBoard::forgetEmptyTiles() {
    for (const Tile tile : occupied_) isOccupied_[tile] = populations_[tile] != 0;
    std::erase_if(occupied_, [&](Tile tile) { return !isOccupied_[tile]; });
}

}  // namespace vida

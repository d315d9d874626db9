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
        isAwake_[tile] = 0;
    };
    std::ranges::for_each(occupied_, clearTile);
    std::ranges::for_each(std::span(awake_).first(awakeCount_), clearTile);
    occupied_.clear();
    awakeCount_ = 0;
    changedCount_ = 0;
    population_ = 0;
    hasOverflowed_ = false;
}

inline void SoupBoard::wakeAround(Tile tile, unsigned disturbed) {
    std::size_t count = awakeCount_;
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i) {
        const auto near = static_cast<Tile>(tile + (i / 3 - 1) * TileGrid::kTilesAcross + i % 3 - 1);
        const unsigned wakes = disturbed >> i & 1;
        awake_[count] = near;
        count += wakes & ~unsigned{isAwake_[near]};
        isAwake_[near] |= wakes;
    }
    awakeCount_ = count;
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

void SoupBoard::toggle(Point corner, const Shape& shape) {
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

void SoupBoard::runAwakeTiles(TileGrid* envelope) {
    const std::size_t count = std::exchange(awakeCount_, 0);
    for (std::size_t i = 0; i < count; ++i) {
        stepping_[i] = awake_[i];
        isAwake_[awake_[i]] = 0;
    }
    runPass({rule_, current_, next_, envelope}, std::span(stepping_).first(count), reports_.data());
    std::swap(current_, next_);

    std::size_t changedCount = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Tile tile = stepping_[i];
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
        written.insert(written.end(), awake_.begin(), awake_.begin() + awakeCount_);
        runAwakeTiles(&envelope);
    }
    return written;
}

void SoupBoard::forgetEmptyTiles() {
    for (const Tile tile : occupied_) isOccupied_[tile] = populations_[tile] != 0;
    std::erase_if(occupied_, [&](Tile tile) { return !isOccupied_[tile]; });
}

}  // namespace vida

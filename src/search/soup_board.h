#pragma once

#include <span>

#include "search/tile_kernel.h"

namespace vida {

/// The middle of the plane, for one small pattern after another under a Life-like rule. It is an engine cut
/// down to what a search needs: a fixed grid, a fixed depth, and nothing to allocate. A tile sleeps unless
/// the last pass changed something within its margin, so ash of period 1, 2 or 4 costs nothing.
class SoupBoard {
public:
    using Tile = TileGrid::Tile;

    static constexpr Point kMiddle{TileGrid::kSide / 2, TileGrid::kSide / 2};
    /// Where cells may be.
    static constexpr Rect kRoom =
        Rect{0, 0, TileGrid::kSide, TileGrid::kSide}.grown(-2 * Coord{TileGrid::kTileSide});

    /// It must be made for tilePassLayout(), and outlive the board.
    explicit SoupBoard(const CpuRule& rule) : rule_(rule) {}

    void clear();

    /// As TileGrid::toggle(). If the shape does not fit the room, the board has overflowed.
    void toggle(Point corner, const SmallPattern& shape);

    /// Runs one pass, from an even generation.
    void step();

    /// Runs so many passes, and adds the cells of all their generations to `envelope`. Gives the tiles that
    /// this may have written, some of them more than once.
    [[nodiscard]] std::vector<Tile> trace(std::int64_t passes, TileGrid& envelope);

    /// Cells have left the room. It must be cleared before it steps again.
    [[nodiscard]] bool hasOverflowed() const { return hasOverflowed_; }
    [[nodiscard]] bool isAsleep() const { return awakeColumns_ == 0; }

    [[nodiscard]] const TileGrid& cells() const { return current_; }
    /// Once they are changed, the board must be cleared before it steps again.
    [[nodiscard]] TileGrid& cellsToErase() { return current_; }
    [[nodiscard]] int population() const { return population_; }
    [[nodiscard]] int populationOf(Tile tile) const { return populations_[tile]; }

    /// The tiles that the last pass changed.
    [[nodiscard]] std::span<const Tile> changed() const { return std::span(changed_).first(changedCount_); }

    /// The tiles that have had cells since forgetEmptyTiles(), in the order in which they gained them.
    [[nodiscard]] std::span<const Tile> occupied() const { return occupied_; }
    void forgetEmptyTiles();

private:
    template <typename Value>
    using ForEachTile = std::array<Value, TileGrid::kTiles>;

    /// They are no longer awake.
    [[nodiscard]] std::span<const Tile> takeAwakeTiles();
    void run(std::span<const Tile> tiles, TileGrid* envelope);
    /// `disturbed` is as in a TileReport.
    void wakeAround(Tile tile, unsigned disturbed);
    void setPopulation(Tile tile, int population);

    const CpuRule& rule_;
    TileGrid current_;
    TileGrid next_;  ///< the same, in a tile that sleeps
    int population_ = 0;
    bool hasOverflowed_ = false;

    ForEachTile<std::uint16_t> populations_{};
    ForEachTile<bool> isOccupied_{};
    std::vector<Tile> occupied_;

    std::array<std::uint64_t, TileGrid::kTilesAcross> awakeRows_{};  ///< in each column
    std::uint64_t awakeColumns_ = 0;

    // Of the last pass
    ForEachTile<Tile> stepped_{};
    ForEachTile<Tile> changed_{};
    std::size_t changedCount_ = 0;
    ForEachTile<TileReport> reports_{};
};

}  // namespace vida

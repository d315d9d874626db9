#pragma once

#include <array>

#include "core/topology.h"
#include "engine/access.h"
#include "engine/tile_set.h"

namespace vida {

/// Which tiles of a bounded board are awake, and which may hold live cells. Positions are measured from the
/// anchor.
///
/// Tiles sleep as in a TilePool: a pass overwrites the cells of two passes ago, and where it finds them no
/// different, nor in the eight tiles around, the next pass would write what is already there. Tiles wake
/// and sleep between rounds. A round is passes of one depth, for no more generations than a tile's side.
class SleepMap {
public:
    /// What it takes for each tile.
    static constexpr double kBytesPerTile = 5.0 / 8;

    /// Tile sides are powers of two. At first both copies of the board are empty.
    SleepMap(const Topology& board, Extent tileSize);

    /// The tiles that overlap some cells, and the cells of some tiles.
    [[nodiscard]] Rect tilesOver(const Rect& cells) const;
    [[nodiscard]] Rect cellsOf(const Rect& tiles) const;
    [[nodiscard]] Rect allTiles() const { return {0, 0, awake_.columns(), awake_.rows()}; }

    /// All other tiles of the current generation are empty.
    [[nodiscard]] const TileSet& live() const { return live_[front_]; }
    /// Adds those that may have cells in either copy.
    void addTilesWithCells(TileSet& tiles) const;
    /// Those of the round under way, or of the last.
    [[nodiscard]] const TileSet& awake() const { return awake_; }

    /// Call it between rounds, for cells of the current generation that are about to change.
    void noteEdit(const Rect& cells, Access access);
    /// Makes every tile with cells step again, for a change of rule table.
    void wakeAll();

    /// The tiles to step. Stepping others too does no harm.
    const TileSet& beginRound(int depth);

    /// Tells of the tiles (x + i, y), in bit i: whether the round's last pass overwrote other cells than it
    /// wrote, and whether it or the pass before it in the round wrote live ones. Several threads may report
    /// at once. An awake tile with no report is unchanged and empty.
    void report(std::int64_t x, std::int64_t y, std::uint64_t changed, std::uint64_t live) {
        changed_.addBits(x, y, changed);
        live_[1 - front_].addBits(x, y, live);
    }

    void endRound(int passes);
    /// Drops a round of one pass that did not finish.
    void abandonRound();

private:
    void wakeAcrossPlainEdges();
    void wakeAcrossOtherEdges();
    /// The columns or rows from these on are within a tile's side of the right or bottom edge.
    [[nodiscard]] Point farRim() const;

    Topology board_;
    Extent tileSize_;
    std::array<TileSet, 2> live_;  ///< in each copy
    int front_ = 0;                ///< the copy that holds the current generation
    TileSet changed_;
    /// Where the current generation is not what a pass of this depth makes of the other copy. There a
    /// comparison proves nothing until two passes have run.
    TileSet unproved_;
    TileSet awake_;
    int depth_ = 0;
};

}  // namespace vida

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/pattern.h"

namespace vida {

/// Some cells, row by row from the corner of their bounds. Cell x is bit x.
using SmallPattern = std::vector<std::uint64_t>;

struct SmallPatternHash {
    std::size_t operator()(const SmallPattern& shape) const;
};

[[nodiscard]] Pattern patternOf(const SmallPattern& shape);
[[nodiscard]] int populationOf(const SmallPattern& shape);
[[nodiscard]] Rect boundsOf(const SmallPattern& shape);

/// One generation of a small board, from (0, 0), in tiles of 24×24 cells.
///
/// A tile and a margin of four cells are 32 words of 32 bits, so a word holds a tile's row in its middle 24
/// bits. The rows are dealt in turn to four planes, and a plane runs down one column of tiles after another.
/// A tile and its margins are therefore eight words in a row of each plane, which is one vector.
class TileGrid {
public:
    /// Tiles are numbered down each column in turn.
    using Tile = std::uint16_t;

    static constexpr int kMargin = 4;
    static constexpr int kTileSide = 24;
    static constexpr int kTilesAcross = 64;
    static constexpr int kTiles = kTilesAcross * kTilesAcross;
    static constexpr int kSide = kTilesAcross * kTileSide;

    static constexpr int kPlanes = 4;
    static constexpr std::ptrdiff_t kWordsOfTile = kTileSide / kPlanes;  ///< in each plane
    static constexpr std::ptrdiff_t kWordsOfColumn = kTilesAcross * kWordsOfTile;
    /// A read may pass the last column. The odd part keeps the planes in different sets of the cache.
    static constexpr std::ptrdiff_t kWordsOfPlane = (kTilesAcross + 2) * kWordsOfColumn + 80;
    static constexpr std::uint32_t kCellBits = ((1U << kTileSide) - 1) << kMargin;

    using TileCells = std::array<std::uint32_t, kTileSide>;

    [[nodiscard]] static Tile tileAt(int column, int row) {
        return static_cast<Tile>(column * kTilesAcross + row);
    }
    [[nodiscard]] static Rect rectOf(Tile tile);

    [[nodiscard]] std::uint32_t* words() { return words_.data(); }
    [[nodiscard]] const std::uint32_t* words() const { return words_.data(); }

    /// Its words in each plane in turn.
    [[nodiscard]] TileCells cellsOf(Tile tile) const;
    [[nodiscard]] int populationOf(Tile tile) const;
    [[nodiscard]] std::optional<Point> anyCellOf(Tile tile) const;
    void clear(Tile tile);

    // Cells that are given to these must be at least two tiles from the edges.

    /// The least box that holds `cell` and has no other cell within `gap` of it, which is at most a tile's
    /// side. Nothing if it has a side longer than `longest`, which leaves room in a word for both gaps.
    [[nodiscard]] std::optional<Rect> clusterAround(Point cell, int gap, int longest) const;

    /// The box may have empty borders, and so then has the shape.
    void read(const Rect& box, SmallPattern& shape) const;
    /// Draws the shape where there is nothing, or erases it where it is.
    void toggle(Point corner, const SmallPattern& shape);

private:
    /// The 64 cells from (x, y) to the right.
    [[nodiscard]] std::uint64_t rowAt(int x, int y) const;

    std::vector<std::uint32_t> words_ = std::vector<std::uint32_t>(kPlanes * kWordsOfPlane);
};

}  // namespace vida

#pragma once

#include <span>
#include <vector>

#include "engine/tile_set.h"

namespace vida {

/// Packs a pass's tiles into swaths. A piece needs a margin above and below, and takes one more column of
/// tiles for those at its sides. So tall and wide pieces are best, even with a few tiles in them that could
/// have slept, and what is left over goes into ever lower swaths.
class SwathPlan {
public:
    /// Tiles from (x, y), as many rows of them as its swath has. They may reach below the board.
    struct Piece {
        std::int32_t x;
        std::int32_t y;
        std::int32_t columns;
    };

    /// For swaths that are `columns` tiles wide, of tiles that are `tileRows` cells high, in sets of the size
    /// of `like`.
    SwathPlan(const TileSet& like, int columns, int tileRows)
        : columns_(columns), tileRows_(tileRows), left_(like.columns(), like.rows()) {}

    /// Covers `tiles` with pieces that do not overlap, in enough swaths for the threads if it can. Tall
    /// swaths come first, so threads that take them in order end at about the same time.
    void cover(const TileSet& tiles, int depth, int threads);

    [[nodiscard]] std::size_t size() const { return swaths_.size(); }
    [[nodiscard]] int rowsOf(std::size_t swath) const { return swaths_[swath].rows; }
    [[nodiscard]] std::span<const Piece> piecesOf(std::size_t swath) const;
    /// In all the swaths.
    [[nodiscard]] double tileRows() const;

private:
    struct Entry {
        std::size_t firstPiece;
        int rows;  ///< of tiles
    };

    /// Fills up to `most` swaths of that many rows with the columns in which at least `least` tiles are left.
    void fillSwaths(int rows, int least, std::size_t most);
    [[nodiscard]] std::span<const std::uint64_t> fullColumns(std::int64_t top, int rows, int least);
    void addRun(std::int64_t y, std::int64_t first, std::int64_t end, int rows);

    int columns_;
    int tileRows_;
    TileSet left_;  ///< not yet covered
    std::vector<Piece> pieces_;
    std::vector<Entry> swaths_;
    int room_ = 0;  ///< columns, in the last swath
    std::vector<std::uint64_t> fullColumns_;
};

}  // namespace vida

#include "simulation/aligned_bands.h"

#include <map>

// Here a rectangle is measured in blocks, of 64 cells a side, until it is handed to the visitor.
namespace vida {
namespace {

/// Rows of blocks are joined until a piece has this many.
constexpr std::size_t kBlocksInPiece = 1 << 12;
/// A row with more is cut up. That makes it slow to read as text, a row of cells at a time.
constexpr std::size_t kMostBlocksInRow = 1 << 15;

Rect blocksOver(const Rect& cells) {
    return cells.moved(-Quadtree::kCentre).coarsened(kBlockLevel);
}

void visitAsCells(std::vector<Rect> pieces, const BandVisitor& visit) {
    for (Rect& piece : pieces) {
        const Rect cells{piece.left * kBlockSide, piece.top * kBlockSide, piece.right * kBlockSide,
                         piece.bottom * kBlockSide};
        piece = cells.moved(Quadtree::kCentre) & kEverywhere;
    }
    visit(pieces);
}

/// Makes bands of the occupied blocks, which come a row at a time from the top.
class BandCutter {
public:
    explicit BandCutter(const BandVisitor& visit) : visit_(visit) {}

    /// The columns are in order, and there is at least one.
    void addRow(std::int64_t row, std::span<const std::int64_t> columns) {
        const auto cover = [row](std::span<const std::int64_t> some) {
            return Rect{some.front(), row, some.back() + 1, row + 1};
        };
        if (columns.size() <= kMostBlocksInRow) {
            pending_ = pending_ | cover(columns);
            pendingBlocks_ += columns.size();
            if (pendingBlocks_ >= kBlocksInPiece) flush();
            return;
        }
        flush();
        std::vector<Rect> pieces;
        for (std::size_t first = 0; first < columns.size(); first += kBlocksInPiece)
            pieces.push_back(cover(columns.subspan(first, std::min(kBlocksInPiece, columns.size() - first))));
        visitAsCells(std::move(pieces), visit_);
    }

    void flush() {
        if (pendingBlocks_ > 0) visitAsCells({pending_}, visit_);
        pending_ = {};
        pendingBlocks_ = 0;
    }

private:
    const BandVisitor& visit_;
    Rect pending_;
    std::size_t pendingBlocks_ = 0;
};

/// The occupied squares of one level that lie side by side. Places are kept modulo 2^64, which is exact
/// for every block that holds a cell in range.
struct RowOfSquares {
    int level = 0;
    std::uint64_t top = 0;
    std::vector<std::pair<std::uint64_t, Quadtree::Id>> squares;  ///< each with its left edge
};

std::uint64_t halfSide(int level) {
    const int bits = level - 1 - kBlockLevel;
    return bits < std::numeric_limits<std::uint64_t>::digits ? std::uint64_t{1} << bits : 0;
}

void addRowsOf(const RowOfSquares& row, const Quadtree& tree, BandCutter& cutter) {
    if (row.squares.empty()) return;
    if (row.level == kBlockLevel) {
        std::vector<std::int64_t> columns;
        for (const auto& [left, id] : row.squares) columns.push_back(static_cast<std::int64_t>(left));
        return cutter.addRow(static_cast<std::int64_t>(row.top), columns);
    }
    const std::uint64_t half = halfSide(row.level);
    for (const unsigned south : {0, 1}) {
        RowOfSquares children{row.level - 1, row.top + south * half};
        for (const auto& [left, id] : row.squares) {
            for (const unsigned east : {0, 1}) {
                const Quadtree::Id child = tree.nodes()[id].children[2 * south + east];
                if (child != Quadtree::kEmpty) children.squares.emplace_back(left + east * half, child);
            }
        }
        addRowsOf(children, tree, cutter);
    }
}

}  // namespace

void forEachAlignedBand(const Rect& region, const BandVisitor& visit) {
    const Rect blocks = blocksOver(region);
    if (blocks.empty()) return;
    const Coord columns = blocks.width() <= kMostBlocksInRow ? blocks.width() : kBlocksInPiece;
    const auto rows = ceilDiv<Coord>(kBlocksInPiece, columns);
    for (Coord top = blocks.top; top < blocks.bottom; top += rows) {
        std::vector<Rect> pieces;
        for (Coord left = blocks.left; left < blocks.right; left += columns)
            pieces.push_back(Rect::at({left, top}, columns, rows) & blocks);
        visitAsCells(std::move(pieces), visit);
    }
}

bool forEachAlignedBand(Engine& engine, const BandVisitor& visit) {
    std::map<std::int64_t, std::vector<std::int64_t>> rows;
    engine.forEachTile([&](const Rect& tile) {
        const Rect blocks = blocksOver(tile);
        for (Coord row = blocks.top; row < blocks.bottom; ++row) {
            std::vector<std::int64_t>& columns = rows[static_cast<std::int64_t>(row)];
            for (Coord column = blocks.left; column < blocks.right; ++column)
                columns.push_back(static_cast<std::int64_t>(column));
        }
    });
    BandCutter cutter(visit);
    for (auto& [row, columns] : rows) {
        // On a grid with an edge, tiles need not line up with blocks.
        std::ranges::sort(columns);
        columns.erase(std::ranges::unique(columns).begin(), columns.end());
        cutter.addRow(row, columns);
    }
    cutter.flush();
    return !rows.empty();
}

void forEachAlignedBand(const Quadtree& tree, const BandVisitor& visit) {
    const int level = tree.nodes().back().level;
    if (level <= kBlockLevel) return visitAsCells({Rect::centred(2, 2)}, visit);
    const std::uint64_t corner = -halfSide(level);
    BandCutter cutter(visit);
    addRowsOf({level, corner, {{corner, tree.root()}}}, tree, cutter);
    cutter.flush();
}

}  // namespace vida

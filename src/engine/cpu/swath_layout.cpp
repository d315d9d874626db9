#include "engine/cpu/swath_layout.h"

namespace vida {
namespace {

/// Positions are measured from the board's anchor.
class PieceLayer {
public:
    PieceLayer(const Topology& board, const Panels& cells, Point origin, Swath& swath)
        : board_(board), cells_(cells), origin_(origin), swath_(swath) {}

    /// Cuts an area wherever its cells stop lying together in memory.
    void addSources(const Rect& area) {
        for (Coord top = area.top; top < area.bottom;) {
            const Rect first = addSource({area.left, top, area.right, area.bottom});
            for (Coord left = first.right; left < area.right;) {
                const Rect next = addSource({left, top, area.right, first.bottom});
                addSources({left, next.bottom, next.right, first.bottom});
                left = next.right;
            }
            top = first.bottom;
        }
    }

    /// Keeping the ring around the board dead is enough to shut out whatever lies beyond it.
    void addWalls(const Rect& area) {
        const Rect ring = all().grown(1);
        for (const Rect& side :
             {Rect{ring.left, area.top, 0, area.bottom},
              Rect{ring.right - 1, area.top, ring.right, area.bottom}, Rect{0, ring.top, ring.right, 0},
              Rect{0, ring.bottom - 1, ring.right, ring.bottom}}) {
            if (side.overlaps(area)) swath_.walls.push_back(inSwath(side & area));
        }
    }

    [[nodiscard]] Rect all() const { return {0, 0, board_.x.size, board_.y.size}; }

private:
    /// Adds as much from the corner of `area` as one source can hold, and returns that.
    Rect addSource(const Rect& area) {
        const Point corner = area.corner();
        const bool isOnBoard = all().contains(corner);
        const Point source = isOnBoard ? corner : *board_.cellSeenAt(corner);
        const auto word = static_cast<std::int64_t>(source.x >> 6);
        const Coord right = std::min(cells_.endOfPanel(word) * Panels::kTileSize.width, board_.x.size);
        Rect part = area & Rect::at(corner, right - source.x, board_.y.size - source.y);
        if (!isOnBoard) part = part & reachBeyondEdge(corner);

        const auto* bytes =
            reinterpret_cast<const std::uint8_t*>(cells_.word(word, static_cast<std::int64_t>(source.y)));
        const auto bit = static_cast<int>(source.x & 63);
        swath_.sources.push_back({inSwath(part), bytes + bit / 8, bit % 8});
        return part;
    }

    /// From a cell off the board, those that are seen through the same edges and the same way round.
    [[nodiscard]] Rect reachBeyondEdge(Point cell) const {
        if (board_.hasMirroredEdges()) return Rect::at(cell, 1, 1);
        return Rect::at(cell, board_.x.size - floorMod(cell.x, board_.x.size),
                        board_.y.size - floorMod(cell.y, board_.y.size));
    }

    [[nodiscard]] Swath::Area inSwath(const Rect& area) const {
        const Rect moved = area.moved(-origin_);
        return {static_cast<int>(moved.left), static_cast<int>(moved.top), static_cast<int>(moved.right),
                static_cast<int>(moved.bottom)};
    }

    const Topology& board_;
    const Panels& cells_;
    Point origin_;  ///< what lies at the swath's corner
    Swath& swath_;
};

}  // namespace

void layPiece(const Topology& board, const Panels& cells, const Rect& piece, int x, Swath& swath) {
    const Rect window{piece.left - kSideMargin, piece.top - swath.depth, piece.right + kSideMargin,
                      piece.top + swath.rows + swath.depth};
    PieceLayer layer(board, cells, {window.left - x, window.top}, swath);
    if (board.hasDeadEdges()) {
        layer.addSources(window & layer.all());
        layer.addWalls(window);
        return;
    }
    // Whole bytes are quicker to copy, but beyond a mirrored edge only one ring of cells is known.
    const int sideways = board.hasMirroredEdges() ? 1 : 8 * ceilDiv(swath.depth, 8);
    const Rect reach{-sideways, -swath.depth, board.x.size + sideways, board.y.size + swath.depth};
    layer.addSources(window & reach);
}

void addTargets(const Panels& cells, const Rect& piece, int x, Swath& swath) {
    constexpr Extent kTile = Panels::kTileSize;
    const auto y = static_cast<std::int64_t>(piece.top / kTile.height);
    const auto first = static_cast<std::int64_t>(piece.left / kTile.width);
    const auto end = ceilDiv<std::int64_t>(piece.right, kTile.width);
    const int bottom = swath.depth + static_cast<int>(piece.height());
    int left = x + kSideMargin;
    cells.forEachRegion(y, first, end, [&](const CpuRegion& region) {
        const int right = left + static_cast<int>(region.cells.width());
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(region.words);
        swath.targets.push_back({{left, swath.depth, right, bottom}, bytes, 0});
        left = right;
    });
}

}  // namespace vida

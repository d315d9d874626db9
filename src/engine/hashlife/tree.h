#pragma once

#include <functional>

#include "engine/engine.h"
#include "engine/hashlife/node_store.h"

namespace vida {

/// A square, and the cells it lies over.
struct PlacedSquare {
    SquareId id = kEmptySquare;
    int level = 0;
    Rect cells;
};

/// A pattern as one square of a NodeStore, whose quadrants meet at the plane's anchor: reading and editing
/// it. Regions are measured from the anchor.
template <typename Leaf>
class Tree {
public:
    using BlockCells = typename Leaf::BlockCells;
    using SquareVisitor = std::function<void(const PlacedSquare&)>;

    static constexpr int kLeastLevel = 7;

    explicit Tree(NodeStore<Leaf>& store) : store_(store) {}

    SquareId root = kEmptySquare;
    int level = kLeastLevel;

    /// Doubles the side, or halves it while that loses no cell.
    void grow();
    void shrink();

    void paint(const Pattern& cells, Ink ink);
    void erase(const Rect& region);
    void assign(const Quadtree& tree);

    /// The blocks of 64×64 cells that are not empty and overlap the region, and perhaps some near it.
    [[nodiscard]] double countBlocks(const Rect& region) const;
    /// Visits each block's part of the region, and its corner in the plane's own coordinates.
    void forEachBlock(const Rect& region, const std::function<void(Point, const BlockCells&)>& visit) const;
    [[nodiscard]] Quadtree toQuadtree() const;
    /// Visits the squares of `smallest` level that hold cells and overlap the region.
    void forEachSquare(const Rect& region, int smallest, const SquareVisitor& visit) const {
        forEachSquareIn(placedRoot(), region, smallest, visit);
    }

private:
    [[nodiscard]] PlacedSquare placedRoot() const;
    [[nodiscard]] PlacedSquare quadrant(const PlacedSquare& square, int index) const;
    void forEachSquareIn(const PlacedSquare& square, const Rect& region, int smallest,
                         const SquareVisitor& visit) const;
    /// The keys are those of the blocks of `cells` that lie in the square.
    [[nodiscard]] SquareId painted(const PlacedSquare& square, const Pattern& cells,
                                   std::span<Pattern::Key> keys, Ink ink);
    [[nodiscard]] SquareId paintedInBlock(const PlacedSquare& square, const BlockCells& block, Ink ink);
    [[nodiscard]] SquareId erased(const PlacedSquare& square, const Rect& region);
    /// Copies what is in `part` of a block from its square of level `at`, whose corner is cell (left, top).
    void copyToBlock(SquareId id, int at, int left, int top, const Rect& part, BlockCells& block) const;

    NodeStore<Leaf>& store_;
};

}  // namespace vida

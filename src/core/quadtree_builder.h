#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "core/quadtree.h"

namespace vida {

/// Makes the nodes of a Quadtree from cells that come in pieces, and hands each on as it is made.
class QuadtreeBuilder {
public:
    /// What remembering a node costs.
    static constexpr std::size_t kBytesPerNode = 80;

    /// Equal squares share a node, but it forgets them all whenever it has made `mostRemembered` more.
    /// The cells must fit the kind of leaf that `leafLevel` names.
    explicit QuadtreeBuilder(std::function<void(const Quadtree::Node&)> emit,
                             std::size_t mostRemembered = SIZE_MAX, int leafLevel = Quadtree::kLeafLevel)
        : emit_(std::move(emit)), mostRemembered_(mostRemembered), leafLevel_(leafLevel) {}

    /// What finish() will give the root of cells with those bounds; 0 if there are none.
    [[nodiscard]] static int rootLevelFor(const Rect& bounds);

    /// No two pieces may touch the same square of 64 cells a side, counted from Quadtree::kCentre.
    void add(const Pattern& piece);

    /// Makes the larger nodes, and last the root.
    void finish();

    /// In place of add() and finish(): makes a whole tree's nodes, with each state but 0 replaced by its
    /// entry.
    void copy(const Quadtree& tree, const StateMap& map);

    /// For a caller that walks a tree of its own, from the leaves up: a square of states, whose rows are
    /// `stride` apart, and a node that is not empty and not equal to any before it.
    Quadtree::Id intern(const State* corner, std::size_t stride, int level);
    Quadtree::Id addNew(const Quadtree::Node& node);

private:
    using Id = Quadtree::Id;
    using Node = Quadtree::Node;

    struct Hash {
        std::size_t operator()(const Node& node) const;
    };
    /// A node, and its place among those of its level.
    struct Square {
        std::int64_t column = 0;
        std::int64_t row = 0;
        Id id = Quadtree::kEmpty;
    };

    Id intern(const Node& node);
    /// The square of `block` at (x, y).
    Id intern(const Block& block, int x, int y, int level);
    /// Replaces the squares by their parents, which have that level.
    void joinSquares(int level);

    std::function<void(const Node&)> emit_;
    std::size_t mostRemembered_;
    int leafLevel_;
    std::unordered_map<Node, Id, Hash> known_;
    Id lastId_ = Quadtree::kEmpty;
    std::vector<Square> squares_;
};

}  // namespace vida

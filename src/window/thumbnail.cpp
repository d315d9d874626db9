#include "window/thumbnail.h"

#include <algorithm>
#include <vector>

namespace vida {
namespace {

/// Of the lowest cell that is not 0 in a column of a block, from a row upwards. There must be one.
State stateAbove(const StateBlock& states, int column, int row) {
    constexpr int kSide = std::tuple_size_v<Block>;
    while (states[row * kSide + column] == 0) --row;
    return states[row * kSide + column];
}

Pattern shrunkToSide(const Pattern& cells, int side, const Limits& limits) {
    const Rect bounds = cells.bounds();
    const Coord scale = ceilDiv<Coord>(std::max(bounds.width(), bounds.height()), side);
    if (scale <= 1) return cells.normalised();

    Pattern small;
    for (const auto& [key, block] : cells.blocks()) {
        limits.poll();
        // The rows that become one are joined first, so that a dense block costs little.
        const Point corner = key.corner() - bounds.corner();
        const auto states = cells.hasStates() ? std::optional(cells.statesOf(key)) : std::nullopt;
        std::uint64_t joined = 0;
        for (int row = 0; row < std::ssize(block); ++row) {
            joined |= block[row];
            const bool endsSquare = row + 1 == std::ssize(block) || (corner.y + row + 1) % scale == 0;
            while (endsSquare && joined != 0) {
                const int bit = std::countr_zero(joined);
                const Coord column = (corner.x + bit) / scale;
                small.add({column, (corner.y + row) / scale}, states ? stateAbove(*states, bit, row) : 1);
                joined &= ~bitRange(0, (column + 1) * scale - corner.x);
            }
        }
    }
    return small;
}

/// By Id, the state of one of its cells. It is 0 for an empty node, which a file may spell out.
std::vector<State> sampleStatesOf(const Quadtree& tree) {
    std::vector<State> samples;
    for (const Quadtree::Node& node : tree.nodes()) {
        const bool holdsStates = node.level == Quadtree::kStateLeafLevel;
        State sample = node.cells != 0 ? 1 : 0;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const Quadtree::Id child = node.children[quadrant];
            if (holdsStates && node.state(quadrant) != 0) sample = node.state(quadrant);
            if (child != Quadtree::kEmpty && samples[child] != 0) sample = samples[child];
        }
        samples.push_back(sample);
    }
    return samples;
}

/// `place` is in squares of the leaf's size.
void addLeaf(Pattern& cells, const Quadtree::Node& leaf, Point place) {
    const int side = 1 << leaf.level;
    const Point corner{side * place.x, side * place.y};
    if (leaf.level == Quadtree::kStateLeafLevel) {
        for (int row = 0; row < side; ++row)
            cells.addRow(corner + Point{0, row},
                         std::array{leaf.state(side * row), leaf.state(side * row + 1)});
        return;
    }
    for (int row = 0; row < side; ++row)
        cells.addWord(corner + Point{0, row}, leaf.cells >> side * row & bitRange(0, side));
}

/// A cell for each live square of the first level at which they span `side`; or else the cells themselves.
Pattern coarseCellsOf(const Quadtree& tree, int side) {
    struct Square {
        Quadtree::Id node;
        Point place;  ///< in squares of its level
    };
    const std::vector<State> samples = sampleStatesOf(tree);
    if (samples[tree.root()] == 0) return {};

    std::vector<Square> squares{{tree.root(), {}}};
    Rect span = Rect::at({}, 1, 1);
    const auto areLeaves = [&] { return tree.nodes()[squares.front().node].level == tree.leafLevel(); };
    while (std::max(span.width(), span.height()) < side && !areLeaves()) {
        std::vector<Square> quarters;
        const Point origin = span.corner();  // which keeps the places small, however deep the tree
        span = {};
        for (const Square& square : squares) {
            const Point from = square.place - origin;
            for (int quadrant = 0; quadrant < 4; ++quadrant) {
                const Quadtree::Id child = tree.nodes()[square.node].children[quadrant];
                if (samples[child] == 0) continue;
                quarters.push_back({child, {2 * from.x + quadrant % 2, 2 * from.y + quadrant / 2}});
                span = span | Rect::at(quarters.back().place, 1, 1);
            }
        }
        squares = std::move(quarters);
    }

    Pattern cells;
    for (const auto& [node, place] : squares) {
        if (areLeaves()) {
            addLeaf(cells, tree.nodes()[node], place);
        } else {
            cells.add(place, samples[node]);
        }
    }
    return cells;
}

}  // namespace

Pattern thumbnailOf(const Cells& cells, int side, const Limits& limits) {
    if (const auto* tree = std::get_if<Quadtree>(&cells))
        return shrunkToSide(coarseCellsOf(*tree, side), side, limits);
    return shrunkToSide(std::get<Pattern>(cells), side, limits);
}

}  // namespace vida

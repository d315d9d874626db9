#include "core/quadtree.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "core/quadtree_builder.h"

namespace vida {
namespace {

using Id = Quadtree::Id;
using Node = Quadtree::Node;

/// The bits of a leaf's `cells` that hold one row, or else one column.
std::uint64_t maskOfLine(int leafLevel, bool isRow, int line) {
    if (leafLevel == Quadtree::kStateLeafLevel)
        return isRow ? 0xFFFFULL << 16 * line : 0xFF00FFULL << 8 * line;
    return isRow ? 0xFFULL << 8 * line : 0x0101010101010101ULL << line;
}

/// For each node, the number of empty rows or columns on one side; nothing if it has no live cell.
std::vector<std::optional<BigInt>> margins(const std::vector<Node>& nodes, bool vertical, bool fromEnd) {
    std::vector<std::optional<BigInt>> margin(nodes.size());
    for (std::size_t id = 1; id < nodes.size(); ++id) {
        const Node& node = nodes[id];
        const auto consider = [&](const BigInt& candidate) {
            if (!margin[id] || candidate < *margin[id]) margin[id] = candidate;
        };
        const int lines = node.cells != 0 ? 1 << node.level : 0;
        for (int line = 0; line < lines; ++line) {
            if ((node.cells & maskOfLine(node.level, vertical, line)) != 0)
                consider(fromEnd ? lines - 1 - line : line);
        }
        for (int i = 0; i < 4; ++i) {
            const auto& inner = margin[node.children[i]];
            const bool far = ((vertical ? i / 2 : i % 2) == 1) != fromEnd;
            if (inner) consider(far ? *inner + powerOfTwo(node.level - 1) : *inner);
        }
    }
    return margin;
}

/// Corners are kept modulo 2^128, which is exact for every square that holds a cell in range.
void expandInto(Pattern& pattern, const Quadtree& tree, Id id, __uint128_t x, __uint128_t y) {
    const Node& node = tree.nodes()[id];
    if (tree.leafLevel() == Quadtree::kStateLeafLevel && node.level <= kBlockLevel) {
        StateBlock states{};
        tree.copyStates(id, states.data(), kBlockSide);
        return pattern.addBlock({static_cast<Coord>(x), static_cast<Coord>(y)}, states);
    }
    for (int row = 0; row < 8 && node.cells != 0; ++row) {
        pattern.addWord({static_cast<Coord>(x), static_cast<Coord>(y + row)}, node.cells >> 8 * row & 0xFF);
    }
    const __uint128_t half = node.level <= 128 ? __uint128_t{1} << (node.level - 1) : 0;
    for (unsigned i = 0; i < 4; ++i) {
        if (node.children[i] == Quadtree::kEmpty) continue;
        expandInto(pattern, tree, node.children[i], x + i % 2 * half, y + i / 2 * half);
    }
}

}  // namespace

Node Node::ofStates(const std::array<State, 4>& states) {
    Node leaf{.level = kStateLeafLevel};
    for (int i = 0; i < 4; ++i) leaf.cells |= std::uint64_t{states[i]} << 8 * i;
    return leaf;
}

Quadtree::Quadtree(const Pattern& pattern) {
    QuadtreeBuilder builder([&](const Node& node) { add(node); }, SIZE_MAX,
                            pattern.hasStates() ? kStateLeafLevel : kLeafLevel);
    builder.add(pattern);
    builder.finish();
}

Id Quadtree::add(const Node& node) {
    if (node.level == kStateLeafLevel) {
        leafLevel_ = kStateLeafLevel;
        for (int i = 0; i < 4; ++i) highestState_ = std::max(highestState_, node.state(i));
    } else if (node.cells != 0) {
        highestState_ = std::max<State>(highestState_, 1);
    }
    nodes_.push_back(node);
    return root();
}

std::optional<BigRect> Quadtree::bounds() const {
    const auto left = margins(nodes_, false, false).back();
    const auto right = margins(nodes_, false, true).back();
    const auto top = margins(nodes_, true, false).back();
    const auto bottom = margins(nodes_, true, true).back();
    if (!left || !right || !top || !bottom) return std::nullopt;
    const BigInt half = powerOfTwo(nodes_.back().level - 1);
    return BigRect{*left - half + kCentre.x, *top - half + kCentre.y, 2 * half - *left - *right,
                   2 * half - *top - *bottom};
}

void Quadtree::copyStates(Id id, State* corner, std::size_t stride) const {
    if (id == kEmpty) return;
    const Node& node = nodes_[id];
    if (node.level == kStateLeafLevel) {
        for (int i = 0; i < 4; ++i) {
            if (node.state(i) != 0) corner[i / 2 * stride + i % 2] = node.state(i);
        }
        return;
    }
    for (std::uint64_t bits = node.cells; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        corner[bit / 8 * stride + bit % 8] = 1;
    }
    const std::size_t half = std::size_t{1} << (node.level - 1);
    for (int i = 0; i < 4; ++i)
        copyStates(node.children[i], corner + half * (i / 2 * stride + i % 2), stride);
}

Quadtree Quadtree::mapped(const StateMap& map) const {
    State highest = highestState_ > 0 ? map[1] : 0;
    for (const Node& node : nodes_) {
        for (int i = 0; i < 4 && node.level == kStateLeafLevel; ++i) {
            if (node.state(i) != 0) highest = std::max(highest, map[node.state(i)]);
        }
    }
    return rebuilt(map, leafLevelFor(highest + 1));
}

Quadtree Quadtree::withLeafLevel(int leafLevel) const {
    assert(leafLevel <= leafLevelFor(highestState_ + 1));
    StateMap same{};
    std::iota(same.begin(), same.end(), 0);
    return rebuilt(same, leafLevel);
}

Quadtree Quadtree::rebuilt(const StateMap& map, int leafLevel) const {
    Quadtree tree;
    QuadtreeBuilder([&](const Node& node) { tree.add(node); }, SIZE_MAX, leafLevel).copy(*this, map);
    return tree;
}

double Quadtree::expandedBytes() const {
    std::vector<double> blocks(nodes_.size());
    for (std::size_t id = 1; id < nodes_.size(); ++id) {
        for (const Id child : nodes_[id].children) blocks[id] += blocks[child];
        if (nodes_[id].level <= kBlockLevel) blocks[id] = 1;
    }
    return blocks.back() * static_cast<double>(Pattern::bytesPerBlock(std::max(highestState_ + 1, 2)));
}

Pattern Quadtree::expand() const {
    Pattern pattern;
    const int level = nodes_.back().level;
    const __uint128_t half = level <= 128 ? __uint128_t{1} << (level - 1) : 0;
    expandInto(pattern, *this, root(), kCentre.x - half, kCentre.y - half);
    return pattern;
}

}  // namespace vida

#include "core/quadtree.h"

#include "core/quadtree_builder.h"

namespace vida {
namespace {

using Id = Quadtree::Id;
using Node = Quadtree::Node;

constexpr int kBlockLevel = 6;

/// For each node, the number of empty rows or columns on one side; nothing if it has no live cell.
std::vector<std::optional<BigInt>> margins(const std::vector<Node>& nodes, bool vertical, bool fromEnd) {
    std::vector<std::optional<BigInt>> margin(nodes.size());
    for (std::size_t id = 1; id < nodes.size(); ++id) {
        const Node& node = nodes[id];
        const auto consider = [&](const BigInt& candidate) {
            if (!margin[id] || candidate < *margin[id]) margin[id] = candidate;
        };
        for (int line = 0; line < 8 && node.cells != 0; ++line) {
            const std::uint64_t mask = vertical ? 0xFFULL << 8 * line : 0x0101010101010101ULL << line;
            if ((node.cells & mask) != 0) consider(fromEnd ? 7 - line : line);
        }
        for (int i = 0; i < 4; ++i) {
            const auto& inner = margin[node.children[i]];
            const bool far = ((vertical ? i / 2 : i % 2) == 1) != fromEnd;
            if (inner) consider(far ? BigInt(*inner + powerOfTwo(node.level - 1)) : *inner);
        }
    }
    return margin;
}

/// Corners are kept modulo 2^128, which is exact for every square that holds a cell in range.
void expandInto(Pattern& pattern, const std::vector<Node>& nodes, Id id, __uint128_t x, __uint128_t y) {
    const Node& node = nodes[id];
    for (int row = 0; row < 8 && node.cells != 0; ++row) {
        pattern.addWord({static_cast<Coord>(x), static_cast<Coord>(y + row)}, node.cells >> 8 * row & 0xFF);
    }
    const __uint128_t half = node.level <= 128 ? __uint128_t{1} << (node.level - 1) : 0;
    for (unsigned i = 0; i < 4; ++i) {
        if (node.children[i] == Quadtree::kEmpty) continue;
        expandInto(pattern, nodes, node.children[i], x + i % 2 * half, y + i / 2 * half);
    }
}

}  // namespace

Quadtree::Quadtree(const Pattern& pattern) {
    QuadtreeBuilder builder([&](const Node& node) { add(node); });
    builder.add(pattern);
    builder.finish();
}

Id Quadtree::add(const Node& node) {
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
    return BigRect{*left - half + toBig(kCentre.x), *top - half + toBig(kCentre.y), 2 * half - *left - *right,
                   2 * half - *top - *bottom};
}

double Quadtree::expandedBytes() const {
    std::vector<double> blocks(nodes_.size());
    for (std::size_t id = 1; id < nodes_.size(); ++id) {
        for (const Id child : nodes_[id].children) blocks[id] += blocks[child];
        if (nodes_[id].level <= kBlockLevel) blocks[id] = 1;
    }
    return blocks.back() * Pattern::kBytesPerBlock;
}

Pattern Quadtree::expand() const {
    Pattern pattern;
    const int level = nodes_.back().level;
    const __uint128_t half = level <= 128 ? __uint128_t{1} << (level - 1) : 0;
    expandInto(pattern, nodes_, root(), kCentre.x - half, kCentre.y - half);
    return pattern;
}

}  // namespace vida

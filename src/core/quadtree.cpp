#include "core/quadtree.h"

#include <map>
#include <unordered_map>

namespace vida {
namespace {

using Id = Quadtree::Id;
using Node = Quadtree::Node;

constexpr int kBlockLevel = 6;

/// Adds nodes to a tree, but never the same one twice.
class QuadtreeBuilder {
public:
    explicit QuadtreeBuilder(Quadtree& tree) : tree_(tree) {}

    Id add(const Node& node) {
        if (node == Node{.level = node.level}) return Quadtree::kEmpty;
        const auto [entry, isNew] = known_.try_emplace(node);
        if (isNew) entry->second = tree_.add(node);
        return entry->second;
    }

    /// The square of `block` at (x, y).
    Id add(const Block& block, int x, int y, int level) {
        Node node{.level = level};
        if (level == Quadtree::kLeafLevel) {
            for (int row = 0; row < 8; ++row) node.cells |= (block[y + row] >> x & 0xFF) << 8 * row;
        } else {
            const int half = 1 << (level - 1);
            for (int i = 0; i < 4; ++i)
                node.children[i] = add(block, x + i % 2 * half, y + i / 2 * half, level - 1);
        }
        return add(node);
    }

private:
    struct Hash {
        std::size_t operator()(const Node& node) const {
            std::uint64_t hash = node.cells;
            for (const Id child : node.children) hash = (hash ^ hash >> 29 ^ child) * 0x9E3779B97F4A7C15;
            return hash;
        }
    };

    Quadtree& tree_;
    std::unordered_map<Node, Id, Hash> known_;
};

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
    if (pattern.empty()) return;
    QuadtreeBuilder builder(*this);
    std::map<Point, Id> squares;
    const Pattern centred = pattern.moved(-kCentre);
    for (const auto& [key, block] : centred.blocks()) {
        squares[{key.column, key.row}] = builder.add(block, 0, 0, kBlockLevel);
    }
    for (int level = kBlockLevel + 1;; ++level) {
        const bool isRoot = std::ranges::all_of(
            squares, [](const auto& square) { return Rect::centred(2, 2).contains(square.first); });
        std::map<Point, Node> parents;
        for (const auto& [position, id] : squares) {
            const Point place = isRoot ? position + Point{1, 1} : position;
            Node& parent = parents[{place.x >> 1, place.y >> 1}];
            parent.level = level;
            parent.children[(place.y & 1) * 2 + (place.x & 1)] = id;
        }
        squares.clear();
        for (const auto& [position, node] : parents) squares[position] = builder.add(node);
        if (isRoot) return;
    }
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

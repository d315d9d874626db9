#include "engine/hashlife/tree.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace vida {
namespace {

/// Larger squares do not fit a Rect. One that touches the anchor is placed as if it had this level, which
/// covers every cell that has coordinates, and the others are placed nowhere.
constexpr int kLastPlacedLevel = 100;

}  // namespace

template <typename Leaf>
void Tree<Leaf>::grow() {
    Quadrants quadrants = store_.node(root).quadrants;
    for (int i = 0; i < 4; ++i) {
        Quadrants padded{};
        padded[3 - i] = quadrants[i];
        quadrants[i] = store_.join(padded);
    }
    root = store_.join(quadrants);
    ++level;
}

template <typename Leaf>
void Tree<Leaf>::shrink() {
    for (; level > kLeastLevel; --level) {
        Quadrants inner{};
        for (int i = 0; i < 4; ++i) {
            Quadrants outer = store_.node(store_.node(root).quadrants[i]).quadrants;
            inner[i] = std::exchange(outer[3 - i], kEmptySquare);
            if (outer != Quadrants{}) return;
        }
        root = store_.join(inner);
    }
}

template <typename Leaf>
PlacedSquare Tree<Leaf>::placedRoot() const {
    return {root, level, Rect{}.grown(Coord{1} << std::min(level - 1, kLastPlacedLevel))};
}

template <typename Leaf>
PlacedSquare Tree<Leaf>::quadrant(const PlacedSquare& square, int index) const {
    const SquareId id = store_.node(square.id).quadrants[index];
    const Rect& cells = square.cells;
    if (square.level > kLastPlacedLevel && square.level != level) {
        const bool touchesAnchor = index == (cells.left < 0 ? 1 : 0) + (cells.top < 0 ? 2 : 0);
        return {id, square.level - 1, touchesAnchor ? cells : Rect{}};
    }
    const Coord half = cells.width() >> 1;
    return {id, square.level - 1,
            Rect::at(cells.corner() + Point{index % 2 * half, index / 2 * half}, half, half)};
}

template <typename Leaf>
void Tree<Leaf>::forEachSquareIn(const PlacedSquare& square, const Rect& region, int smallest,
                                 const SquareVisitor& visit) const {
    if (square.id == kEmptySquare || !square.cells.overlaps(region)) return;
    if (square.level <= smallest && square.level != level) return visit(square);
    for (int i = 0; i < 4; ++i) forEachSquareIn(quadrant(square, i), region, smallest, visit);
}

template <typename Leaf>
SquareId Tree<Leaf>::paintedInBlock(const PlacedSquare& square, const BlockCells& block, Ink ink) {
    if (square.level == Leaf::kLevel) {
        Leaf leaf = store_.leaf(square.id);
        leaf.paint(block, static_cast<int>(square.cells.left & 63), static_cast<int>(square.cells.top & 63),
                   ink);
        return store_.add(leaf);
    }
    Quadrants quadrants{};
    for (int i = 0; i < 4; ++i) quadrants[i] = paintedInBlock(quadrant(square, i), block, ink);
    return store_.join(quadrants);
}

template <typename Leaf>
SquareId Tree<Leaf>::painted(const PlacedSquare& square, const Pattern& cells, std::span<Pattern::Key> keys,
                             Ink ink) {
    if (keys.empty()) return square.id;
    if (square.level == kBlockLevel) return paintedInBlock(square, Leaf::blockOf(cells, keys[0]), ink);
    Quadrants quadrants{};
    for (int i = 0; i < 4; ++i) {
        const PlacedSquare part = quadrant(square, i);
        const auto rest =
            std::ranges::partition(keys, [&](Pattern::Key key) { return part.cells.contains(key.corner()); });
        quadrants[i] = painted(part, cells, {keys.begin(), rest.begin()}, ink);
        keys = rest;
    }
    return store_.join(quadrants);
}

template <typename Leaf>
void Tree<Leaf>::paint(const Pattern& cells, Ink ink) {
    for (const Rect bounds = cells.bounds(); !placedRoot().cells.contains(bounds);) grow();
    std::vector<Pattern::Key> keys;
    for (const auto& [key, block] : cells.blocks()) keys.push_back(key);
    root = painted(placedRoot(), cells, keys, ink);
}

template <typename Leaf>
SquareId Tree<Leaf>::erased(const PlacedSquare& square, const Rect& region) {
    if (square.id == kEmptySquare || !square.cells.overlaps(region)) return square.id;
    if (region.contains(square.cells)) return kEmptySquare;
    if (square.level == Leaf::kLevel) {
        Leaf leaf = store_.leaf(square.id);
        const Rect part = (region & square.cells).moved(-square.cells.corner());
        for (auto y = static_cast<int>(part.top); y < part.bottom; ++y)
            leaf.keepInRow(y, ~bitRange(part.left, part.right));
        return store_.add(leaf);
    }
    Quadrants quadrants{};
    for (int i = 0; i < 4; ++i) quadrants[i] = erased(quadrant(square, i), region);
    return store_.join(quadrants);
}

template <typename Leaf>
void Tree<Leaf>::erase(const Rect& region) {
    root = erased(placedRoot(), region);
}

template <typename Leaf>
double Tree<Leaf>::countBlocks(const Rect& region) const {
    // A square that is small beside the region is counted whole, so that the region's rim is a short walk.
    constexpr double kSquaresAlongRim = 64;
    constexpr double kLeastBlocksRemembered = 16;
    const auto longerSide = static_cast<double>(std::max(region.width(), region.height()));
    const double smallSide = longerSide / kSquaresAlongRim;
    std::unordered_map<SquareId, double> known;
    const std::function<double(SquareId, int)> countWhole = [&](SquareId id, int at) -> double {
        if (id == kEmptySquare || at == kBlockLevel) return id == kEmptySquare ? 0 : 1;
        if (const auto found = known.find(id); found != known.end()) return found->second;
        double total = 0;
        for (const SquareId part : store_.node(id).quadrants) total += countWhole(part, at - 1);
        if (total >= kLeastBlocksRemembered) known[id] = total;
        return total;
    };
    const int smallest = std::max(kBlockLevel, static_cast<int>(std::log2(smallSide + 1)));
    double blocks = 0;
    forEachSquare(region, smallest,
                  [&](const PlacedSquare& square) { blocks += countWhole(square.id, square.level); });
    return blocks;
}

template <typename Leaf>
void Tree<Leaf>::copyToBlock(SquareId id, int at, int left, int top, const Rect& part,
                             BlockCells& block) const {
    const Rect cells = Rect::at({left, top}, 1 << at, 1 << at);
    if (id == kEmptySquare || !part.overlaps(cells)) return;
    if (at > Leaf::kLevel) {
        const int half = 1 << (at - 1);
        for (int i = 0; i < 4; ++i)
            copyToBlock(store_.node(id).quadrants[i], at - 1, left + i % 2 * half, top + i / 2 * half, part,
                        block);
        return;
    }
    Leaf leaf = store_.leaf(id);
    if (!part.contains(cells)) {
        const Rect kept = part.moved(-cells.corner());
        for (int y = 0; y < Leaf::kSide; ++y)
            leaf.keepInRow(y, y >= kept.top && y < kept.bottom ? bitRange(kept.left, kept.right) : 0);
    }
    leaf.copyTo(block, left, top);
}

template <typename Leaf>
void Tree<Leaf>::forEachBlock(const Rect& region,
                              const std::function<void(Point, const BlockCells&)>& visit) const {
    forEachSquare(region, kBlockLevel, [&](const PlacedSquare& square) {
        BlockCells block{};
        copyToBlock(square.id, kBlockLevel, 0, 0, (region & square.cells).moved(-square.cells.corner()),
                    block);
        visit(square.cells.corner() + Quadtree::kCentre, block);
    });
}

template <typename Leaf>
void Tree<Leaf>::assign(const Quadtree& tree) {
    const std::vector<Quadtree::Node>& nodes = tree.nodes();
    root = kEmptySquare;
    level = kLeastLevel;
    if (nodes.back().level < kLeastLevel) return paint(tree.expand().moved(-Quadtree::kCentre), Ink::Live);
    std::vector<SquareId> ids(nodes.size());
    for (Quadtree::Id i = 1; i < nodes.size(); ++i) {
        const auto& children = nodes[i].children;
        if (nodes[i].level > Leaf::kLevel)
            ids[i] = store_.join({ids[children[0]], ids[children[1]], ids[children[2]], ids[children[3]]});
        if (nodes[i].level == Leaf::kLevel) ids[i] = store_.add(Leaf::of(tree, i));
    }
    root = ids.back();
    level = nodes.back().level;
}

template <typename Leaf>
Quadtree Tree<Leaf>::toQuadtree() const {
    using Exporter = typename Leaf::Exporter;
    Quadtree tree;
    QuadtreeBuilder builder([&](const Quadtree::Node& node) { tree.add(node); }, SIZE_MAX,
                            Exporter::kLeafLevel);
    Exporter leaves(builder);
    const PagedArray<Quadtree::Id> converted(store_.nodeCount() + store_.leafCount());  // 0 until it is
    const std::function<Quadtree::Id(SquareId, int)> convert = [&](SquareId id, int at) {
        Quadtree::Id& known = converted[store_.placeOf(id)];
        if (id == kEmptySquare || known != Quadtree::kEmpty) return known;
        if (at == Leaf::kLevel) {
            known = leaves.add(store_.leaf(id));
            return known;
        }
        Quadtree::Node node{.level = at};
        for (int i = 0; i < 4; ++i) node.children[i] = convert(store_.node(id).quadrants[i], at - 1);
        known = builder.addNew(node);
        return known;
    };
    convert(root, level);
    return tree;
}

template class Tree<BitLeaf>;
template class Tree<StateLeaf>;

}  // namespace vida

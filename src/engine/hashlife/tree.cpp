#include "engine/hashlife/tree.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace vida {
namespace {

using Id = NodeStore::Id;
using Quadrants = NodeStore::Quadrants;

constexpr Id kEmpty = NodeStore::kEmpty;

/// Larger squares do not fit a Rect. One that touches the anchor is placed as if it had this level, which
/// covers every cell that has coordinates, and the others are placed nowhere.
constexpr int kLastPlacedLevel = 100;

constexpr int kBlockLevel = 6;

}  // namespace

void Tree::grow() {
    Quadrants quadrants = store_.node(root).quadrants;
    for (int i = 0; i < 4; ++i) {
        Quadrants padded{};
        padded[3 - i] = quadrants[i];
        quadrants[i] = store_.join(padded);
    }
    root = store_.join(quadrants);
    ++level;
}

void Tree::shrink() {
    for (; level > kLeastLevel; --level) {
        Quadrants inner{};
        for (int i = 0; i < 4; ++i) {
            Quadrants outer = store_.node(store_.node(root).quadrants[i]).quadrants;
            inner[i] = std::exchange(outer[3 - i], kEmpty);
            if (outer != Quadrants{}) return;
        }
        root = store_.join(inner);
    }
}

Tree::Placed Tree::placedRoot() const {
    return {root, level, Rect{}.grown(Coord{1} << std::min(level - 1, kLastPlacedLevel))};
}

Tree::Placed Tree::quadrant(const Placed& square, int index) const {
    const Id id = store_.node(square.id).quadrants[index];
    const Rect& cells = square.cells;
    if (square.level > kLastPlacedLevel && square.level != level) {
        const bool touchesAnchor = index == (cells.left < 0 ? 1 : 0) + (cells.top < 0 ? 2 : 0);
        return {id, square.level - 1, touchesAnchor ? cells : Rect{}};
    }
    const Coord half = cells.width() >> 1;
    return {id, square.level - 1,
            Rect::at(cells.corner() + Point{index % 2 * half, index / 2 * half}, half, half)};
}

void Tree::forEachSquare(const Placed& square, const Rect& region, int smallest,
                         const std::function<void(const Placed&)>& visit) const {
    if (square.id == kEmpty || !square.cells.overlaps(region)) return;
    if (square.level <= smallest && square.level != level) return visit(square);
    for (int i = 0; i < 4; ++i) forEachSquare(quadrant(square, i), region, smallest, visit);
}

Id Tree::painted(const Placed& square, Blocks blocks, Ink ink) {
    if (blocks.empty()) return square.id;
    if (square.level == Leaf::kLevel) {
        Leaf leaf = store_.leaf(square.id);
        for (int y = 0; y < Leaf::kSide; ++y) {
            const auto bits = static_cast<std::uint16_t>(blocks[0]->second[(square.cells.top & 63) + y] >>
                                                         (square.cells.left & 63));
            leaf.row(y) = ink == Ink::Live ? leaf.row(y) | bits : leaf.row(y) & ~bits;
        }
        return store_.add(leaf);
    }
    Quadrants quadrants{};
    for (int i = 0; i < 4; ++i) {
        const Placed part = quadrant(square, i);
        if (square.level <= kBlockLevel) {
            quadrants[i] = painted(part, blocks, ink);
            continue;
        }
        const auto rest = std::ranges::partition(
            blocks, [&](const auto* block) { return part.cells.contains(block->first.corner()); });
        quadrants[i] = painted(part, {blocks.begin(), rest.begin()}, ink);
        blocks = rest;
    }
    return store_.join(quadrants);
}

void Tree::paint(const Pattern& cells, Ink ink) {
    for (const Rect bounds = cells.bounds(); !placedRoot().cells.contains(bounds);) grow();
    std::vector<const std::pair<const Pattern::Key, Block>*> blocks;
    for (const auto& block : cells.blocks()) blocks.push_back(&block);
    root = painted(placedRoot(), blocks, ink);
}

Id Tree::erased(const Placed& square, const Rect& region) {
    if (square.id == kEmpty || !square.cells.overlaps(region)) return square.id;
    if (region.contains(square.cells)) return kEmpty;
    if (square.level == Leaf::kLevel) {
        Leaf leaf = store_.leaf(square.id);
        const Rect part = (region & square.cells).moved(-square.cells.corner());
        for (auto y = static_cast<int>(part.top); y < part.bottom; ++y)
            leaf.row(y) &= ~bitRange(part.left, part.right);
        return store_.add(leaf);
    }
    Quadrants quadrants{};
    for (int i = 0; i < 4; ++i) quadrants[i] = erased(quadrant(square, i), region);
    return store_.join(quadrants);
}

void Tree::erase(const Rect& region) {
    root = erased(placedRoot(), region);
}

double Tree::countBlocks(const Rect& region) const {
    // A square that is small beside the region is counted whole, so that the region's rim is a short walk.
    constexpr double kSquaresAlongRim = 64;
    constexpr double kLeastBlocksRemembered = 16;
    const auto longerSide = static_cast<double>(std::max(region.width(), region.height()));
    const double smallSide = longerSide / kSquaresAlongRim;
    std::unordered_map<Id, double> known;
    const std::function<double(Id, int)> countWhole = [&](Id id, int at) -> double {
        if (id == kEmpty || at == kBlockLevel) return id == kEmpty ? 0 : 1;
        if (const auto found = known.find(id); found != known.end()) return found->second;
        double total = 0;
        for (const Id part : store_.node(id).quadrants) total += countWhole(part, at - 1);
        if (total >= kLeastBlocksRemembered) known[id] = total;
        return total;
    };
    const int smallest = std::max(kBlockLevel, static_cast<int>(std::log2(smallSide + 1)));
    double blocks = 0;
    forEachSquare(placedRoot(), region, smallest,
                  [&](const Placed& square) { blocks += countWhole(square.id, square.level); });
    return blocks;
}

void Tree::forEachBlock(const Rect& region, const std::function<void(Point, const Block&)>& visit) const {
    forEachSquare(placedRoot(), region, kBlockLevel, [&](const Placed& square) {
        const Rect part = (region & square.cells).moved(-square.cells.corner());
        const std::uint64_t columns = bitRange(part.left, part.right);
        Block block{};
        for (auto y = static_cast<int>(part.top); y < part.bottom; ++y) {
            for (int x = 0; x < 4; ++x) {
                const Id half = store_.node(square.id).quadrants[y / 32 * 2 + x / 2];
                const Id leaf = store_.node(half).quadrants[y / 16 % 2 * 2 + x % 2];
                block[y] |= std::uint64_t{store_.leaf(leaf).row(y % 16)} << 16 * x & columns;
            }
        }
        visit(square.cells.corner() + Quadtree::kCentre, block);
    });
}

void Tree::assign(const Quadtree& tree) {
    if (tree.leafLevel() != Quadtree::kLeafLevel) return assign(tree.withLeafLevel(Quadtree::kLeafLevel));
    const std::vector<Quadtree::Node>& nodes = tree.nodes();
    root = kEmpty;
    level = kLeastLevel;
    if (nodes.back().level < kLeastLevel) return paint(tree.expand().moved(-Quadtree::kCentre), Ink::Live);
    std::vector<Id> ids(nodes.size());
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const auto& children = nodes[i].children;
        if (nodes[i].level > Leaf::kLevel)
            ids[i] = store_.join({ids[children[0]], ids[children[1]], ids[children[2]], ids[children[3]]});
        if (nodes[i].level != Leaf::kLevel) continue;
        Leaf leaf;
        for (int y = 0; y < Leaf::kSide; ++y) {
            const auto byte = [&](int side) {
                return nodes[children[y / 8 * 2 + side]].cells >> y % 8 * 8 & 0xFF;
            };
            leaf.row(y) = static_cast<std::uint16_t>(byte(0) | byte(1) << 8);
        }
        ids[i] = store_.add(leaf);
    }
    root = ids.back();
    level = nodes.back().level;
}

Quadtree Tree::toQuadtree() const {
    Quadtree tree;
    const PagedArray<Quadtree::Id> converted(store_.placeCount());  // 0 until it is
    std::unordered_map<std::uint64_t, Quadtree::Id> eights{{0, Quadtree::kEmpty}};
    const auto eightOf = [&](const Leaf& leaf, int index) {
        Quadtree::Node node;
        for (int y = 0; y < 8; ++y)
            node.cells |= (std::uint64_t{leaf.row(index / 2 * 8 + y)} >> index % 2 * 8 & 0xFF) << 8 * y;
        const auto [entry, isNew] = eights.try_emplace(node.cells);
        return isNew ? entry->second = tree.add(node) : entry->second;
    };
    const std::function<Quadtree::Id(Id, int)> convert = [&](Id id, int at) {
        Quadtree::Id& known = converted[store_.placeOf(id)];
        if (id == kEmpty || known != Quadtree::kEmpty) return known;
        Quadtree::Node node{.level = at};
        for (int i = 0; i < 4; ++i) {
            node.children[i] = at == Leaf::kLevel ? eightOf(store_.leaf(id), i)
                                                  : convert(store_.node(id).quadrants[i], at - 1);
        }
        known = tree.add(node);
        return known;
    };
    convert(root, level);
    return tree;
}

BigInt Tree::population() const {
    std::unordered_map<Id, BigInt> large;
    const std::function<BigInt(Id)> count = [&](Id id) -> BigInt {
        if (const auto known = large.find(id); known != large.end()) return known->second;
        if (const double rough = store_.population(id); rough < 0x1p53) return rough;
        BigInt total;
        for (const Id quadrant : store_.node(id).quadrants) total += count(quadrant);
        return large[id] = total;
    };
    return count(root);
}

/// The number of empty rows or columns on one side. It goes down the squares that hold the outermost cells.
BigInt Tree::margin(bool vertical, bool fromEnd) const {
    BigInt empty;
    std::vector<Id> front{root};
    for (int at = level; at > Leaf::kLevel; --at) {
        std::array<std::vector<Id>, 2> halves;  // the near, the far
        for (const Id id : front) {
            for (int i = 0; i < 4; ++i) {
                const Id part = store_.node(id).quadrants[i];
                if (part != kEmpty)
                    halves[((vertical ? i / 2 : i % 2) == 1) != fromEnd ? 1 : 0].push_back(part);
            }
        }
        if (halves[0].empty()) empty += powerOfTwo(at - 1);
        front = std::move(halves[halves[0].empty() ? 1 : 0]);
        std::ranges::sort(front);
        front.erase(std::ranges::unique(front).begin(), front.end());
    }
    std::uint16_t lines = 0;
    for (const Id id : front) {
        for (int y = 0; y < Leaf::kSide; ++y) {
            const std::uint16_t row = store_.leaf(id).row(y);
            lines |= vertical ? (row != 0 ? 1 << y : 0) : row;
        }
    }
    return empty + (fromEnd ? std::countl_zero(lines) : std::countr_zero(lines));
}

std::optional<BigRect> Tree::bounds() const {
    if (root == kEmpty) return std::nullopt;
    const BigInt half = powerOfTwo(level - 1);
    const BigInt left = margin(false, false);
    const BigInt top = margin(true, false);
    return BigRect{left - half + toBig(Quadtree::kCentre.x), top - half + toBig(Quadtree::kCentre.y),
                   2 * half - left - margin(false, true), 2 * half - top - margin(true, true)};
}

void Tree::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) const {
    std::ranges::fill(counts, 0);
    forEachSquare(placedRoot(), grid.cells(), std::max(grid.level, Leaf::kLevel), [&](const Placed& square) {
        const Point first{square.cells.left >> grid.level, square.cells.top >> grid.level};
        if (grid.level >= Leaf::kLevel) {
            counts[grid.indexOf(first)] += static_cast<std::uint32_t>(
                std::ceil(std::ldexp(store_.population(square.id), -grid.unitShift())));
            return;
        }
        for (int y = 0; y < Leaf::kSide; ++y) {
            for (unsigned row = store_.leaf(square.id).row(y); row != 0; row &= row - 1) {
                const Point bin = first + Point{std::countr_zero(row) >> grid.level, y >> grid.level};
                if (grid.bins.contains(bin)) ++counts[grid.indexOf(bin)];
            }
        }
    });
}

}  // namespace vida

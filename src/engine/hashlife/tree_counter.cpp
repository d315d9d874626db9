#include "engine/hashlife/tree_counter.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace vida {
namespace {

/// The bin that holds the square's corner.
Point firstBinOf(const PlacedSquare& square, const BinGrid& grid) {
    return {square.cells.left >> grid.level, square.cells.top >> grid.level};
}

}  // namespace

template <typename Leaf>
double TreeCounter<Leaf>::populationOf(SquareId id, Counted counted) const {
    if (id == kEmptySquare) return 0;
    if (store_.isLeaf(id)) return store_.leaf(id).population(counted);
    Memo<double>& memo = counted == Counted::Odd ? store_.memos().oddCells : store_.memos().occupiedCells;
    return memo.get(id, store_.nodeCount(), [&] {
        double total = 0;
        for (const SquareId quadrant : store_.node(id).quadrants) total += populationOf(quadrant, counted);
        return total;
    });
}

template <typename Leaf>
bool TreeCounter<Leaf>::hasAny(SquareId id, Counted counted) const {
    return counted == Counted::Occupied ? id != kEmptySquare : populationOf(id, counted) > 0;
}

template <typename Leaf>
BigInt TreeCounter<Leaf>::population(Counted counted) const {
    std::unordered_map<SquareId, BigInt> large;
    const std::function<BigInt(SquareId)> count = [&](SquareId id) -> BigInt {
        if (const auto known = large.find(id); known != large.end()) return known->second;
        if (const double rough = populationOf(id, counted); rough < 0x1p53) return BigInt(rough);
        BigInt total;
        for (const SquareId quadrant : store_.node(id).quadrants) total += count(quadrant);
        return large[id] = total;
    };
    return count(tree_.root);
}

/// The number of empty rows or columns on one side. It goes down the squares that hold the outermost cells.
template <typename Leaf>
BigInt TreeCounter<Leaf>::margin(Counted counted, bool vertical, bool fromEnd) const {
    BigInt empty;
    std::vector<SquareId> front{tree_.root};
    for (int at = tree_.level; at > Leaf::kLevel; --at) {
        std::array<std::vector<SquareId>, 2> halves;  // the near, the far
        for (const SquareId id : front) {
            for (int i = 0; i < 4; ++i) {
                const SquareId part = store_.node(id).quadrants[i];
                if (hasAny(part, counted))
                    halves[((vertical ? i / 2 : i % 2) == 1) != fromEnd ? 1 : 0].push_back(part);
            }
        }
        if (halves[0].empty()) empty += powerOfTwo(at - 1);
        front = std::move(halves[halves[0].empty() ? 1 : 0]);
        std::ranges::sort(front);
        front.erase(std::ranges::unique(front).begin(), front.end());
    }
    unsigned lines = 0;
    for (const SquareId id : front) {
        for (int y = 0; y < Leaf::kSide; ++y) {
            const unsigned row = store_.leaf(id).countedInRow(y, counted);
            lines |= vertical ? (row != 0 ? 1U << y : 0) : row;
        }
    }
    return empty +
           (fromEnd ? Leaf::kSide - static_cast<int>(std::bit_width(lines)) : std::countr_zero(lines));
}

template <typename Leaf>
std::optional<BigRect> TreeCounter<Leaf>::bounds(Counted counted) const {
    if (!hasAny(tree_.root, counted)) return std::nullopt;
    const BigInt half = powerOfTwo(tree_.level - 1);
    const BigInt left = margin(counted, false, false);
    const BigInt top = margin(counted, true, false);
    return BigRect{left - half + Quadtree::kCentre.x, top - half + Quadtree::kCentre.y,
                   2 * half - left - margin(counted, false, true),
                   2 * half - top - margin(counted, true, true)};
}

template <typename Leaf>
void TreeCounter<Leaf>::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) const {
    std::ranges::fill(counts, 0);
    tree_.forEachSquare(grid.cells(), std::max(grid.level, Leaf::kLevel), [&](const PlacedSquare& square) {
        const Point first = firstBinOf(square, grid);
        if (grid.level >= Leaf::kLevel) {
            const double cells = populationOf(square.id, Counted::Occupied);
            counts[grid.indexOf(first)] +=
                static_cast<std::uint32_t>(std::ceil(std::ldexp(cells, -grid.unitShift())));
            return;
        }
        const Leaf& leaf = store_.leaf(square.id);
        for (int y = 0; y < Leaf::kSide; ++y) {
            for (unsigned row = leaf.countedInRow(y, Counted::Occupied); row != 0; row &= row - 1) {
                const Point bin = first + Point{std::countr_zero(row) >> grid.level, y >> grid.level};
                if (grid.bins.contains(bin)) ++counts[grid.indexOf(bin)];
            }
        }
    });
}

template <typename Leaf>
LightSum TreeCounter<Leaf>::lightsIn(const Leaf& leaf, int left, int top, int side) const {
    LightSum sum;
    for (int y = top; y < top + side; ++y) {
        for (int x = left; x < left + side; ++x) {
            const State state = leaf.at(x, y);
            sum.add(lights_[state], static_cast<float>(state != 0));
        }
    }
    return sum;
}

template <typename Leaf>
StateLight TreeCounter<Leaf>::lightOf(SquareId id) const {
    if (store_.isLeaf(id)) {
        return store_.memos().leafLights.get(
            id, store_.leafCount(), [&] { return lightsIn(store_.leaf(id), 0, 0, Leaf::kSide).mean(); });
    }
    return store_.memos().nodeLights.get(id, store_.nodeCount(), [&] {
        // Quadrants are weighed by their shares, since their populations could pass a float's range.
        const double whole = populationOf(id, Counted::Occupied);
        LightSum sum;
        for (const SquareId quadrant : store_.node(id).quadrants) {
            if (quadrant == kEmptySquare) continue;
            sum.add(lightOf(quadrant), static_cast<float>(populationOf(quadrant, Counted::Occupied) / whole));
        }
        return sum.mean();
    });
}

template <typename Leaf>
std::vector<Tint> TreeCounter<Leaf>::tintsInBins(const BinGrid& grid, const StateLights& lights) {
    if (lights != lights_) {
        lights_ = lights;
        store_.memos().leafLights = {};
        store_.memos().nodeLights = {};
    }
    std::array<Tint, kMostStates> tintOfState{};
    for (int state = 1; state < kMostStates; ++state) tintOfState[state] = toTint(lights[state]);

    std::vector<Tint> tints(grid.size().area());
    tree_.forEachSquare(grid.cells(), std::max(grid.level, Leaf::kLevel), [&](const PlacedSquare& square) {
        const Point first = firstBinOf(square, grid);
        if (grid.level >= Leaf::kLevel) {
            tints[grid.indexOf(first)] = toTint(lightOf(square.id));
            return;
        }
        const Leaf& leaf = store_.leaf(square.id);
        const int side = 1 << grid.level;
        const Rect bins = (Rect::at(first, Leaf::kSide / side, Leaf::kSide / side) & grid.bins).moved(-first);
        for (auto y = static_cast<int>(bins.top); y < bins.bottom; ++y) {
            for (auto x = static_cast<int>(bins.left); x < bins.right; ++x) {
                tints[grid.indexOf(first + Point{x, y})] =
                    side == 1 ? tintOfState[leaf.at(x, y)] : lightsIn(leaf, x * side, y * side, side).tint();
            }
        }
    });
    return tints;
}

template class TreeCounter<BitLeaf>;
template class TreeCounter<StateLeaf>;

}  // namespace vida

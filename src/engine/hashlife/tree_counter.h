#pragma once

#include "engine/hashlife/tree.h"

namespace vida {

/// Counts a tree's cells. The store remembers each square's share, so a count costs only what is new.
template <typename Leaf>
class TreeCounter {
public:
    TreeCounter(NodeStore<Leaf>& store, const Tree<Leaf>& tree) : store_(store), tree_(tree) {}

    [[nodiscard]] BigInt population(Counted counted) const;
    /// In the plane's own coordinates.
    [[nodiscard]] std::optional<BigRect> bounds(Counted counted) const;

    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) const;
    [[nodiscard]] std::vector<Tint> tintsInBins(const BinGrid& grid, const StateLights& lights);

private:
    /// Exact below 2^53.
    [[nodiscard]] double populationOf(SquareId id, Counted counted) const;
    [[nodiscard]] bool hasAny(SquareId id, Counted counted) const;
    [[nodiscard]] BigInt margin(Counted counted, bool vertical, bool fromEnd) const;

    /// The mean of its cells' lights. It must not be empty.
    [[nodiscard]] StateLight lightOf(SquareId id) const;
    /// Of a square within a leaf.
    [[nodiscard]] LightSum lightsIn(const Leaf& leaf, int left, int top, int side) const;

    NodeStore<Leaf>& store_;
    const Tree<Leaf>& tree_;
    StateLights lights_{};  ///< those that the store's memos were made with
};

}  // namespace vida

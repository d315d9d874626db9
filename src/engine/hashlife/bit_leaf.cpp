#include "engine/hashlife/bit_leaf.h"

#include <bit>

namespace vida {

Quadtree::Id BitLeaf::Exporter::add(const BitLeaf& leaf) {
    Quadtree::Node node{.level = kLevel};
    for (int i = 0; i < 4; ++i) {
        Quadtree::Node quarter;
        for (int y = 0; y < 8; ++y)
            quarter.cells |= (std::uint64_t{leaf.row(i / 2 * 8 + y)} >> i % 2 * 8 & 0xFF) << 8 * y;
        const auto [entry, isNew] = quarters_.try_emplace(quarter.cells);
        if (isNew) entry->second = builder_.addNew(quarter);
        node.children[i] = entry->second;
    }
    return builder_.addNew(node);
}

BitLeaf BitLeaf::of(const Quadtree& tree, Quadtree::Id id) {
    BitLeaf leaf;
    if (tree.leafLevel() == Quadtree::kStateLeafLevel) {
        std::array<State, kSide * kSide> states{};
        tree.copyStates(id, states.data(), kSide);
        for (int i = 0; i < kSide * kSide; ++i) leaf.row(i / kSide) |= states[i] != 0 ? 1 << i % kSide : 0;
        return leaf;
    }
    const auto& quarters = tree.nodes()[id].children;
    for (int y = 0; y < kSide; ++y) {
        const auto byte = [&](int side) {
            return tree.nodes()[quarters[y / 8 * 2 + side]].cells >> y % 8 * 8 & 0xFF;
        };
        leaf.row(y) = static_cast<std::uint16_t>(byte(0) | byte(1) << 8);
    }
    return leaf;
}

int BitLeaf::population(Counted /*counted*/) const {
    int total = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 4>>(rows))
        total += std::popcount(word);
    return total;
}

void BitLeaf::paint(const BlockCells& block, int left, int top, Ink ink) {
    for (int y = 0; y < kSide; ++y) {
        const auto bits = static_cast<std::uint16_t>(block[top + y] >> left);
        row(y) = ink == Ink::Live ? row(y) | bits : row(y) & ~bits;
    }
}

void BitLeaf::copyTo(BlockCells& block, int left, int top) const {
    for (int y = 0; y < kSide; ++y) block[top + y] |= std::uint64_t{row(y)} << left;
}

}  // namespace vida

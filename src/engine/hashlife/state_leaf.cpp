#include "engine/hashlife/state_leaf.h"

#include <algorithm>

namespace vida {
namespace {

bool isCounted(State state, Counted counted) {
    return (state & static_cast<State>(counted)) != 0;
}

}  // namespace

StateLeaf StateLeaf::of(const Quadtree& tree, Quadtree::Id id) {
    StateLeaf leaf;
    tree.copyStates(id, leaf.cells.data(), kSide);
    return leaf;
}

unsigned StateLeaf::countedInRow(int y, Counted counted) const {
    unsigned bits = 0;
    for (int x = 0; x < kSide; ++x) bits |= static_cast<unsigned>(isCounted(at(x, y), counted)) << x;
    return bits;
}

int StateLeaf::population(Counted counted) const {
    int total = 0;
    for (const State state : cells) total += static_cast<int>(isCounted(state, counted));
    return total;
}

void StateLeaf::paint(const BlockCells& block, int left, int top, Ink ink) {
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const State state = block[(top + y) * kBlockSide + left + x];
            if (state != 0) at(x, y) = ink == Ink::Live ? state : 0;
        }
    }
}

void StateLeaf::copyTo(BlockCells& block, int left, int top) const {
    for (int y = 0; y < kSide; ++y) std::copy_n(&at(0, y), kSide, &block[(top + y) * kBlockSide + left]);
}

void StateLeaf::keepInRow(int y, std::uint64_t columns) {
    for (int x = 0; x < kSide; ++x) {
        if ((columns >> x & 1) == 0) at(x, y) = 0;
    }
}

}  // namespace vida

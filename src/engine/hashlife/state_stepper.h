#pragma once

#include "engine/hashlife/state_leaf.h"
#include "platform/memory.h"

namespace vida {

/// Steps the smallest squares under any rule of range 1 that is not Life-like and does not alternate.
///
/// It works on quads of 2×2 cells. Four quads give the one in their middle a generation later, and most
/// patterns have few different fours, so a cache of those spares nearly all the work of the rule.
class StateStepper {
public:
    /// From the lowest byte: north-west, north-east, south-west, south-east.
    using Quad = std::uint32_t;

    explicit StateStepper(Rule rule);

    /// The middle of a square of four leaves, after at most half as many generations as a leaf is wide.
    [[nodiscard]] StateLeaf middleAfter(const std::array<const StateLeaf*, 4>& quadrants, int generations);

private:
    /// Two quads, with the northern in the lower half.
    using Column = std::uint64_t;

    /// All zeros is a true entry, since empty space stays empty.
    struct Entry {
        Column west;
        Column east;
        Quad next;
    };
    static constexpr int kCacheBits = 15;

    [[nodiscard]] Quad next(Column west, Column east);
    [[nodiscard]] Quad nextByRule(Column west, Column east) const;
    [[nodiscard]] State nextState(const Neighbourhood& cells) const;

    Rule rule_;
    PagedArray<Entry> cache_{std::size_t{1} << kCacheBits};
};

}  // namespace vida

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.h"
#include "core/state.h"

namespace vida {

/// The whole numbers from `least` to `most`.
struct Interval {
    std::int32_t least = 0;
    std::int32_t most = 0;

    auto operator<=>(const Interval&) const = default;
};

/// In ascending order, and none touches the next.
using Intervals = std::vector<Interval>;

[[nodiscard]] inline bool contains(const Intervals& intervals, std::int32_t number) {
    return std::ranges::any_of(intervals,
                               [&](Interval at) { return at.least <= number && number <= at.most; });
}

/// A Larger than Life or HROT rule. A cell adds up, for each place around it, the place's weight times the
/// value of the state there. That sum decides birth and survival, and further states decay as in Generations.
struct RangeRule {
    struct Conditions {
        Intervals birth;
        Intervals survival;

        bool operator==(const Conditions&) const = default;
    };

    int states = 2;
    Extent reach;  ///< the columns and the rows on either side of a cell
    /// Row by row, the cell's own among them.
    std::vector<std::int32_t> weights;
    /// Cells are triangles, and those that point the other way use the rows upside down.
    bool flipsOnOddCells = false;
    StateMap values{0, 1};
    /// From an even generation and from an odd one. They are those of stored cells, and differ only under B0.
    std::array<Conditions, 2> phases;

    /// For an even cell.
    [[nodiscard]] std::int32_t weightAt(int dx, int dy) const {
        return weights[(dy + reach.height) * (2 * reach.width + 1) + dx + reach.width];
    }

    [[nodiscard]] State next(State self, std::int32_t sum, bool oddGeneration) const {
        const Conditions& conditions = phases[oddGeneration ? 1 : 0];
        if (self == 0) return contains(conditions.birth, sum) ? 1 : 0;
        if (self == 1 && contains(conditions.survival, sum)) return 1;
        return (self + 1) % states;
    }

    bool operator==(const RangeRule&) const = default;
};

}  // namespace vida

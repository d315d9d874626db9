#pragma once

#include <optional>

#include "rules/range_rule.h"

namespace vida {

/// A small shape without weights, as upright bars. Each different bar's count of live cells slides down the
/// rows, and a cell adds up a count for each bar. All of that fits in bytes.
struct ColumnPlan {
    struct Bar {
        std::size_t rows = 0;  ///< its place in `extents`
        int dx = 0;
    };

    std::vector<Interval> extents;         ///< the rows that bars span
    std::vector<std::vector<Bar>> groups;  ///< each has at most 255 cells
};

/// How to get a RangeRule's sums with few additions. First the cells' values are replaced by their running
/// sums along each direction in turn. Then a cell's sum is that of a few taps into the result: four for a
/// box of any size, some twenty for a diamond or a hexagon, and two a row for a disc.
///
/// Running sums may start anywhere, and may overflow, since the taps take only their differences.
struct RangePlan {
    /// Along it, a place adds the running sum of the place at (-dx, -dy).
    struct Direction {
        int dx = 0;
        int dy = 0;  ///< 0 only for {1, 0}
    };
    struct Tap {
        int dx = 0;
        int dy = 0;
        std::int32_t factor = 0;
    };
    using Taps = std::vector<Tap>;

    /// Taps lie up to this far beyond the rule's reach, to the sides and above.
    static constexpr int kMargin = 4;

    /// `tapsPerDirection` is what a direction costs. With INT_MAX it takes none.
    RangePlan(const RangeRule& rule, int tapsPerDirection);

    std::vector<Direction> directions;
    /// For even cells and, if the rule flips on them, for odd ones.
    std::array<Taps, 2> taps;
    /// Where it is cheaper for a CPU than those.
    std::optional<ColumnPlan> columns;
    /// The rule's, in terms of the taps' sum, which may count the cell itself where the rule does not.
    std::array<RangeRule::Conditions, 2> phases;
    std::int32_t highestListed = 0;  ///< in any of those

    bool isBox = false;            ///< the sum counts the cells in state 1 over the whole reach
    bool fitsSixteenBits = false;  ///< no two sums are equal modulo 2^16
};

}  // namespace vida

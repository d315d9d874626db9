#pragma once

#include "rules/range_rule.h"

namespace vida {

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
    /// The even ones again, in a few lists whose sums each fit a byte. None unless the sums only run down,
    /// and each tap adds or subtracts.
    std::vector<Taps> columnGroups;
    /// The rule's, in terms of the taps' sum, which may count the cell itself where the rule does not.
    std::array<RangeRule::Conditions, 2> phases;

    bool isBox = false;            ///< the sum counts the cells in state 1 over the whole reach
    bool fitsSixteenBits = false;  ///< no two sums are equal modulo 2^16
};

}  // namespace vida

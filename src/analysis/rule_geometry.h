#pragma once

#include <vector>

#include "core/geometry.h"
#include "rules/rule.h"

namespace vida {

/// A turn or a flip about cell (0, 0), of squares or of the hexagons that are stored as squares.
struct GridIsometry {
    Point ofX{1, 0};  ///< where the cell to the east goes
    Point ofY{0, 1};  ///< and the one to the south

    [[nodiscard]] Point imageOf(Point cell) const {
        return {cell.x * ofX.x + cell.y * ofY.x, cell.x * ofX.y + cell.y * ofY.y};
    }
    bool operator==(const GridIsometry&) const = default;
};

struct NeighbourCell {
    Point offset;
    unsigned bit = 0;  ///< in the number of a neighbourhood
};

/// How a Life-like rule sees the grid. It goes by the table, however the rule is spelled.
struct RuleGeometry {
    /// The cell itself, and its four, six or eight neighbours.
    std::vector<NeighbourCell> neighbourhood;
    /// Those under which every pattern runs alike: up to 8 on squares and 12 on hexagons. They are a group.
    std::vector<GridIsometry> symmetries;

    explicit RuleGeometry(const Rule& rule);
};

}  // namespace vida

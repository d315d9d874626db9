#include "engine/reference/range_step.h"

#include <numeric>

namespace vida {

void stepInRange(const RuleAndGrid& ruleAndGrid, bool oddGeneration, const Rect& area,
                 const std::function<State(Point)>& stateAt, const CellVisitor& visit) {
    const RangeRule& rule = *ruleAndGrid.rule.ranged();
    const auto [across, down] = rule.reach;
    const Rect seen = area.grown(across, down);
    std::vector<std::int32_t> values;
    for (Coord y = seen.top; y < seen.bottom; ++y) {
        for (Coord x = seen.left; x < seen.right; ++x) values.push_back(rule.values[stateAt({x, y})]);
    }

    const int placesInRow = 2 * across + 1;
    for (Point cell = area.corner(); cell.y < area.bottom; ++cell.y) {
        for (cell.x = area.left; cell.x < area.right; ++cell.x) {
            const int upright = rule.flipsOnOddCells && ruleAndGrid.isOddCell(cell) ? -1 : 1;
            std::int32_t sum = 0;
            for (int dy = -down; dy <= down; ++dy) {
                const Point first = cell + Point{-across, dy} - seen.corner();
                const std::int32_t* row = &values[first.y * seen.width() + first.x];
                const std::int32_t* weights = &rule.weights[(upright * dy + down) * placesInRow];
                sum = std::inner_product(row, row + placesInRow, weights, sum);
            }
            visit(cell, rule.next(stateAt(cell), sum, oddGeneration));
        }
    }
}

}  // namespace vida

#pragma once

#include <functional>

#include "rules/rule_and_grid.h"

namespace vida {

using CellVisitor = std::function<void(Point, State)>;

/// Visits the next state of each cell of `area` under a RangeRule, found by adding up every place around
/// every cell. Cells are measured from the anchor.
void stepInRange(const RuleAndGrid& ruleAndGrid, bool oddGeneration, const Rect& area,
                 const std::function<State(Point)>& stateAt, const CellVisitor& visit);

}  // namespace vida

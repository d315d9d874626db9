#pragma once

#include "analysis/census.h"
#include "analysis/live_cells.h"

namespace vida {

/// As takeCensus(), for a rule that is not Life-like. An object is a part that stays out of all others'
/// reach. It has no apgcode, and a name that says what it does. Under Investigator, though, the parts that
/// have only two states are counted as under the rule beneath.
[[nodiscard]] std::vector<CensusEntry> takeCensusOfParts(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                                         bool oddGeneration, std::int64_t period,
                                                         const Walls& walls, const Limits& limits,
                                                         std::vector<Trajectories>& trajectories);

}  // namespace vida

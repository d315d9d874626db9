#pragma once

#include "analysis/repeat.h"
#include "core/limits.h"

namespace vida {

/// Whether cells that repeat with a shift really move by it. Where edges join they may only have changed
/// places, as two blinkers do that lie opposite each other and out of step. Throws LimitReached if memory is
/// too short to tell.
[[nodiscard]] bool doesTravel(const RuleAndGrid& ruleAndGrid, const Pattern& cells, bool oddGeneration,
                              const Repeat& repeat, const Limits& limits);

}  // namespace vida

#pragma once

#include "rules/rule_text.h"
#include "rules/transition_table.h"

namespace vida {

/// Reads the lines under @TABLE. Throws InputError, also if it has more than TransitionTable::kMostCases.
[[nodiscard]] TransitionTable readTable(const RuleText& section, const Limits& limits);

}  // namespace vida

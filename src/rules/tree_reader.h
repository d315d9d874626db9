#pragma once

#include "core/limits.h"
#include "rules/rule_text.h"
#include "rules/rule_tree.h"

namespace vida {

/// Reads the lines under @TREE. Throws InputError.
[[nodiscard]] RuleTree readTree(const RuleText& section, const Limits& limits);

}  // namespace vida

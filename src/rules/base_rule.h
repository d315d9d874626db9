#pragma once

#include "rules/rule.h"

namespace vida {

/// The Life-like rule beneath a History, Super or Investigator rule.
[[nodiscard]] Rule baseRuleOf(const Rule& rule);

}  // namespace vida

#pragma once

#include <string_view>

#include "rules/rule.h"

// Larger than Life and HROT rules: R5,C0,M1,S34..58,B34..45,NM or 5,34,45,34,58 or R2,C0,S1-3,5,B7-8,NN. The
// text has no spaces.
namespace vida {

/// Whether the text starts as such a rule does.
[[nodiscard]] bool isRangeNotation(std::string_view text);

/// With two states and no further reach than the 3×3 neighbourhood, the rule is Life-like. Throws InputError.
[[nodiscard]] Rule parseRangeRule(std::string_view text);

}  // namespace vida

#pragma once

#include <optional>
#include <string_view>

#include "rules/rule.h"

// Generations rules: 345/2/4, B2/S345/C4, g4b2s345, or a MAP rule and /4. The text has no spaces.
namespace vida {

[[nodiscard]] bool isGenerations(std::string_view text);

/// Nothing unless isGenerations(). With two states the rule is Life-like. Throws InputError.
[[nodiscard]] std::optional<Rule> parseGenerations(std::string_view text);

}  // namespace vida

#pragma once

#include <optional>
#include <string_view>

#include "rules/rule.h"

namespace vida {

/// A rule that has no notation, and needs no file. The name may be in any case.
[[nodiscard]] std::optional<Rule> builtInRule(std::string_view name);

}  // namespace vida

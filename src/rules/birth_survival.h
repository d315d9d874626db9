#pragma once

#include <string>
#include <string_view>

#include "rules/rule.h"

namespace vida {

struct NamedTable {
    RuleTable table;
    std::string name;  ///< canonical
};

/// Reads a rule given as birth and survival lists, in any order and case, with Hensel's letters or a
/// final V or H. Throws InputError.
[[nodiscard]] NamedTable parseBirthSurvival(std::string_view text);

}  // namespace vida

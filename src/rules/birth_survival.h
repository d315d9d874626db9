#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/table.h"

// Rules given as birth and survival lists, in any order and case, with Hensel's letters, a final V, or a
// final H and the letters of hexagons.
namespace vida {

/// Whether the text starts as such a rule does, and not as a name.
[[nodiscard]] bool isBirthSurvival(std::string_view text);

/// Throws InputError.
[[nodiscard]] NamedTable parseBirthSurvival(std::string_view text);

/// Nothing if the table has no such lists.
[[nodiscard]] std::optional<std::string> spellBirthSurvival(const RuleTable& table);

}  // namespace vida

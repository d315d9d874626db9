#pragma once

#include <string>
#include <string_view>

#include "rules/table.h"

// MAP rules: a whole table in base64.
namespace vida {

/// Whether the text is MAP and as many characters as some table takes.
[[nodiscard]] bool isWholeMap(std::string_view text);

/// Golly counts through a hexagonal table's cells backward under two states, and as they are read under more.
enum class HexagonalOrder { Backward, Reading };

/// Throws InputError.
[[nodiscard]] NamedTable parseMap(std::string_view text, HexagonalOrder order = HexagonalOrder::Backward);

[[nodiscard]] std::string spellMap(const RuleTable& table);

}  // namespace vida

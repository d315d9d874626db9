#pragma once

#include <optional>
#include <string_view>

#include "rules/rule.h"

namespace vida {

/// A rule in the notation of one of MCell's families, which it calls games. Throws InputError unless it is of
/// Generations or Larger than Life, or has two states and looks no further than the 3×3 neighbourhood.
[[nodiscard]] Rule parseMCellRule(std::string_view game, std::string_view text);

/// The family of a rule whose notation shows it with no #GAME line.
[[nodiscard]] std::optional<std::string_view> mcellGameOf(std::string_view text);

}  // namespace vida

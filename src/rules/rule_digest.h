#pragma once

#include <cstdint>

#include "rules/rule.h"

namespace vida {

/// A hash of what a rule does, and not of its name, its colours or the text of its file. Rules that act
/// alike have the same. Checkpoints hold it, so it must never change.
[[nodiscard]] std::uint64_t digestOf(const Rule& rule);

}  // namespace vida

#pragma once

#include "core/pattern.h"

namespace vida {

/// Random cells in all the states below `states`. About half of them are in state 1.
[[nodiscard]] Pattern soupOfStates(const Rect& region, int states, double density, std::uint64_t seed);

}  // namespace vida

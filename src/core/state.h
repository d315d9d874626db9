#pragma once

#include <array>
#include <cstdint>

namespace vida {

/// What a cell holds. 0 is empty space, and under a rule with two states 1 is live.
using State = std::uint8_t;

inline constexpr int kMostStates = 256;

/// What each state becomes.
using StateMap = std::array<State, kMostStates>;

}  // namespace vida

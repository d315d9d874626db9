#pragma once

#include "core/state.h"

namespace vida {

/// Which cells a count takes in: those whose state shares a bit with the value.
enum class Counted : State {
    Occupied = 0xFF,
    Odd = 1,  ///< the live ones, under a rule that has marks
};

}  // namespace vida

#pragma once

#include "core/pattern.h"

namespace vida {

/// About how many different squares of 16×16 cells a pattern has. They would be its leaves in HashLife. A
/// machine has few for its size, and a soup has as many as it can.
[[nodiscard]] std::size_t varietyOf(const Pattern& pattern);

}  // namespace vida

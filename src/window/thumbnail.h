#pragma once

#include "core/cells.h"
#include "core/limits.h"

namespace vida {

/// The cells from the origin, shrunk if need be so that no side is over `side`. Each cell then stands for a
/// square that is not empty, and has the state of one of its cells. A tree is not expanded.
[[nodiscard]] Pattern thumbnailOf(const Cells& cells, int side, const Limits& limits = {});

}  // namespace vida

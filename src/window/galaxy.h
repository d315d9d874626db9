#pragma once

#include <span>

#include "core/pattern.h"

namespace vida {

/// A spiral galaxy that fills `board`, which is centred on the origin. Its arms are clusters of clusters of
/// soup, and copies of the `loners` are strewn between them. Its core is a clearing, and is the same on
/// every large board.
[[nodiscard]] Pattern spiralGalaxy(const Rect& board, std::uint64_t seed, std::span<const Pattern> loners);

}  // namespace vida

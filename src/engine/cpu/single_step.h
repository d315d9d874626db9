#pragma once

#include <cstdint>

#include "engine/cpu/cpu_rule.h"

// The CPU's kernel for one generation, which would not repay a swath. It reads the cells where they lie.
namespace vida {

/// Some tiles of one row and one panel, none at the board's edge, and no wider than a swath.
struct InnerTiles {
    const std::uint64_t* first;  ///< the top-left word
    const std::uint64_t* west;   ///< the word before it, perhaps in another panel
    const std::uint64_t* east;   ///< the word after the top-right one
    std::ptrdiff_t stride;       ///< in words
    int columns;
    const std::uint64_t* next;  ///< the top-left word of the tiles that will probably follow, to prefetch
};

/// The results are laid out as a swath's, and last until this thread's next call. `kernel` is null for Life.
[[nodiscard]] const std::uint8_t* stepOnce(const InnerTiles& tiles, const ColumnKernel* kernel);

}  // namespace vida

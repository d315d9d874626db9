#pragma once

#include <span>

#include "core/pattern.h"

// Cells as rows of bytes, the way that arrays hold them. Cell (x, y) of a region is byte
// (y - top) * stride + (x - left). The bytes between two rows are neither read nor written.
namespace vida {

/// The cells of `region`, from rows of a byte a cell that start `stride` bytes apart.
[[nodiscard]] Pattern patternOfStates(const Rect& region, std::span<const State> states, std::size_t stride);

/// Writes every cell of `region`, zeros too, into such rows.
void copyStates(const Pattern& cells, const Rect& region, std::span<State> states, std::size_t stride);

}  // namespace vida

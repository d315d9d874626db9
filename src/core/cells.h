#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "core/pattern.h"
#include "core/quadtree.h"

namespace vida {

/// All the cells of a file or an engine, in whichever form it holds them.
using Cells = std::variant<Pattern, Quadtree>;

/// Of the cells that are not 0. Nothing if there are none.
[[nodiscard]] std::optional<BigRect> boundsOf(const Cells& cells);
/// The same as a Rect, which is empty if there are none.
[[nodiscard]] Rect clampedBoundsOf(const Cells& cells);

[[nodiscard]] State highestStateOf(const Cells& cells);

/// With each state but 0 replaced by its entry.
[[nodiscard]] Cells mapped(Cells cells, const StateMap& map);

[[nodiscard]] std::size_t bytesOf(const Cells& cells);

/// Whether the cells are a Pattern, or can be made one within `memory` bytes and the 64-bit range.
[[nodiscard]] bool canExpand(const Cells& cells, std::uint64_t memory);

/// Throws InputError, before it allocates, unless canExpand().
[[nodiscard]] Pattern toPattern(Cells cells, std::uint64_t memory);

[[nodiscard]] Quadtree toQuadtree(Cells cells);

}  // namespace vida

#pragma once

#include "core/topology.h"
#include "engine/cpu/panels.h"
#include "engine/cpu/swath.h"

namespace vida {

/// The cells on either side of a piece. Two margins take as much room as a tile.
inline constexpr int kSideMargin = Panels::kTileSize.width / 2;

/// Adds the sources and walls that put a piece of a board into a swath, with its margins as they are seen
/// across any edges. The left margin starts at cell `x` of the swath.
void layPiece(const Topology& board, const Panels& cells, const Rect& piece, int x, Swath& swath);

/// Adds the targets of a piece whose results will be written to `cells`.
void addTargets(const Panels& cells, const Rect& piece, int x, Swath& swath);

}  // namespace vida

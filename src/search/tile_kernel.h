#pragma once

#include <span>

#include "engine/cpu/cpu_rule.h"
#include "search/tile_grid.h"

namespace vida {

/// What a pass made of a tile.
struct TileReport {
    std::uint16_t population;
    /// The tiles that will see a change: three bits for each column from the west, the north one lowest.
    std::uint16_t disturbed;

    static constexpr unsigned kItself = 1U << 4;
};

/// Takes some tiles from an even generation through as many as their margin allows.
struct TilePass {
    static constexpr int kGenerations = TileGrid::kMargin;

    const CpuRule& rule;
    const TileGrid& current;
    TileGrid& next;
    TileGrid* envelope;  ///< if not null, it gains the cells of each generation
};

/// What the rule must be made for.
[[nodiscard]] ColumnLayout tilePassLayout();

/// None of the tiles may touch the grid's edges.
void runPass(const TilePass& pass, std::span<const TileGrid::Tile> tiles, TileReport* reports);

}  // namespace vida

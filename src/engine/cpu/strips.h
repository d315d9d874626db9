#pragma once

#include <array>
#include <span>

#include "engine/cpu/cpu_region.h"
#include "engine/cpu/cpu_rule.h"
#include "engine/tile_pool.h"

// The CPU's kernel for the plane, whose tiles lie in no order.
namespace vida {

/// Cell (x, y) is bit x of word y.
using PlaneTile = std::array<std::uint64_t, CpuRegion::kRows>;

/// One tile's part in a pass.
struct TileJob {
    /// The most generations, and so the farthest that it looks into a neighbour.
    static constexpr int kDeepestPass = 8;
    static constexpr std::size_t kMostAtOnce = 32;

    std::array<const PlaneTile*, 9> around{};  ///< itself and its neighbours, row by row
    PlaneTile* next = nullptr;
    Extent size;  ///< cells beyond it are left dead

    [[nodiscard]] bool isWestOf(const TileJob& other) const { return around[5] == other.around[4]; }
};

/// What the rule must be made for.
[[nodiscard]] ColumnLayout stripColumnLayout();

/// Steps up to kMostAtOnce tiles, and writes a report for each.
void stepTiles(std::span<const TileJob> jobs, const CpuRule& rule, int depth, bool oddGeneration,
               std::span<TilePool::Report> reports);

}  // namespace vida

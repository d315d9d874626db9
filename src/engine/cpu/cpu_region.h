#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "engine/engine.h"

namespace vida {

/// Some of a CPU engine's cells: a run of tiles of a bounded board, or a tile of the plane. Filling, reading
/// and counting are written once, for this.
///
/// Cell (x, y) from the corner is bit x % 64 of row(y)[x / 64], and bits past the right edge are zero.
struct CpuRegion {
    static constexpr int kRows = 32;

    /// Measured from the anchor. Its left is a multiple of 64, and its top of kRows, the most it has.
    Rect cells;
    std::uint64_t* words = nullptr;
    std::size_t wordsPerRow = 0;
    std::size_t stride = 0;  ///< words from a row to the next

    [[nodiscard]] int rows() const { return static_cast<int>(cells.height()); }
    [[nodiscard]] std::uint64_t* row(Coord y) const { return words + static_cast<std::size_t>(y) * stride; }
};

struct RegionStatistics {
    std::uint64_t population = 0;
    Rect bounds;
};

[[nodiscard]] RegionStatistics statisticsOf(const CpuRegion& region);

/// The set bits of some words.
[[nodiscard]] std::uint64_t countBits(std::span<const std::uint64_t> words);

/// Adds the region's cells to the counts. Several threads may do so at once, with different regions.
void addToBins(const CpuRegion& region, const BinGrid& grid, std::span<std::uint32_t> counts);

/// Replaces the cells in `target`, which is measured from `anchor`.
void fillRegion(const CpuRegion& region, const Rect& target, const Soup& soup, Point anchor);

/// Calls `work` with the index of each region, on several threads if there are enough cells to repay that.
void forEachInParallel(std::span<const CpuRegion> regions, int threads,
                       const std::function<void(std::size_t)>& work);

}  // namespace vida

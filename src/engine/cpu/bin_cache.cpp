#include "engine/cpu/bin_cache.h"

#include <numeric>

#include "platform/parallel.h"

namespace vida {

BinCache::BinCache(const SleepMap& map) : stale_(map.live().columns(), map.live().rows()) {}

void BinCache::prepareFor(const BinGrid& grid, const SleepMap& map) {
    // The largest bins are kept for the whole board, so that they outlast a pan or a zoom.
    const Rect board = map.cellsOf(map.allTiles());
    const BinGrid wanted =
        grid.level >= kLargestLevel ? BinGrid{kLargestLevel, board.coarsened(kLargestLevel)} : grid;
    if (wanted == grid_) return;
    counts_ = PagedArray<std::uint32_t>(static_cast<std::size_t>(wanted.bins.area()));
    counts_.preferHugePages(wanted.level < kLargestLevel);
    grid_ = wanted;
    map.addTilesWithCells(stale_);
}

void BinCache::recount(const CpuRegion& region) {
    const Rect bins = region.cells.coarsened(grid_.level) & grid_.bins;
    if (bins.empty()) return;
    for (Coord y = bins.top; y < bins.bottom; ++y)
        std::fill_n(&counts_[grid_.indexOf({bins.left, y})], static_cast<std::size_t>(bins.width()), 0);
    addToBins(region, grid_, {counts_.data(), counts_.size()});
}

std::uint32_t* BinCache::halvesOf(const CpuRegion& region) {
    const bool isWhole =
        region.rows() == CpuRegion::kRows && region.cells.width() % Panels::kTileSize.width == 0;
    if (grid_.level != kLargestLevel || !isWhole) return nullptr;
    return &counts_[grid_.indexOf(region.cells.coarsened(kLargestLevel).corner())];
}

void BinCache::count(const BinGrid& grid, const Panels& cells, const SleepMap& map, int threads,
                     std::span<std::uint32_t> counts) {
    prepareFor(grid, map);
    recountStale(cells, map, threads);
    if (grid == grid_) {
        std::copy_n(counts_.data(), counts.size(), counts.begin());
    } else {
        sumInto(grid, map, counts);
    }
}

void BinCache::recountStale(const Panels& cells, const SleepMap& map, int threads) {
    std::vector<CpuRegion> regions;
    stale_.forEachRun(
        map.tilesOver(grid_.cells()), [&](std::int64_t y, std::int64_t first, std::int64_t end) {
            cells.forEachRegion(y, first, end, [&](const CpuRegion& region) { regions.push_back(region); });
        });
    forEachInParallel(regions, threads, [&](std::size_t i) { recount(regions[i]); });
    stale_.clear();
}

void BinCache::sumInto(const BinGrid& grid, const SleepMap& map, std::span<std::uint32_t> counts) const {
    std::ranges::fill(counts, 0);
    const int levels = grid.level - grid_.level;
    const Rect wanted = grid.cells() & map.cellsOf(map.allTiles());
    map.live().forEachRun(map.tilesOver(wanted), [&](std::int64_t y, std::int64_t first, std::int64_t end) {
        const Rect bins = (map.cellsOf({first, y, end, y + 1}) & wanted).coarsened(grid_.level);
        const auto left = static_cast<std::int64_t>(bins.left);
        const auto right = static_cast<std::int64_t>(bins.right);
        const std::uint32_t* small = &counts_[grid_.indexOf({0, bins.top})];
        std::uint32_t* large = &counts[grid.indexOf({left >> levels, bins.top >> levels})];
        std::int64_t x = left;
        if (levels == 1) {  // a pair to a tile, in a loop that the compiler vectorises
            const std::int64_t tiles = (right - left) / 2;
            for (std::int64_t i = 0; i < tiles; ++i)
                large[i] += small[left + 2 * i] + small[left + 2 * i + 1];
            x += 2 * tiles;
            large += tiles;
        }
        for (; x < right; ++large) {
            const std::int64_t next = std::min(right, ((x >> levels) + 1) << levels);
            *large += grid.inUnits(std::accumulate(small + x, small + next, std::uint64_t{0}));
            x = next;
        }
    });
}

}  // namespace vida

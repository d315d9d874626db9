#pragma once

#include <span>

#include "engine/cpu/panels.h"
#include "engine/sleep_map.h"

namespace vida {

/// The counts that the last picture took from one copy of a bounded board. The next need count only the
/// tiles that have changed, and not even those if the pass that wrote them did.
class BinCache {
public:
    /// The largest bins that lie within a tile. Larger ones are summed from these.
    static constexpr int kLargestLevel = 5;
    static constexpr double kBytesPerTile = 2 * sizeof(std::uint32_t) + 1.0 / 8;  ///< at that level

    explicit BinCache(const SleepMap& map);

    /// Makes it keep what `grid` needs. If that is new, the tiles with cells are yet to be counted.
    void prepareFor(const BinGrid& grid, const SleepMap& map);

    /// Their counts are out of date. Several threads may call the second at once.
    void forget(const Rect& tiles) { stale_.add(tiles); }
    void forget(std::int64_t x, std::int64_t y, std::uint64_t bits) { stale_.addBits(x, y, bits); }
    void forget(const TileSet& tiles) { stale_.add(tiles); }

    /// The caller will recount them all, or else forget them again.
    void promise(const TileSet& tiles) { stale_.remove(tiles); }
    /// Several threads may do so at once, with different regions.
    void recount(const CpuRegion& region);
    /// Where the caller may write the region's counts instead, if they are those of the halves of whole
    /// tiles. Otherwise null.
    [[nodiscard]] std::uint32_t* halvesOf(const CpuRegion& region);

    /// Writes the grid's counts, for `cells` that hold the current generation.
    void count(const BinGrid& grid, const Panels& cells, const SleepMap& map, int threads,
               std::span<std::uint32_t> counts);

private:
    void recountStale(const Panels& cells, const SleepMap& map, int threads);
    void sumInto(const BinGrid& grid, const SleepMap& map, std::span<std::uint32_t> counts) const;

    BinGrid grid_;
    PagedArray<std::uint32_t> counts_;
    TileSet stale_;
};

}  // namespace vida

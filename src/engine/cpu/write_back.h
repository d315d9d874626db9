#pragma once

#include <cstdint>

#include "engine/cpu/cpu_region.h"

// The end of a pass over a bounded board: stepped tiles replace those of two passes ago, and are compared and
// counted on the way.
namespace vida {

struct WriteBack {
    const std::uint8_t* rows;
    std::ptrdiff_t stride;  ///< in bytes
    /// The words that will probably be replaced next, which are prefetched.
    const std::uint64_t* next;
    /// If not null, receives the population of the left and the right half of each tile, which must be whole.
    std::uint32_t* halves;
};

/// Bit i tells of a region's tile i.
struct TileReports {
    std::uint64_t changed = 0;
    std::uint64_t live = 0;
};

/// The region is at most 64 tiles wide.
[[nodiscard]] TileReports writeBack(const CpuRegion& region, const WriteBack& job);

}  // namespace vida

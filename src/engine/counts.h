#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/big_int.h"
#include "core/topology.h"
#include "engine/tint.h"

// What an engine tells of its cells without handing them over.
namespace vida {

namespace gl {
class Texture;
}

struct Statistics {
    BigInt population;              ///< of the cells that are Rule::isLive()
    std::optional<BigRect> bounds;  ///< of those; nothing if there are none
    /// Under a rule that has marks: of all the cells that are not 0.
    std::optional<BigRect> boundsWithMarks;

    /// Of all the cells that are not 0. An empty Rect on an empty board.
    [[nodiscard]] Rect rect() const { return boundsWithMarks ? boundsWithMarks->clamped() : liveRect(); }
    [[nodiscard]] Rect liveRect() const { return bounds ? bounds->clamped() : Rect{}; }
    [[nodiscard]] static Statistics of(std::uint64_t population, const Rect& bounds,
                                       const Rect& withMarks = {}) {
        return {population, population != 0 ? std::optional(BigRect::from(bounds)) : std::nullopt,
                !withMarks.empty() ? std::optional(BigRect::from(withMarks)) : std::nullopt};
    }
    bool operator==(const Statistics&) const = default;
};

/// A grid of square bins, each with a side of 2^level cells. They are numbered from the one whose corner
/// is the topology's anchor.
struct BinGrid {
    static constexpr int kLastExactLevel = 15;

    int level = 0;
    Rect bins;

    [[nodiscard]] Extent size() const { return bins.size(); }
    /// Measured from the anchor.
    [[nodiscard]] Rect cells() const {
        return {bins.left << level, bins.top << level, bins.right << level, bins.bottom << level};
    }
    /// So that a full bin fits 32 bits, larger bins count in units of 2^unitShift() cells, rounding up.
    [[nodiscard]] int unitShift() const { return 2 * std::max(0, level - kLastExactLevel); }
    [[nodiscard]] std::uint32_t inUnits(std::uint64_t cells) const {
        return cells == 0 ? 0 : static_cast<std::uint32_t>(((cells - 1) >> std::min(unitShift(), 63)) + 1);
    }
    /// The part of a bin's area that one count stands for.
    [[nodiscard]] float sharePerCount() const { return std::ldexp(1.0F, unitShift() - 2 * level); }
    [[nodiscard]] std::size_t indexOf(Point bin) const {
        return static_cast<std::size_t>((bin.y - bins.top) * bins.width() + (bin.x - bins.left));
    }
    [[nodiscard]] bool contains(const BinGrid& other) const {
        return level == other.level && bins.contains(other.bins);
    }
    bool operator==(const BinGrid&) const = default;
};

/// With trails of the usual length, a picture depends on this many frames before it.
inline constexpr int kFramesToWarm = 18;

/// What a picture needs counted: some cells, in bins of side 2^level.
struct CountRequest {
    /// A picture's filter reaches this many bins beyond what it shows.
    static constexpr int kFilterReach = 3;
    /// It also needs whole spots, which are 2 to this power bins across, and blends them with the next.
    static constexpr int kSpotLevel = 4;
    static constexpr int kSpotReach = kFilterReach + (1 << kSpotLevel) / 2;

    int level = 0;
    Rect cells;

    /// Leaves out what is far off the board. It is never empty.
    [[nodiscard]] BinGrid gridOn(const Topology& topology) const {
        const auto binsOf = [&](const Rect& region) {
            return region.moved(-topology.anchor()).coarsened(level);
        };
        const Rect spots = binsOf(cells).grown(kSpotReach).coarsened(kSpotLevel);
        const Rect wanted = BinGrid{kSpotLevel, spots}.cells();
        const Rect nearBoard = wanted & binsOf(topology.extent()).grown(2 * kFilterReach);
        return {level, nearBoard.empty() ? Rect::at(wanted.corner(), 1, 1) : nearBoard};
    }
    bool operator==(const CountRequest&) const = default;
};

/// The cells that are not 0 in each bin of a grid: all that a picture is made from.
struct Counts {
    Topology topology;
    BinGrid grid;
    /// In the corner of a texture, if the engine counted them on the GPU.
    std::shared_ptr<const gl::Texture> onGpu;
    /// Otherwise here, row by row.
    std::vector<std::uint32_t> onHost;
    /// From Engine::countWithTints(): the mean colour of those cells, kept where the counts are.
    std::shared_ptr<const gl::Texture> tintsOnGpu;
    std::vector<Tint> tintsOnHost;
};

}  // namespace vida

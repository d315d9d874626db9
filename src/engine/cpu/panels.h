#pragma once

#include <cstdint>

#include "engine/cpu/cpu_region.h"
#include "platform/memory.h"

namespace vida {

/// One copy of a bounded board's cells, as rows of bits. A wide board is cut into upright panels, so that a
/// page of memory holds a compact region, and regions that are never touched take none.
class Panels {
public:
    /// A tile is a column of words.
    static constexpr Extent kTileSize{64, CpuRegion::kRows};

    Panels(std::int64_t width, std::int64_t height);

    /// What they take once every cell is touched.
    [[nodiscard]] static double bytesFor(std::int64_t width, std::int64_t height);

    /// Words from a row to the next.
    [[nodiscard]] std::int64_t stride() const { return stride_; }
    /// The first column of tiles that is not in the panel of column `x`.
    [[nodiscard]] std::int64_t endOfPanel(std::int64_t x) const { return (x / stride_ + 1) * stride_; }

    /// Word `x` of row `y`. A vector may be read from any word.
    [[nodiscard]] std::uint64_t* word(std::int64_t x, std::int64_t y) const {
        const std::int64_t panel = x / stride_;
        return &words_[(panel * height_ + y) * stride_ + x % stride_];
    }

    /// Calls `visit(region)` for each panel's part of the tiles from (first, y) up to (end, y).
    template <typename Visit>
    void forEachRegion(std::int64_t y, std::int64_t first, std::int64_t end, Visit visit) const {
        const std::int64_t top = y * kTileSize.height;
        const std::int64_t bottom = std::min(top + kTileSize.height, height_);
        for (std::int64_t x = first; x < end; x = endOfPanel(x)) {
            const std::int64_t last = std::min(end, endOfPanel(x));
            const Rect cells{x * kTileSize.width, top, std::min(last * kTileSize.width, width_), bottom};
            visit(CpuRegion{cells, word(x, top), static_cast<std::size_t>(last - x),
                            static_cast<std::size_t>(stride())});
        }
    }

    /// A hint that most cells will be touched.
    void expectToFill() { words_.preferHugePages(true); }

private:
    std::int64_t width_;
    std::int64_t height_;
    std::int64_t stride_;
    PagedArray<std::uint64_t> words_;
};

}  // namespace vida

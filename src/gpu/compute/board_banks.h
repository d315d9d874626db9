#pragma once

#include <span>

#include "engine/tile_set.h"
#include "gpu/compute/compute_settings.h"
#include "gpu/compute/gpu_region.h"

namespace vida {

/// The textures of a bounded board. Its rows lie one after the other in a pair of them, or in several pairs
/// (banks) if they are too many for one. Around a bank's cells is a margin: a texel to the left, 16 cells
/// to the right, and rows above and below.
class BoardBanks {
public:
    struct Bank {
        PingPong textures;
        Rect cells;

        [[nodiscard]] std::size_t tiles() const {
            return static_cast<std::size_t>(cells.moved(-cells.corner()).coarsened(kGpuTileLevel).area());
        }
    };

    /// No texture will have more than `mostTexels`. Throws InputError for a board that does not fit.
    BoardBanks(const Topology& board, const ComputeSettings& settings, std::int64_t mostTexels);

    [[nodiscard]] std::span<const Bank> all() const { return banks_; }
    [[nodiscard]] std::uint64_t bytes() const;

    /// The texel of a bank's first cell.
    [[nodiscard]] int start() const { return static_cast<int>(margin_ * pitch_ + 1); }
    /// The texels from a row to the next.
    [[nodiscard]] int pitch() const { return static_cast<int>(pitch_); }
    /// The rows above and below a bank, and so the deepest pass.
    [[nodiscard]] int margin() const { return static_cast<int>(margin_); }

    /// A power of two. It is less than a tile's width only if a bank has no more rows.
    [[nodiscard]] int tileHeight() const { return tileHeight_; }
    /// In each bank but the last.
    [[nodiscard]] std::int64_t tileRowsInBank() const {
        return ceilDiv<std::int64_t>(bankRows_, tileHeight_);
    }
    /// The tiles that overlap some cells of the board, and the cells of some tiles.
    [[nodiscard]] Rect tilesOver(const Rect& cells) const;
    [[nodiscard]] Rect cellsOf(const Rect& tiles) const;
    [[nodiscard]] Rect allTiles() const { return tilesOver(cells_); }
    [[nodiscard]] TileSet noTiles() const;

    /// The part of `cells` that lies in each bank.
    [[nodiscard]] std::vector<GpuRegion> regionsOf(const Rect& cells) const;

    void swap();

private:
    void layOut(const Topology& board, std::int64_t mostTexels);
    [[nodiscard]] std::int64_t marginFor(const Topology& board, std::int64_t rowsThatFit) const;
    [[nodiscard]] std::int64_t texelsFor(std::int64_t rows) const;

    Rect cells_;
    std::int64_t pitch_;
    std::int64_t margin_ = 1;
    std::int64_t bankRows_ = 0;  ///< in each bank but the last
    int tileHeight_ = kGpuTileSide;
    std::vector<Bank> banks_;
};

}  // namespace vida

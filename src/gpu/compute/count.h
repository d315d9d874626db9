#pragma once

#include "engine/counts.h"
#include "gl/context.h"
#include "gpu/compute/gpu_region.h"
#include "gpu/compute/tile_list.h"

namespace vida {

/// One look at some regions' cells, which gives their statistics and a picture's bins together. It is the
/// host's side of shaders/compute/tally.glsl. A stepping kernel may count the first regions on its way.
class Count {
public:
    /// Each region starts at a tile's corner, or at a row that is a multiple of `alignment`. The results
    /// include those of `base`, a finished count of other tiles with the same grid.
    Count(gl::Context& context, std::vector<GpuRegion> regions, const std::optional<BinGrid>& grid,
          int alignment, std::shared_ptr<const Count> base = nullptr);

    /// Gives a program that includes tally.glsl all that it needs.
    void prepare(const gl::Program& program) const;

    /// Counts the regions from `first` on, in their current textures. Only then are there results.
    void finishFrom(std::size_t first);
    /// The same for some tiles, if the regions are all the banks of a board.
    void finishWith(const TileList& tiles);

    [[nodiscard]] const std::optional<BinGrid>& grid() const { return grid_; }
    [[nodiscard]] const std::shared_ptr<const gl::Texture>& bins() const { return bins_; }

    /// Whether statistics() would not have to wait.
    [[nodiscard]] bool isDone() const { return tallyCopy_.value().fence().isReached(); }
    /// The bounds are moved by `anchor`.
    [[nodiscard]] Statistics statistics(Point anchor) const;

private:
    [[nodiscard]] const gl::Program& countingProgram() const;
    /// Of regions that are all in one texture, and are taken to be of one size.
    void countTiles(std::size_t firstRegion, glm::uvec2 tilesPerRegion, std::size_t tiles) const;

    gl::Context& context_;
    std::vector<GpuRegion> regions_;
    std::optional<BinGrid> grid_;
    int alignment_;
    std::shared_ptr<const Count> base_;
    std::size_t tallyCount_ = 0;
    gl::Buffer packedRegions_;
    gl::Buffer tallies_;
    std::shared_ptr<const gl::Texture> bins_;
    std::optional<gl::Readback> tallyCopy_;
};

}  // namespace vida

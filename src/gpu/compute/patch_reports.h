#pragma once

#include "engine/sleep_map.h"
#include "gl/context.h"

namespace vida {

/// What the last two passes over a board's awake tiles say of their patches: which have cells, and which
/// changed. It is the host's side of shaders/compute/board_tile.glsl.
class PatchReports {
public:
    /// A patch is shorter only where a tile is.
    static constexpr int kPatchSide = 64;
    /// One for each copy of the board.
    static constexpr int kPassesKept = 2;

    PatchReports(gl::Context& context, int tileHeight);

    /// The next pass reports on so many tiles. With none, it need not read the cells that it overwrites.
    void beginPass(std::size_t tiles);
    void prepare(const gl::Program& kernel) const;

    /// Whether there is enough for a round of so many passes, which has just ended.
    [[nodiscard]] bool cover(int passes) const;
    /// If so, waits for the GPU, and tells the map of the round's tiles.
    void deliver(int passes, const TileSet& tiles, SleepMap& patches) const;

private:
    using Report = std::uint32_t;

    [[nodiscard]] std::vector<Report> download(int passes) const;

    gl::Context& context_;
    int patchesDownTile_;
    std::size_t tiles_ = 0;
    int passesInARow_ = 0;  ///< that have reported, up to the last
    gl::Buffer last_;
    gl::Buffer beforeLast_;
};

}  // namespace vida

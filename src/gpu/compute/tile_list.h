#pragma once

#include "gl/program.h"
#include "gpu/compute/board_banks.h"

namespace vida {

/// Some tiles of a bounded board, as text is read. It is the host's side of shaders/compute/tile_list.glsl.
class TileList {
public:
    /// All of them, which need no list on the GPU.
    explicit TileList(const BoardBanks& banks);
    /// Those of `tiles` that lie in `area`.
    TileList(const BoardBanks& banks, const TileSet& tiles, const Rect& area);

    [[nodiscard]] std::size_t size() const { return firstInBank_.back(); }
    [[nodiscard]] std::size_t sizeIn(std::size_t bank) const {
        return firstInBank_[bank + 1] - firstInBank_[bank];
    }

    /// Gives a program the tiles of that bank.
    void prepare(const gl::Program& program, std::size_t bank) const;

private:
    bool isListed_;
    std::vector<std::size_t> firstInBank_;  ///< and then the end of the last
    gl::Buffer numbers_;
};

}  // namespace vida

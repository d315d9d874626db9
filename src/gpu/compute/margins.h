#pragma once

#include "engine/tile_set.h"
#include "gpu/compute/board_banks.h"

namespace vida {

/// The parts of a board's margins that a pass will read. It is the host's side of shaders/compute/edges.comp,
/// which fills them with what is seen there, so that the kernels know nothing of wrapping.
class Margins {
public:
    /// For passes of that depth over those tiles. The board and its banks must outlive it.
    Margins(const Topology& board, const BoardBanks& banks, const TileSet& tiles, int depth);

    /// In the current textures.
    void fill(gl::Context& context) const;

private:
    /// Invocations of edges.comp.
    struct Stretch {
        Coord first = 0;
        Coord end = 0;
    };

    /// The invocations for the rows above and below a bank, which come before those for its sides.
    [[nodiscard]] Coord invocationsAcross() const;
    void addAround(const Rect& cells, std::size_t bank);
    void joinStretches(std::size_t bank);

    const Topology& board_;
    const BoardBanks& banks_;
    int depth_;
    std::vector<std::vector<Stretch>> stretches_;  ///< for each bank
};

}  // namespace vida

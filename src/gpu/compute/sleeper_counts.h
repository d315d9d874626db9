#pragma once

#include "gpu/compute/count.h"

namespace vida {

/// Counts a bounded board, and remembers the share of the tiles that sleep, in each copy. The next count of
/// the same view starts from that, and reads only the rest.
class SleeperCounts {
public:
    /// The banks must outlive it.
    SleeperCounts(gl::Context& context, const BoardBanks& banks);

    /// Every tile must be named in one of these before it is written.
    void noteRound(const TileSet& awake);
    void noteEdit(const Rect& tiles);
    void noteSwap() { std::swap(current_, other_); }

    /// Counts the tiles in `area` of the current copy. All that have cells must be in `occupied`.
    [[nodiscard]] std::shared_ptr<const Count> count(const TileSet& occupied, const Rect& area,
                                                     const std::optional<BinGrid>& grid);
    /// The same with no use of the memories, and no change to them.
    [[nodiscard]] std::shared_ptr<const Count> countAfresh(const TileSet& tiles, const Rect& area,
                                                           const std::optional<BinGrid>& grid) const;

private:
    /// Of the tiles in `area` that are not restless.
    struct Memory {
        Rect area;
        std::shared_ptr<const Count> count;
    };

    /// A window takes turns to ask for the two.
    struct Memories {
        Memory forPicture;
        Memory forStatistics;
    };

    [[nodiscard]] std::shared_ptr<const Count> countListed(const TileSet& tiles, const Rect& area,
                                                           const std::optional<BinGrid>& grid,
                                                           std::shared_ptr<const Count> base) const;
    void forget();

    gl::Context& context_;
    const BoardBanks& banks_;
    /// Those that may be written while the memories last. It keeps a tile that has gone to sleep for a while,
    /// since each change to it costs a count of all the others.
    TileSet restless_;
    Memories current_;
    Memories other_;
};

}  // namespace vida

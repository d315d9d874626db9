#pragma once

#include <functional>
#include <mutex>

#include "engine/bytes/byte_counts.h"
#include "engine/bytes/byte_kernel.h"
#include "engine/depth_planner.h"
#include "rules/rule_and_grid.h"

namespace vida {

/// Steps rectangles of a board or of the plane. It gathers each, with all that it sees across any edges,
/// into a window, so that no kernel knows of edges and the cells need no margins. Several threads may use it.
class ByteStepper {
public:
    /// Copies the current cells of an area that lies on the board.
    using Copier = std::function<void(const Rect& area, ByteRows to)>;
    /// Takes the new cells of the area, and flags as wide as that for copyAndCompare().
    using Keeper = std::function<void(ByteRows next, const ColumnFlags& flags)>;

    ByteStepper(const RuleAndGrid& ruleAndGrid, Copier copy);

    /// Of a tile: a power of two, and at least twice the rule's reach.
    [[nodiscard]] int tileSide() const { return tileSide_; }
    [[nodiscard]] double costOfCell() const { return kernel_->costOfCell(); }
    /// How many tiles side by side to step at once: a power of two. More share more of their margins, but
    /// nothing can stop them.
    [[nodiscard]] int tilesAtOnce(int mostColumns) const;
    /// At most what a thread takes to step areas of that size.
    [[nodiscard]] double bytesToStep(Extent size) const;

    /// The generations of the next pass, when `wanted` are left. So many times the reach is at most half a
    /// tile.
    [[nodiscard]] int nextDepth(std::uint64_t wanted) { return depths_.next(wanted, deepest_); }

    void step(const Rect& area, int depth, bool oddGeneration, const Keeper& keep);

private:
    struct Workspace {
        std::vector<State> cells;
        KernelScratch scratch;
    };

    [[nodiscard]] Workspace borrow();
    void giveBack(Workspace workspace);
    void gather(const Rect& window, ByteRows to) const;
    /// The largest rectangle from the corner of `area` that is seen in one piece, at `source`.
    [[nodiscard]] Rect firstPiece(const Rect& area, std::optional<Point> source) const;

    const RuleAndGrid& ruleAndGrid_;
    Copier copy_;
    Extent reach_;
    int tileSide_;
    int deepest_;
    DepthPlanner depths_;
    std::unique_ptr<ByteKernel> kernel_;
    std::mutex mutex_;
    std::vector<Workspace> spare_;
};

void copyCells(ByteRows from, ByteRows to, Extent size);

}  // namespace vida

#pragma once

#include "formats/cell_source.h"

namespace vida {

/// Another source's live cells, all in state 1, for a format that has two states. The source must outlive
/// this.
class LiveCells final : public CellSource {
public:
    LiveCells(const CellSource& cells, const Rule& rule);

    [[nodiscard]] Rect bounds() const override;
    [[nodiscard]] Pattern read(const Rect& region) const override;
    void forEachRun(const std::function<void(const Run&)>& visit) const override;
    void forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const override;
    void checkCanSpellOut() const override { cells_.checkCanSpellOut(); }
    void poll() const override { cells_.poll(); }

    /// Whether any cell so far was above state 1.
    [[nodiscard]] bool lostStates() const { return lostStates_; }

private:
    const CellSource& cells_;
    StateMap map_;
    bool hasMarks_;
    mutable std::optional<Rect> bounds_;
    mutable bool lostStates_ = false;
};

}  // namespace vida

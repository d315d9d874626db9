#pragma once

#include "formats/cell_source.h"

namespace vida {

/// The cells of another source that lie in a frame. It looks at no others, however many there are. The
/// source must outlive this.
class FramedCells final : public CellSource {
public:
    FramedCells(const CellSource& cells, const Rect& frame) : cells_(cells), frame_(frame) {}

    [[nodiscard]] std::optional<Rect> frame() const override { return frame_; }
    [[nodiscard]] Rect bounds() const override;
    [[nodiscard]] Pattern read(const Rect& region) const override { return cells_.read(region & frame_); }
    void forEachRun(const std::function<void(const Run&)>& visit) const override;
    void forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const override;
    void poll() const override { cells_.poll(); }

private:
    const CellSource& cells_;
    Rect frame_;
};

}  // namespace vida

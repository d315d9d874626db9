#include "formats/live_cells.h"

namespace vida {

LiveCells::LiveCells(const CellSource& cells, const Rule& rule)
    : cells_(cells), map_(rule.statesUnder(Rule())), hasMarks_(rule.hasMarks()) {}

Rect LiveCells::bounds() const {
    if (!hasMarks_) return cells_.bounds();
    if (bounds_) return *bounds_;
    Rect live;
    forEachRun([&](const Run& run) { live = live | Rect::at(run.start, run.length, 1); });
    bounds_ = live;
    return live;
}

Pattern LiveCells::read(const Rect& region) const {
    Pattern cells = cells_.read(region);
    if (!cells.hasStates()) return cells;
    lostStates_ = true;
    return cells.mapped(map_);
}

void LiveCells::forEachRun(const std::function<void(const Run&)>& visit) const {
    cells_.forEachRun([&](const Run& run) {
        lostStates_ = lostStates_ || run.state > 1;
        if (map_[run.state] != 0) visit({run.start, run.length});
    });
}

void LiveCells::forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const {
    forEachNodeOf(Quadtree(read(bounds())), leafLevel, begin, visit);
}

}  // namespace vida

#include "formats/framed_cells.h"

namespace vida {

Rect FramedCells::bounds() const {
    Rect all;
    forEachBand(frame_, [&](const Rect& band) { all = all | read(band).bounds(); });
    return all;
}

void FramedCells::forEachRun(const std::function<void(const Run&)>& visit) const {
    forEachBand(frame_, [&](const Rect& band) { read(band).forEachRun(visit); });
}

void FramedCells::forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const {
    forEachNodeOf(Quadtree(read(frame_)), leafLevel, begin, visit);
}

}  // namespace vida

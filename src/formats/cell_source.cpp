#include "formats/cell_source.h"

#include <algorithm>
#include <span>

#include "core/errors.h"
#include "core/numbers.h"

namespace vida {
namespace {

/// Each is `columns` wide, which is the whole width unless it is one row high.
void forEachBandOfSize(const Rect& region, Coord columns, Coord rows,
                       const std::function<void(const Rect&)>& visit) {
    for (Coord top = region.top; top < region.bottom; top += rows) {
        for (Coord left = region.left; left < region.right; left += columns)
            visit(Rect::at({left, top}, columns, rows) & region);
    }
}

}  // namespace

void forEachNodeOf(const Quadtree& tree, int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) {
    if (tree.root() == Quadtree::kEmpty) return begin(0);
    // Golly 3 misreads a root that is a lone leaf. A copy has a larger one.
    const bool isLoneLeaf = tree.nodes().back().level <= Quadtree::kLeafLevel;
    if (isLoneLeaf || tree.leafLevel() != leafLevel)
        return forEachNodeOf(tree.withLeafLevel(leafLevel), leafLevel, begin, visit);
    begin(tree.nodes().back().level);
    for (const Quadtree::Node& node : std::span(tree.nodes()).subspan(1)) visit(node);
}

void forEachBand(const Rect& region, const std::function<void(const Rect&)>& visit) {
    constexpr Coord kBandCells = 1 << 24;
    constexpr Coord kFewestRows = 32;  // fewer take as much memory, since a Pattern's blocks are 64 high
    constexpr Coord kMostRows = 1 << 16;
    constexpr Coord kLongestWholeRow = 1 << 21;
    constexpr Coord kPartOfRow = 1 << 18;
    if (region.empty()) return;
    const bool inParts = region.width() > kLongestWholeRow;
    const Coord columns = inParts ? kPartOfRow : region.width();
    const Coord rows = inParts ? 1 : std::clamp(kBandCells / columns, kFewestRows, kMostRows);
    forEachBandOfSize(region, columns, rows, visit);
}

void forEachByteBand(const Rect& region, const std::function<void(const Rect&)>& visit) {
    constexpr Coord kUsualBytes = 1 << 20;
    constexpr Coord kMostBytes = 4 << 20;
    constexpr Coord kMostRows = 1 << 12;
    constexpr Coord kLongestWholeRow = 1 << 18;
    constexpr Coord kPartOfRow = 1 << 16;
    if (region.empty()) return;
    // A Pattern of thin rows takes as much as one of 64, so long rows come in parts.
    if (region.width() > kLongestWholeRow) return forEachBandOfSize(region, kPartOfRow, 1, visit);
    const Coord usualRows =
        std::clamp<Coord>(kUsualBytes / region.width() / kBlockSide * kBlockSide, kBlockSide, kMostRows);
    forEachBandOfSize(region, region.width(), std::min(usualRows, kMostBytes / region.width()), visit);
}

Rect drawnRegion(const Topology& topology, const CellSource& cells) {
    if (const std::optional<Rect> frame = cells.frame()) return *frame;
    return topology.isBounded() ? topology.extent() : cells.bounds();
}

void checkDrawable(const Rect& region) {
    if (region.area() > 0x1p42 || std::max(region.width(), region.height()) > Topology::kMaxSide) {
        throw InputError("{} by {} cells are too many to write out one by one; save as .rle or .mc",
                         region.width(), region.height());
    }
}

void checkFitsAsArray(const Rect& region, const Limits& limits, std::string_view advice) {
    if (region.area() <= limits.roomBeside(0)) return;
    throw TooLarge("{} by {} cells need {} at a byte each, but the memory is {}; {}", region.width(),
                   region.height(), formatBytes(region.area()),
                   formatBytes(static_cast<double>(limits.memory)), advice);
}

}  // namespace vida

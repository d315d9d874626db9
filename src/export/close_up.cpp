#include "export/close_up.h"

#include <glm/geometric.hpp>

namespace vida {
namespace {

struct Bin {
    Rect cells;
    double count = 0;
};

/// The bins that touch a region and hold cells. They are as fine as `binsAcross` allows.
std::vector<Bin> filledBins(Engine& engine, const Rect& region, int binsAcross, const Limits& limits) {
    limits.poll();
    const Topology& topology = engine.ruleAndGrid().topology;
    const Rect local = (region & topology.extent()).moved(-topology.anchor());
    if (local.empty()) return {};
    int level = 0;
    while (Coord{binsAcross} << level < std::max(local.width(), local.height())) ++level;
    const BinGrid grid{level, local.coarsened(level)};
    std::vector<std::uint32_t> counts(grid.size().area());
    engine.countInBins(grid, counts);

    std::vector<Bin> bins;
    for (Coord y = grid.bins.top; y < grid.bins.bottom; ++y) {
        for (Coord x = grid.bins.left; x < grid.bins.right; ++x) {
            const std::uint32_t count = counts[grid.indexOf({x, y})];
            const Rect cells = BinGrid{level, Rect::at({x, y}, 1, 1)}.cells();
            if (count != 0) bins.push_back({cells.moved(topology.anchor()), static_cast<double>(count)});
        }
    }
    return bins;
}

/// A large rectangle of cells about a view's centre, all of which show.
Rect cellsWithin(const View& view) {
    if (view.shape == CellShape::Square) return view.cells();
    const glm::dvec2 size(view.size.width, view.size.height);
    const double rows = std::min(size.y / kHexagonPitch, size.x) / view.zoom;
    const glm::dvec2 half = glm::dvec2(size.x / view.zoom - rows / 2, rows) / 2.0;
    const SubcellPoint centre = view.camera().centre;
    return Rect::at((centre + -half).cell, 1, 1) | Rect::at((centre + half).cell, 1, 1);
}

/// Cells at the very edge of the view do not count.
bool holdsCells(Engine& engine, const Rect& view, const Limits& limits) {
    constexpr int kBinsAcross = 256;
    const Rect inner = view.grown(-1);
    return std::ranges::any_of(filledBins(engine, view, kBinsAcross, limits),
                               [&](const Bin& bin) { return inner.contains(bin.cells); });
}

/// The mean place of the cells in some bins, of which there must be one.
SubcellPoint centreOfMass(const std::vector<Bin>& bins) {
    const SubcellPoint origin = SubcellPoint::centreOf(bins.front().cells);
    glm::dvec2 moment{};
    double mass = 0;
    for (const Bin& bin : bins) {
        moment += bin.count * (SubcellPoint::centreOf(bin.cells) - origin);
        mass += bin.count;
    }
    return origin + moment / mass;
}

}  // namespace

SubcellPoint aimAtCells(Engine& engine, const Camera& camera, Extent size, const Limits& limits,
                        CellShape shape) {
    constexpr int kBinsAcross = 32;
    constexpr double kReachOfMiddle = 0.125;  // of the pattern's size: a cell that far away counts half

    const Rect view = cellsWithin(View::of(camera, size, shape));
    if (holdsCells(engine, view, limits)) return camera.centre;

    const Rect bounds = engine.statistics().rect() & kEverywhere;
    const double reach = kReachOfMiddle * static_cast<double>(std::max(bounds.width(), bounds.height()));
    const auto appeal = [&](const Bin& bin) {
        const glm::dvec2 way = (SubcellPoint::centreOf(bin.cells) - camera.centre) / reach;
        return bin.count / (1 + glm::dot(way, way));
    };

    // All of a bin this small is in view from any place in it.
    const Coord smallSide = std::max<Coord>(std::min(view.width(), view.height()) / 2, 1);
    for (Rect region = bounds;;) {
        const std::vector<Bin> bins = filledBins(engine, region, kBinsAcross, limits);
        if (bins.empty()) return camera.centre;
        const Rect best = std::ranges::max(bins, {}, appeal).cells;
        if (best.width() <= smallSide) {
            const Rect around = best.grown((smallSide - best.width()) / 2);
            return centreOfMass(filledBins(engine, around, kBinsAcross, limits));
        }
        region = best;
    }
}

}  // namespace vida

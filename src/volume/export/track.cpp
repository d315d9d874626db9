#include "volume/export/track.h"

#include <glm/geometric.hpp>

#include "volume/cells.h"
#include "volume/engine/engines.h"
#include "volume/render/orbit_camera.h"

namespace vida {
namespace {

/// The first place and the length of the shortest arc of a ring that has all its marks. It has some.
std::pair<int, int> shortestArcOver(const std::vector<bool>& marks) {
    const int size = static_cast<int>(marks.size());
    int previous = size - 1;
    while (!marks[previous]) --previous;
    previous -= size;
    int first = 0;
    int widestGap = -1;
    for (int place = 0; place < size; ++place) {
        if (!marks[place]) continue;
        if (place - previous - 1 > widestGap) {
            widestGap = place - previous - 1;
            first = place;
        }
        previous = place;
    }
    return {first, size - widestGap};
}

/// The bounds of the cells, which pass the box's high faces if a small pattern lies across its edges.
Box boundsInOnePiece(VolumeEngine& engine, const Limits& limits) {
    constexpr std::uint64_t kMostCellsToLookAt = 100'000;
    const auto [population, bounds] = engine.statistics();
    const Space& space = engine.space();
    const bool mayLieAcross = glm::any(glm::greaterThan(2 * bounds.size(), space.size));
    if (!space.wraps || !mayLieAcross || population > kMostCellsToLookAt) return bounds;

    std::array<std::vector<bool>, 3> marks;
    for (int axis = 0; axis < Int3::length(); ++axis) marks[axis].resize(space.size[axis]);
    forEachRowOf(engine, bounds, limits, [&](int y, int z, ConstRowWords row) {
        engine.layout().forEachRun(row, [&](int x, int length, State /*state*/) {
            std::fill_n(marks[0].begin() + x, length, true);
            marks[1][y] = true;
            marks[2][z] = true;
        });
    });
    Int3 corner;
    Int3 size;
    for (int axis = 0; axis < Int3::length(); ++axis)
        std::tie(corner[axis], size[axis]) = shortestArcOver(marks[axis]);
    return Box::at(corner, size);
}

/// A growth is mostly round, and would look small if the corners of its bounds had to be in view.
double radiusOf(VolumeEngine& engine, const Box& inOnePiece, const Limits& limits) {
    constexpr std::int64_t kMostCellsToLookAt = 1 << 24;
    if (inOnePiece.cells() > kMostCellsToLookAt) return glm::length(glm::dvec3(inOnePiece.size())) / 2;
    const glm::dvec3 middle = middleOf(inOnePiece);
    double radius = 0;
    forEachRowOf(engine, engine.statistics().bounds, limits, [&](int y, int z, ConstRowWords row) {
        engine.layout().forEachRun(row, [&](int x, int length, State /*state*/) {
            const Int3 start(x, y, z);
            const Int3 laps = glm::lessThan(start, inOnePiece.low);
            const Box run = Box::at(start + laps * engine.space().size, {length, 1, 1});
            const glm::dvec3 farthest = glm::max(middle - glm::dvec3(run.low), glm::dvec3(run.high) - middle);
            radius = std::max(radius, glm::length(farthest));
        });
    });
    return radius;
}

/// Moved by whole boxes, to lie as near as it can to where it was.
Box continuedFrom(const Box& before, const Box& bounds, const Space& space) {
    if (!space.wraps) return bounds;
    const Int3 laps = glm::round((middleOf(before) - middleOf(bounds)) / glm::dvec3(space.size));
    return Box::at(bounds.low + laps * space.size, bounds.size());
}

bool canLookAhead(const VolumeEngine& engine, const ExportRequest& film, const Limits& limits) {
    constexpr double kMostCellUpdates = 1e12;
    constexpr std::int64_t kMostFrames = 100'000;
    const double generations = film.clock()(film.frameCount() - 1).toDouble();
    const double updates = generations * static_cast<double>(engine.space().box().cells());
    const double bytesOfEach = 2.0 * static_cast<double>(engine.layout().bytes());
    return film.frameCount() <= kMostFrames && updates <= kMostCellUpdates &&
           2 * bytesOfEach <= static_cast<double>(limits.memory);
}

}  // namespace

bool fillsMuchOf(const Space& space, const Box& bounds) {
    constexpr double kShare = 0.85;
    return glm::length(glm::dvec3(bounds.size())) > kShare * glm::length(glm::dvec3(space.size));
}

std::vector<Sighting> trackOf(VolumeEngine& engine, const ExportRequest& film, const Limits& limits) {
    const Space& space = engine.space();
    const Box first = boundsInOnePiece(engine, limits);
    if (first.empty() || fillsMuchOf(space, first)) return {};
    std::vector<Sighting> track{{0, first, radiusOf(engine, first, limits)}};
    if (film.frameCount() == 1 || film.step == 0) return track;
    if (!canLookAhead(engine, film, limits)) return {};

    const std::unique_ptr<VolumeEngine> scout = makeCpuVolume(engine.rule(), space, limits);
    copyCells(engine, *scout, limits);
    scout->setGeneration(0);
    const auto clock = film.clock();
    // The frame after the last is where a loop begins again. A step that changes makes no loop.
    const std::int64_t last = film.frameCount() - (film.stepTo ? 1 : 0);
    for (std::int64_t frame = 1; frame <= last; ++frame) {
        const BigInt generations = wholePart(clock(frame)) - scout->generation();
        if (generations == 0) continue;
        scout->run(generations, limits);
        const Box bounds = boundsInOnePiece(*scout, limits);
        if (bounds.empty()) break;
        if (fillsMuchOf(space, bounds)) return {};
        track.push_back({scout->generation().toDouble(), continuedFrom(track.back().bounds, bounds, space),
                         radiusOf(*scout, bounds, limits)});
    }
    return track;
}

}  // namespace vida

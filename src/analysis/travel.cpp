#include "analysis/travel.h"

#include <algorithm>
#include <array>

#include "analysis/copies.h"
#include "analysis/settling.h"

namespace vida {
namespace {

bool outrunsLight(const Repeat& repeat, const Rule& rule) {
    const auto [period, shift] = repeat;
    const Point farthest{Coord{period} * rule.reach().width, Coord{period} * rule.reach().height};
    return !Rect{-farthest.x, -farthest.y, farthest.x + 1, farthest.y + 1}.contains(shift);
}

/// The cells that are not 0 at any time, from now until `generations` later.
Pattern trackOver(std::int64_t generations, const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                  bool oddGeneration, const Limits& limits) {
    const auto engine = makeSideEngine(ruleAndGrid, cells, oddGeneration, limits);
    CellSet visited = cells.occupied();
    for (std::int64_t done = 0; done < generations; ++done) {
        limits.poll();
        engine->advance(1, kNoDeadline);
        engine->forEachPiece([&](const Pattern& piece) { visited.add(piece.occupied()); });
        const std::size_t bytes = visited.blocks().size() * Pattern::kBytesPerBlock;
        if (bytes > limits.memory) failOutOfMemory(limits.memory);
    }
    return {std::move(visited), 1};
}

}  // namespace

bool doesTravel(const RuleAndGrid& ruleAndGrid, const Pattern& cells, bool oddGeneration,
                const Repeat& repeat, const Limits& limits) {
    const Topology& topology = ruleAndGrid.topology;
    if (!topology.isPlainTorus()) return true;
    if (outrunsLight(repeat, ruleAndGrid.rule)) return false;

    // A ship leaves an unbroken track from some cell to that cell's image.
    const Pattern track = trackOver(repeat.period, ruleAndGrid, cells, oddGeneration, limits);
    const std::uint64_t cellsToSplit = track.population() + 2 * cells.population();
    if (cellsToSplit * kBytesPerCellInProof > limits.memory) failOutOfMemory(limits.memory);
    const std::array layers{cells, movedAround(cells, repeat.shift, topology), track};
    Poller poller(limits);
    return std::ranges::any_of(splitApart(layers, ruleAndGrid, poller), [&](const Part& part) {
        poller.tick();
        const Pattern image = movedAround(patternOf(part[0]), repeat.shift, topology);
        return !image.within(patternOf(part[1]).occupied()).empty();
    });
}

}  // namespace vida

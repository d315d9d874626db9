#include "gpu/proof.h"

#include "core/errors.h"
#include "engine/cpu/cpu_engine.h"

namespace vida {
namespace {

/// Bins that lie within a word, across invocations, and across tiles.
constexpr std::array kProofLevels{2, 6, 9};

std::vector<std::uint32_t> binsOf(Engine& engine, const BinGrid& grid) {
    std::vector<std::uint32_t> counts(grid.size().area());
    engine.countInBins(grid, counts);
    return counts;
}

}  // namespace

RuleAndGrid withSides(const RuleAndGrid& ruleAndGrid, std::int64_t side) {
    RuleAndGrid small = ruleAndGrid;
    for (Topology::Axis* axis : {&small.topology.x, &small.topology.y}) {
        if (axis->size != 0) axis->size = side;
        axis->shift %= side;
    }
    return small;
}

void prove(Engine& engine, const ProofPass& pass) {
    const auto judge = makeCpuEngine(engine.ruleAndGrid(), {});
    const Rect area = Rect::centred(pass.side, pass.side);
    const Pattern scratch = Soup(0.5, 2).cellsIn(Rect::centred(9, 9));
    for (Engine* each : {&engine, judge.get()}) {
        each->fill(area, Soup(0.4, 1));
        each->paint(scratch, Ink::Live);
    }
    // A kernel that writes nothing brings the soup back in the second pass, so it fails under any rule.
    for (const int level : kProofLevels) {
        const BinGrid grid = CountRequest{level, area}.gridOn(engine.ruleAndGrid().topology);
        for (Engine* each : {&engine, judge.get()}) {
            each->setGeneration(pass.startsOdd ? 1 : 0);
            if (pass.expectsPicture) each->expectPicture(grid);
        }
        bool agrees = level != kProofLevels.front() || engine.statistics() == judge->statistics();
        for (Engine* each : {&engine, judge.get()}) each->advance(pass.generations, kNoDeadline);
        agrees = agrees && binsOf(engine, grid) == binsOf(*judge, grid);
        agrees = agrees && engine.statistics() == judge->statistics();
        agrees = agrees && engine.read(kEverywhere) == judge->read(kEverywhere);
        if (!agrees) throw Failure("{} gave wrong cells in a check against the CPU", engine.device());
    }
}

}  // namespace vida

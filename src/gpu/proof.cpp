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

void expectAgreement(bool agrees, const Engine& engine) {
    if (!agrees) throw Failure("{} gave wrong cells in a check against the CPU", engine.device());
}

/// Takes both through the pass, as for a picture of that grid.
void step(Engine& engine, Engine& judge, const ProofPass& pass, const BinGrid& grid) {
    for (Engine* each : {&engine, &judge}) {
        each->setGeneration(pass.startsOdd ? 1 : 0);
        if (pass.expectsPicture) each->expectPicture(grid);
        each->advance(pass.generations, kNoDeadline);
    }
}

void compare(Engine& engine, Engine& judge, const BinGrid& grid) {
    expectAgreement(binsOf(engine, grid) == binsOf(judge, grid), engine);
    expectAgreement(engine.statistics() == judge.statistics(), engine);
    expectAgreement(engine.read(kEverywhere) == judge.read(kEverywhere), engine);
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
    Pattern scratch = Soup(0.5, 2).cellsIn(Rect::centred(9, 9));
    for (int state = 2; state < engine.ruleAndGrid().rule.states(); ++state) {
        constexpr int kStatesInRow = 16;
        scratch.add({state % kStatesInRow, state / kStatesInRow}, static_cast<State>(state));
    }
    for (Engine* each : {&engine, judge.get()}) {
        each->fill(area, Soup(0.4, 1));
        each->paint(scratch, Ink::Live);
    }
    expectAgreement(engine.statistics() == judge->statistics(), engine);
    // A kernel that writes nothing brings the soup back in the second pass, so it fails under any rule.
    for (const int level : kProofLevels) {
        const BinGrid grid = CountRequest{level, area}.gridOn(engine.ruleAndGrid().topology);
        step(engine, *judge, pass, grid);
        compare(engine, *judge, grid);
    }
}

void proveSleep(Engine& engine, const ProofPass& pass) {
    constexpr int kPasses = 5;  // up to three find what is empty, and the rest step only what is not
    const Topology& board = engine.ruleAndGrid().topology;
    const Rect area = board.extent();
    // Tiles meet here, and so do the banks of a proof's board.
    const Rect soup = Rect::centred(24, 24).moved(area.corner() + Point{512, 512});
    const auto judge = makeCpuEngine(engine.ruleAndGrid(), {});
    engine.erase(area);
    for (Engine* each : {&engine, judge.get()}) each->fill(soup, Soup(0.4, 3));
    const BinGrid grid = CountRequest{kProofLevels.front(), area}.gridOn(board);
    for (int i = 0; i < kPasses; ++i) step(engine, *judge, pass, grid);
    compare(engine, *judge, grid);
}

}  // namespace vida

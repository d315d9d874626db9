#include "simulation/marks.h"

#include "core/errors.h"
#include "rules/base_rule.h"

namespace vida {
namespace {

Rect liveBoundsOf(const Document& document) {
    const Rule& rule = document.description.ruleAndGrid.rule;
    return clampedBoundsOf(mapped(document.cells, rule.statesUnder(Rule())));
}

}  // namespace

Simulation startSimulation(const EngineFactory& factory, const RuleAndGrid& ruleAndGrid, Workload workload,
                           double cells, Notices& notices) {
    try {
        return {factory, ruleAndGrid, workload, cells};
    } catch (const InputError& obstacle) {
        if (!ruleAndGrid.rule.hasMarks()) throw;
        Simulation plain(factory, {baseRuleOf(ruleAndGrid.rule), ruleAndGrid.topology}, workload, cells);
        notices.push_back(fmt::format("going on under {}, without marks or walls: {}",
                                      plain.ruleAndGrid().rule.name(), obstacle.what()));
        return plain;
    }
}

Rect boundsToCentre(const Document& document) {
    const auto& [rule, topology] = document.description.ruleAndGrid;
    const Rect all = clampedBoundsOf(document.cells);
    if (!rule.hasMarks()) return all;
    const auto keepsAll = [&, board = topology.extent()](const Rect& middle) {
        return board.contains(
            all.moved(Rect::centred(middle.width(), middle.height()).corner() - middle.corner()));
    };
    const Rect live = liveBoundsOf(document);
    return live.empty() || (!keepsAll(live) && keepsAll(all)) ? all : live;
}

void dropMarksOffBoard(Document& document, Point offset) {
    const auto& [rule, topology] = document.description.ruleAndGrid;
    const Rect board = topology.extent().moved(-offset);
    auto* cells = std::get_if<Pattern>(&document.cells);
    if (!rule.hasMarks() || cells == nullptr || board.contains(cells->bounds())) return;
    if (!board.contains(liveBoundsOf(document))) return;
    *cells = cells->clipped(board);
    document.notices.emplace_back("marks that lie off the board were left out; a larger --board keeps them");
}

}  // namespace vida

#pragma once

#include "formats/document.h"
#include "simulation/simulation.h"

// The marks of History and Super never keep a pattern from running where its live cells alone could.
namespace vida {

/// An empty simulation. If the engine cannot hold that rule's marks, it is under the rule without them, and a
/// notice says so. Throws as Simulation's constructor does.
[[nodiscard]] Simulation startSimulation(const EngineFactory& factory, const RuleAndGrid& ruleAndGrid,
                                         Workload workload, double cells, Notices& notices);

/// What goes in the middle of the board: the live cells, unless only another placing keeps all the marks.
[[nodiscard]] Rect boundsToCentre(const Document& document);

/// Drops marks that would lie off the board once the cells are moved by `offset`, if no live cell would.
void dropMarksOffBoard(Document& document, Point offset);

}  // namespace vida

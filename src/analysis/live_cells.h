#pragma once

#include "analysis/parts.h"
#include "rules/base_rule.h"
#include "simulation/simulation.h"

// Under History and Super a spaceship leaves a trail, and so never repeats. But live cells feel no mark other
// than a wall, so they can be followed under a rule that leaves none.
namespace vida {

/// Cells that never change, and that a verdict does not count.
struct Walls {
    /// Investigator's state that kills as a wall does.
    static constexpr State kState = 3;

    BigInt count;

    /// Of the cells that are not walls.
    [[nodiscard]] std::uint64_t populationBeside(const Runs& cells) const;
    [[nodiscard]] Pattern cellsBeside(const Pattern& cells) const;
};

/// What the states of History and Super become under ruleWithWalls().
[[nodiscard]] StateMap liveCellsAndWalls();

/// Investigator over the base rule of a History or Super rule.
[[nodiscard]] Rule ruleWithWalls(const Rule& rule);

/// Puts the live cells under the plainest rule that gives them the same fate. A pattern of any other family
/// is left alone. It takes one step first if the marks would change that. Throws InputError if memory is
/// short.
[[nodiscard]] Walls keepLiveCells(Simulation& simulation, const Limits& limits);

}  // namespace vida

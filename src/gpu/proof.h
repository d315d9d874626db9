#pragma once

#include "engine/engine.h"

// Drivers have faults, and a GPU that computes nothing reports no error. So nothing runs on one for real
// until it has agreed with the CPU on a small board.
namespace vida {

/// The same rule and kind of grid, with finite sides of that length.
[[nodiscard]] RuleAndGrid withSides(const RuleAndGrid& ruleAndGrid, std::int64_t side);

/// What a proof does a few times over.
struct ProofPass {
    std::int64_t side = 0;  ///< of the soup
    int generations = 1;
    bool startsOdd = false;
    bool expectsPicture = false;
};

/// Fills, edits, steps, reads and counts an empty engine, beside the CPU's. Throws Failure if they differ.
void prove(Engine& engine, const ProofPass& pass);

/// The same for a board that is empty but for its middle, so that most of it goes to sleep. The engine need
/// not be empty.
void proveSleep(Engine& engine, const ProofPass& pass);

}  // namespace vida

#pragma once

#include "simulation/simulation.h"

namespace vida {

/// The next generation of `cells` if they were alone on `topology`, under the rule of `simulation` and in the
/// memory that it leaves. It costs what the cells do, however large the board. Throws InputError under a rule
/// whose background blinks, since one part of a board cannot be a generation ahead of the rest there.
///
/// They are measured from the cell `place` of the simulation, which decides the way that triangles point.
[[nodiscard]] Pattern stepAside(Pattern cells, const Topology& topology, const Simulation& simulation,
                                Point place = {});

}  // namespace vida

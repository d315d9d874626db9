#pragma once

#include "export/storyboard.h"
#include "simulation/simulation.h"

namespace vida {

/// The simulation must be at the start of the request's warm-up. This may run it ahead to see what happens,
/// and leaves it no later than the first frame to be seen. Throws InputError if a loop is wanted and nothing
/// repeats.
[[nodiscard]] Storyboard planStoryboard(Simulation& simulation, const ExportRequest& request,
                                        const Limits& limits);

}  // namespace vida

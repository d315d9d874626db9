#pragma once

#include "export/request.h"
#include "options/arguments.h"
#include "simulation/simulation.h"

namespace vida {

/// With --script, makes the request follow the pattern's LifeViewer script in all that the options leave
/// open. The simulation is as it was loaded, and stays so. Throws InputError if the script is malformed.
[[nodiscard]] Notices applyScript(const Arguments& arguments, Simulation& simulation, ExportRequest& request,
                                  const Limits& limits);

}  // namespace vida

#pragma once

#include "analysis/identify.h"
#include "cli/run_request.h"

namespace vida {

/// Where `run --until settled` ends, and why.
struct RunEnding {
    Outcome outcome = Outcome::Unknown;
    BigInt generation;
    bool isSettled = false;  ///< by then
    Notices notices;
};

/// Identifies a copy of the cells. Throws as identify() does.
[[nodiscard]] RunEnding findEnding(Simulation& simulation, const RunRequest& request);

}  // namespace vida

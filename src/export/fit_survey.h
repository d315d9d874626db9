#pragma once

#include <cstdint>
#include <functional>

#include "core/limits.h"
#include "render/camera.h"
#include "simulation/simulation.h"

namespace vida {

/// A film whose camera fits all the live cells, as a script's AUTOFIT does.
struct FitSurvey {
    Extent size;
    std::int64_t frames = 1;
    BigInt first, last;         ///< generations, counted from the simulation's
    bool holdsHistory = false;  ///< the fit also holds wherever cells have been
    CellShape shape = CellShape::Square;
};

/// Runs ahead to see the cells, and comes back. The result gives a smoothed fit for a generation of the film.
/// Throws InputError if there is no room to keep the cells meanwhile.
[[nodiscard]] std::function<Camera(const Generations&)> surveyFits(Simulation& simulation,
                                                                   const FitSurvey& survey,
                                                                   const Limits& limits);

}  // namespace vida

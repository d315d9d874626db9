#pragma once

#include "formats/input.h"
#include "simulation/simulation.h"

namespace vida {

struct SoupSetup {
    double density = 0.5;
    std::uint64_t seed = 0;
    std::optional<Rect> region;  ///< left out, the whole board
};

/// How a simulation starts: the command line's board options.
struct Setup {
    std::optional<std::string> pattern;  ///< as openPattern() takes it
    std::optional<SoupSetup> soup;
    std::optional<Rule> rule;
    std::optional<Topology> topology;
    bool centred = false;                  ///< whether the pattern moves to the middle of the board
    std::shared_ptr<const Pattern> cells;  ///< on the board, in place of a pattern or a soup
};

struct LoadedSimulation {
    Simulation simulation;
    Notices notices;
};

/// Within the factory's limits. Throws InputError.
[[nodiscard]] LoadedSimulation load(const EngineFactory& factory, const Setup& setup, Workload workload);

/// The same with a pattern that is already open.
[[nodiscard]] LoadedSimulation load(const EngineFactory& factory, Input input, const Setup& setup,
                                    Workload workload);

/// The cells that a soup fills. Throws InputError if they are infinitely many or off the board.
[[nodiscard]] Rect regionOf(const SoupSetup& soup, const Topology& topology);

/// Throws InputError unless the cells within `bounds` are all on the board. `name` says whose they are.
void checkOnBoard(const Rect& bounds, const Topology& topology, std::string_view name);

}  // namespace vida

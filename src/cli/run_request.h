#pragma once

#include "options/arguments.h"
#include "simulation/storage.h"

namespace vida {

/// The options of `run` itself. "-" as a name means standard output.
struct RunRequest {
    /// Throws if they are wrong, or if a file that they name cannot or must not be written.
    RunRequest(const Arguments& arguments, const Storage& storage);

    /// Throws if it is clear, before any step, that this simulation's files will not fit.
    void checkRoom(const Simulation& simulation, const Storage& storage) const;

    /// The cells that are printed take the place of the report.
    [[nodiscard]] bool savesToFile() const;
    [[nodiscard]] bool printsCells() const { return print || output == "-"; }
    [[nodiscard]] bool reportsOnStandardError() const;

    BigInt generations;
    BigInt step;
    std::optional<std::string> output, stats, checkpoint;
    bool print, json;
    bool untilSettled;
    bool hasLimit;                               ///< whether `generations` was given
    std::optional<std::int64_t> maxGenerations;  ///< of the look ahead for `untilSettled`
    Seconds checkpointEvery{300};
};

}  // namespace vida

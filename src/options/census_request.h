#pragma once

#include "options/arguments.h"
#include "search/soup_tally.h"

namespace vida {

/// The options of `census`.
struct CensusRequest {
    /// Throws if they are wrong, or if the checkpoint cannot or must not be written.
    explicit CensusRequest(const Arguments& arguments);

    /// Throws InputError if the seeds would pass the last that there is.
    void startAt(std::uint64_t firstSeed);

    SoupFamily family;
    SeedRange seeds;
    bool hasRandomSeed;  ///< then a checkpoint's seed stands
    bool json;
    std::optional<std::string> checkpoint;
    Seconds checkpointEvery;
    /// The command that shows one of these soups, all but its --seed.
    std::string identifyLine;
};

}  // namespace vida

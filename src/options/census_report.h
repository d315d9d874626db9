#pragma once

#include "options/census_request.h"
#include "search/census_checkpoint.h"
#include "search/soup_search.h"

namespace vida {

/// What `census` prints.
struct CensusReport {
    const CensusRequest& request;
    const CensusState& state;
    std::vector<Lifespan> longest;

    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string text() const;
};

/// Why a search gave up, and how to go on.
[[nodiscard]] std::string explainEarlyEnd(SearchEnd end, const SoupTally& tally);

}  // namespace vida

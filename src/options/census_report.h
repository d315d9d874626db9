#pragma once

#include "options/census_request.h"
#include "search/census_checkpoint.h"

namespace vida {

/// What `census` prints.
struct CensusReport {
    const CensusRequest& request;
    const CensusState& state;
    std::vector<Lifespan> longest;

    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string text() const;
};

}  // namespace vida

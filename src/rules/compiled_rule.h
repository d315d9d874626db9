#pragma once

#include <vector>

#include "rules/circuit.h"
#include "rules/rule.h"

namespace vida {

/// A rule as the kernels need it. Compiling is a search, so do it once and keep the result.
struct CompiledRule {
    /// Every kernel has Conway's rule built in, so it gets no circuit.
    bool isConway;

    /// One circuit, or if the rule alternates, those for even and then odd generations. Empty for Conway.
    std::vector<Circuit> phases;

    explicit CompiledRule(const Rule& rule);
};

}  // namespace vida

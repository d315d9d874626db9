#pragma once

#include <optional>

#include "core/symmetry.h"
#include "rules/rule.h"

namespace vida {

/// Soups on the plane that differ only in their seeds.
struct SoupFamily {
    Rule rule;  ///< of two states
    Rect region;
    double density = 0.5;
    Symmetry symmetry;
    /// When to give up on one. Left out, that is sooner than identify() would.
    std::optional<std::int64_t> maxGenerations;
};

}  // namespace vida

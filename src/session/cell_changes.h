#pragma once

#include "core/pattern.h"

// What the history and the editor work out between two sets of cells.
namespace vida {

/// Those of `cells` where `removed` has none, in any state.
[[nodiscard]] Pattern without(Pattern cells, const Pattern& removed);

/// Those of `cells` that `other` does not have in the same state.
[[nodiscard]] Pattern differingFrom(Pattern cells, const Pattern& other);

/// The same cells, all in one state.
[[nodiscard]] Pattern inState(Pattern cells, State state);

}  // namespace vida

#pragma once

#include <memory>

#include "engine/engine.h"

namespace vida {

/// The rules as a textbook gives them, a cell at a time: the judge of the other engines, with which it
/// shares no stepping code. A bounded board is an array, and the plane a set of live cells.
[[nodiscard]] std::unique_ptr<Engine> makeReferenceEngine(const RuleAndGrid& ruleAndGrid,
                                                          std::uint64_t memory);

}  // namespace vida

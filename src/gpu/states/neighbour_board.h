#pragma once

#include "gpu/states/state_board.h"

namespace vida {

/// makeStateBoard() for a rule that is layered or a tree.
[[nodiscard]] std::unique_ptr<Engine> makeNeighbourBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                                         std::uint64_t memory, std::string_view name);

}  // namespace vida

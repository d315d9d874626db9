#pragma once

#include "gpu/states/state_board.h"

namespace vida {

/// Why the GPU cannot run a Larger than Life rule on any board.
[[nodiscard]] std::optional<std::string> obstacleToRangeBoard(const Rule& rule);

/// makeStateBoard() for such a rule.
[[nodiscard]] std::unique_ptr<Engine> makeRangeBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                                     std::uint64_t memory, std::string_view name);

}  // namespace vida

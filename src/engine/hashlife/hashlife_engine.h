#pragma once

#include <memory>

#include "engine/engine.h"

namespace vida {

/// Why HashLife cannot run it. It runs the infinite plane, under a rule of range 1 whose background does not
/// blink.
[[nodiscard]] std::optional<std::string> obstacleToHashLife(const RuleAndGrid& ruleAndGrid);

/// There must be no obstacle.
[[nodiscard]] std::unique_ptr<Engine> makeHashLifeEngine(const RuleAndGrid& ruleAndGrid,
                                                         std::uint64_t memory);

}  // namespace vida

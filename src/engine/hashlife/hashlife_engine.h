#pragma once

#include <memory>

#include "engine/engine.h"

namespace vida {

/// Whether it is the infinite plane, under a rule whose background does not blink.
[[nodiscard]] bool suitsHashLife(const RuleAndGrid& ruleAndGrid);

/// Throws InputError, naming the obstacle, unless suitsHashLife().
[[nodiscard]] std::unique_ptr<Engine> makeHashLifeEngine(const RuleAndGrid& ruleAndGrid,
                                                         std::uint64_t memory);

}  // namespace vida

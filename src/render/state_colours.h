#pragma once

#include <vector>

#include "render/look.h"
#include "rules/rule.h"

namespace vida {

/// The colour that each of the rule's states has close up. The first is the background.
[[nodiscard]] std::vector<Colour> stateColours(const Rule& rule, const Look& look);

}  // namespace vida

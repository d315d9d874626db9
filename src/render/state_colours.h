#pragma once

#include <span>
#include <vector>

#include "render/look.h"
#include "rules/rule.h"

namespace vida {

/// The colour that each of the rule's states has close up. The first is the background.
[[nodiscard]] std::vector<Colour> stateColours(const Rule& rule, const Look& look);

/// The look as a renderer needs it for that rule: with its states, and its own theme if it brings one.
[[nodiscard]] Look lookUnder(const Rule& rule, Look look);

[[nodiscard]] CellShape shapeUnder(const Rule& rule, const Look& look);

/// For Engine::countWithTints().
[[nodiscard]] StateLights lightsOf(std::span<const Colour> states);

}  // namespace vida

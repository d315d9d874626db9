#pragma once

#include <memory>

#include "engine/engine.h"
#include "gl/context.h"

namespace vida {

/// Why the fragment engine cannot run it. It runs boards with wrapped or dead edges, under any Life-like
/// rule.
[[nodiscard]] std::optional<std::string> obstacleToFragmentEngine(const RuleAndGrid& ruleAndGrid);

/// There must be no obstacle. It goes by `name`, and needs only OpenGL 3.3. Throws InputError for a board
/// that does not fit a texture, or `memory`, and DeviceFault if it does not prove right on this device.
[[nodiscard]] std::unique_ptr<Engine> makeFragmentEngine(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                                         std::uint64_t memory, std::string_view name);

}  // namespace vida

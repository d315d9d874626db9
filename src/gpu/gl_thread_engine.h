#pragma once

#include <memory>

#include "engine/engine.h"
#include "gl/context.h"

namespace vida {

/// Makes an engine on the context's thread, and gives one that another thread can use: each call is
/// carried over, and waited for.
[[nodiscard]] std::unique_ptr<Engine> makeOnGlThread(gl::Context& context,
                                                     const std::function<std::unique_ptr<Engine>()>& make);

}  // namespace vida

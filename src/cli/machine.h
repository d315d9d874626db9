#pragma once

#include "backends/backends.h"
#include "gl/headless.h"
#include "platform/signals.h"

namespace vida {

/// The options' limits, and a poll that throws Interrupted once a signal has come.
[[nodiscard]] inline Limits interruptibleLimits(const MachineOptions& options) {
    return options.limits().alsoWatchedBy([](Progress /*done*/) { checkInterrupt(); });
}

/// What a command without a window runs on. OpenGL starts only when something needs it.
struct Machine {
    explicit Machine(const MachineOptions& options)
        : context(options.device),
          engines(makeEngineFactory(options, context, interruptibleLimits(options))) {}

    gl::HeadlessContext context;
    EngineFactory engines;
};

}  // namespace vida

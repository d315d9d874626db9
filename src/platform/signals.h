#pragma once

namespace vida {

/// From now on SIGINT and SIGTERM only raise a flag, so that work can end tidily. A second one kills.
void deferInterrupts();

[[nodiscard]] bool interruptRequested();

/// Throws Interrupted if the flag is up.
void checkInterrupt();

}  // namespace vida

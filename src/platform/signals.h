#pragma once

namespace vida {

/// From now on SIGINT and SIGTERM only raise a flag, so that work can end tidily. A second one kills.
void deferInterrupts();

/// From now on SIGINT and SIGTERM do nothing, for a process that another one tells when to stop.
void ignoreInterrupts();

/// From now on a closed pipe or a limit on file size makes a write fail, and does not kill the process.
void ignoreWriteSignals();

[[nodiscard]] bool interruptRequested();

/// Throws Interrupted if the flag is up.
void checkInterrupt();

}  // namespace vida

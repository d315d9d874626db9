#pragma once

#include "core/clock.h"

// What each system's handler of interrupts does. All of it is safe in a signal handler.
namespace vida {

/// Not everything polls: a driver's compiler and an image encoder do not, nor does freeing a large table.
inline constexpr std::chrono::milliseconds kTimeToAnswer{250};

enum class InterruptKind {
    First,
    Echo,       ///< part of the same request: `timeout` and a closing terminal each send two
    Insistent,  ///< the process should end now
};

/// Raises the flag.
InterruptKind noteInterrupt();

/// Whether waitOnInterrupts() has been called.
[[nodiscard]] bool hasWorkToSave();

/// Performs each CleanupOnKill. The process must end next.
void performCleanups();

}  // namespace vida

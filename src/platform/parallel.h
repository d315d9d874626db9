#pragma once

#include <cstddef>
#include <functional>

namespace vida {

/// The cores this process may use.
[[nodiscard]] int availableThreads();

/// From now on this thread, and those that do its parallelFor(), give way to the others. It cannot be undone.
void lowerThreadPriority();

/// Calls `work` with each index below `count`, on up to `threads` threads. `work` must not throw.
void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace vida

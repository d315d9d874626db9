#pragma once

#include <cstddef>
#include <functional>

namespace vida {

/// The cores this process may use.
[[nodiscard]] int availableThreads();

/// Calls `work` with each index below `count`, on up to `threads` threads. `work` must not throw.
void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace vida

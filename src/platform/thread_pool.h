#pragma once

#include <cstddef>
#include <functional>

// What parallel.cpp needs of each system. The pool is TBB's, or Windows' own.
namespace vida {

/// As many as there are cores for this process.
[[nodiscard]] int poolThreads();

/// parallelFor(), for more than one thread. The caller is one of them.
void runOnPool(std::size_t count, int threads, bool atLowPriority,
               const std::function<void(std::size_t)>& work);

/// Of the calling thread.
void lowerOwnPriority();

}  // namespace vida

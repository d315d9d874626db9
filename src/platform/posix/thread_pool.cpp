#include "platform/thread_pool.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <map>
#include <thread>
#include <vector>

#include "platform/parallel.h"

namespace vida {

int poolThreads() {
    return tbb::info::default_concurrency();
}

void runOnPool(std::size_t count, int threads, bool atLowPriority,
               const std::function<void(std::size_t)>& work) {
#ifdef VIDA_PLAIN_THREADS
    // ThreadSanitizer cannot see how the system's TBB synchronises, so under it plain threads stand in.
    std::vector<std::jthread> workers;
    for (int first = 0; first < threads; ++first) {
        workers.emplace_back([&, first] {
            for (std::size_t index = first; index < count; index += threads) work(index);
        });
    }
    return;
#endif
    thread_local std::map<int, tbb::task_arena> arenas;
    threads = std::min(threads, availableThreads());
    tbb::task_arena& arena = arenas.try_emplace(threads, threads).first->second;
    const auto workAsCaller = [&](std::size_t index) {
        if (atLowPriority) lowerThreadPriority();
        work(index);
    };
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, workAsCaller); });
}

}  // namespace vida

#include "platform/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <thread>
#include <vector>

namespace vida {

namespace {

thread_local bool hasLowPriority = false;

}  // namespace

void lowerThreadPriority() {
    constexpr int kNiceness = 10;  // about a tenth of a core that is wanted elsewhere
    if (hasLowPriority) return;
    hasLowPriority = true;
    [[maybe_unused]] const int reached = nice(kNiceness);  // on Linux it is each thread's own
}

int availableThreads() {
    return tbb::info::default_concurrency();
}

void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
    if (count <= 1 || threads <= 1) {
        for (std::size_t index = 0; index < count; ++index) work(index);
        return;
    }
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
    const auto workAsCaller = [&work, low = hasLowPriority](std::size_t index) {
        if (low) lowerThreadPriority();
        work(index);
    };
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, workAsCaller); });
}

}  // namespace vida

#include "platform/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>
#include <vector>

namespace vida {
namespace {

thread_local bool hasLowPriority = false;

int withinQuota(int threads, std::optional<double> quota) {
    if (!quota) return threads;
    return static_cast<int>(std::clamp<double>(std::ceil(*quota), 1, threads));
}

}  // namespace

void lowerThreadPriority() {
    if (hasLowPriority) return;
    hasLowPriority = true;
    lowerOwnPriority();
}

int availableThreads() {
    static const int kThreads = withinQuota(tbb::info::default_concurrency(), cpuQuota());
    return kThreads;
}

int threadsAmong(std::span<const CoreSet> all, const CoreSet& own, std::optional<double> quota) {
    const auto sharers =
        std::ranges::count_if(all, [&](const CoreSet& other) { return (other & own).any(); });
    const int threads = std::max(1, static_cast<int>(own.count() / sharers));
    if (quota) *quota /= static_cast<double>(all.size());
    return withinQuota(threads, quota);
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

#include "platform/parallel.h"

#include <algorithm>
#include <cmath>

#include "platform/thread_pool.h"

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
    static const int kThreads = withinQuota(poolThreads(), cpuQuota());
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
    runOnPool(count, threads, hasLowPriority, work);
}

}  // namespace vida

#include "platform/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>
#include <vector>

#include "platform/kernel_files.h"

namespace vida {

namespace {

thread_local bool hasLowPriority = false;

int withinQuota(int threads, std::optional<double> quota) {
    if (!quota) return threads;
    return static_cast<int>(std::clamp<double>(std::ceil(*quota), 1, threads));
}

}  // namespace

void lowerThreadPriority() {
    constexpr int kNiceness = 10;  // about a tenth of a core that is wanted elsewhere
    if (hasLowPriority) return;
    hasLowPriority = true;
    [[maybe_unused]] const int reached = nice(kNiceness);  // on Linux it is each thread's own
}

int availableThreads() {
    static const int kThreads = withinQuota(tbb::info::default_concurrency(), cpuQuota());
    return kThreads;
}

std::optional<double> cpuQuota() {
    return cgroupCpuQuota(kOwnCgroups, kCgroupRoot);
}

std::optional<double> cgroupCpuQuota(const std::filesystem::path& membership,
                                     const std::filesystem::path& root) {
    std::optional<double> least;
    for (const auto& [folder, isVersion2] : cgroupsOf("cpu", membership, root)) {
        const auto time = numberIn(folder / (isVersion2 ? "cpu.max" : "cpu.cfs_quota_us"));
        const auto period =
            isVersion2 ? numberIn(folder / "cpu.max", 1) : numberIn(folder / "cpu.cfs_period_us");
        if (!time || period.value_or(0) == 0) continue;
        const double cores = static_cast<double>(*time) / static_cast<double>(*period);
        least = std::min(least.value_or(cores), cores);
    }
    return least;
}

CoreSet allowedCores() {
    static_assert(kMostCores <= CPU_SETSIZE);
    cpu_set_t mask{};
    const bool isKnown = sched_getaffinity(0, sizeof mask, &mask) == 0;  // it fails if there are more cores
    CoreSet cores;
    for (std::size_t core = 0; core < kMostCores; ++core) cores[core] = !isKnown || CPU_ISSET(core, &mask);
    return cores;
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

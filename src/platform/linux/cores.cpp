#include <sched.h>
#include <unistd.h>

#include <algorithm>

#include "platform/linux/kernel_files.h"
#include "platform/parallel.h"
#include "platform/thread_pool.h"

namespace vida {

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

void lowerOwnPriority() {
    constexpr int kNiceness = 10;                          // about a tenth of a core that is wanted elsewhere
    [[maybe_unused]] const int reached = nice(kNiceness);  // on Linux it is each thread's own
}

}  // namespace vida

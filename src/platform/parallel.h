#pragma once

#include <bitset>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>

namespace vida {

/// The cores this process may use, or fewer if its CPU quota would not keep them busy.
[[nodiscard]] int availableThreads();

/// The cores' worth of time that this process's cgroups allow. Nothing if there is no quota.
[[nodiscard]] std::optional<double> cpuQuota();

inline constexpr std::size_t kMostCores = 1024;
using CoreSet = std::bitset<kMostCores>;

/// The cores to which this process is bound.
[[nodiscard]] CoreSet allowedCores();

/// The threads for one of `all` the processes under a quota, which is bound to `own`. It divides its cores
/// with those that are bound to any of them, and has at least one thread.
[[nodiscard]] int threadsAmong(std::span<const CoreSet> all, const CoreSet& own, std::optional<double> quota);

/// From now on this thread, and those that do its parallelFor(), give way to the others. It cannot be undone.
void lowerThreadPriority();

/// Calls `work` with each index below `count`, on up to `threads` threads. `work` must not throw.
void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace vida

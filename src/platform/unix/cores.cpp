#include <pthread.h>
#include <sched.h>

#include <algorithm>

#include "platform/parallel.h"
#include "platform/thread_pool.h"

namespace vida {

std::optional<double> cpuQuota() {
    return std::nullopt;
}

CoreSet allowedCores() {
    CoreSet cores;
    for (int core = 0; core < std::min<int>(availableThreads(), kMostCores); ++core) cores.set(core);
    return cores;
}

void lowerOwnPriority() {
    sched_param lowest{};
    lowest.sched_priority = sched_get_priority_min(SCHED_OTHER);
    pthread_setschedparam(pthread_self(), SCHED_OTHER, &lowest);
}

}  // namespace vida

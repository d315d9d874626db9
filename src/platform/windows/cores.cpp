#include "platform/parallel.h"
#include "platform/thread_pool.h"
#include "platform/windows/calls.h"

namespace vida {

std::optional<double> cpuQuota() {
    return std::nullopt;
}

CoreSet allowedCores() {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return own;
}

void lowerOwnPriority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

}  // namespace vida

#include "platform/thread_pool.h"

#include <algorithm>
#include <atomic>

#include "platform/parallel.h"
#include "platform/windows/calls.h"

namespace vida {
namespace {

struct SharedLoop {
    std::size_t count;
    std::size_t indicesAtOnce;
    bool atLowPriority;
    const std::function<void(std::size_t)>& work;
    std::atomic<std::size_t> next{0};

    void takePart() {
        for (std::size_t first = next.fetch_add(indicesAtOnce); first < count;
             first = next.fetch_add(indicesAtOnce)) {
            for (std::size_t index = first; index < std::min(first + indicesAtOnce, count); ++index)
                work(index);
        }
    }
};

void CALLBACK helpWithLoop(PTP_CALLBACK_INSTANCE /*call*/, void* context, PTP_WORK /*helpers*/) {
    auto& loop = *static_cast<SharedLoop*>(context);
    if (loop.atLowPriority) lowerOwnPriority();
    loop.takePart();
    if (loop.atLowPriority) SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_NORMAL);
}

}  // namespace

int poolThreads() {
    return static_cast<int>(std::max<std::size_t>(allowedCores().count(), 1));
}

void runOnPool(std::size_t count, int threads, bool atLowPriority,
               const std::function<void(std::size_t)>& work) {
    constexpr std::size_t kTurnsEach = 64;  // enough to even out the threads' loads
    const auto sharers = std::min<std::size_t>(std::min(threads, availableThreads()), count);
    SharedLoop loop{count, std::max<std::size_t>(count / (kTurnsEach * sharers), 1), atLowPriority, work};
    const PTP_WORK helpers = CreateThreadpoolWork(helpWithLoop, &loop, nullptr);
    if (helpers == nullptr) return loop.takePart();
    for (std::size_t helper = 1; helper < sharers; ++helper) SubmitThreadpoolWork(helpers);
    loop.takePart();
    constexpr BOOL kDropsThoseNotStarted = TRUE;
    WaitForThreadpoolWorkCallbacks(helpers, kDropsThoseNotStarted);
    CloseThreadpoolWork(helpers);
}

}  // namespace vida

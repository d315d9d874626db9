#include "world/context_lease.h"

#include <map>

namespace vida {
namespace {

struct IdleContexts {
    static constexpr std::size_t kMostKept = 4;

    std::mutex mutex;
    std::multimap<std::optional<int>, std::unique_ptr<ThreadedContext>> byDevice;
};

/// They are never destroyed: at exit their driver may be gone first.
IdleContexts& idleContexts() {
    static auto* const kIdle = new IdleContexts;
    return *kIdle;
}

}  // namespace

ThreadedContext& ContextLease::context() {
    if (context_) return *context_;
    IdleContexts& idle = idleContexts();
    const std::scoped_lock lock(idle.mutex);
    auto entry = idle.byDevice.extract(device_);
    context_ = entry ? std::move(entry.mapped()) : std::make_unique<ThreadedContext>(device_);
    return *context_;
}

void ContextLease::giveBack() {
    if (!context_) return;
    std::unique_ptr<ThreadedContext> context = std::move(context_);
    context->settle();
    if (!context->isWorthKeeping()) return;
    IdleContexts& idle = idleContexts();
    const std::scoped_lock lock(idle.mutex);
    if (idle.byDevice.size() < IdleContexts::kMostKept) idle.byDevice.emplace(device_, std::move(context));
}

}  // namespace vida

#include "window/window_context.h"

#include "platform/parallel.h"

namespace vida {

void WindowContext::call(const std::function<void()>& work) {
    if (std::this_thread::get_id() == thread_) return work();
    std::future<void> done;
    {
        const std::scoped_lock lock(mutex_);
        done = calls_.emplace_back(std::cref(work)).get_future();
    }
    GlfwWindow::wake();
    done.get();
}

bool WindowContext::hasCall() const {
    const std::scoped_lock lock(mutex_);
    return !calls_.empty();
}

void WindowContext::serveCall() {
    std::packaged_task<void()> next;
    {
        const std::scoped_lock lock(mutex_);
        if (calls_.empty()) return;
        next = std::move(calls_.front());
        calls_.pop_front();
    }
    next();
}

void WindowContext::giveWay() {
    if (drawIfDue_) drawIfDue_();
}

void WindowContext::callAside(const std::function<void()>& work) {
    constexpr Seconds kPatience{0.001};
    if (!drawIfDue_ || !window_.hasSecondContext()) return work();
    std::future<void> done = std::async(std::launch::async, [&] {
        lowerThreadPriority();
        window_.useSecondContext(work);
    });
    while (done.wait_for(kPatience) != std::future_status::ready) giveWay();
    done.get();
}

}  // namespace vida

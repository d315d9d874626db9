#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include "gl/headless.h"

namespace vida {

/// A context with no window on a thread of its own, so that any thread may use it, one at a time, and keep
/// whatever context it has itself. Neither the thread nor OpenGL starts before it is needed.
class ThreadedContext final : public gl::HeadlessContext {
public:
    explicit ThreadedContext(std::optional<int> number) : HeadlessContext(number) {}
    ~ThreadedContext() override;

    /// False in the child of a fork() that came after OpenGL had started. A driver does not survive that, so
    /// there all calls throw Failure.
    [[nodiscard]] static bool worksInThisProcess();

    [[nodiscard]] bool isWorthKeeping() const { return hasStarted_ && !isLost_; }

    /// Waits for all the commands so far. A driver's threads crash if the process exits while they have work.
    /// It throws nothing: a context that fails at this is no longer worth keeping.
    void settle();

    const gl::Device& device() override;
    [[nodiscard]] bool isHardware() override { return worksInThisProcess() && HeadlessContext::isHardware(); }
    [[nodiscard]] bool hasOwnThread() const override { return true; }

    void call(const std::function<void()>& work) override { call(work, nullptr); }
    /// The caller does `meanwhile`, if it is set, many times a second. It must not throw.
    void call(const std::function<void()>& work, const std::function<void()>& meanwhile);

private:
    void serve(const std::stop_token& stop);

    bool hasStarted_ = false;
    bool isLost_ = false;
    std::mutex mutex_;
    std::condition_variable_any hasWork_;
    std::packaged_task<void()> work_;
    std::jthread thread_;  ///< last, so that it ends first
};

}  // namespace vida

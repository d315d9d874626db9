#include "world/threaded_context.h"

#include <atomic>

#include "core/errors.h"
#include "platform/process.h"
#include "platform/signals.h"

namespace vida {
namespace {

constexpr int kNoProcess = 0;
std::atomic<int> processWithOpenGl{kNoProcess};

thread_local const ThreadedContext* contextOfThread = nullptr;

}  // namespace

ThreadedContext::~ThreadedContext() {
    if (thread_.joinable()) call([this] { stop(); });
}

bool ThreadedContext::worksInThisProcess() {
    const int owner = processWithOpenGl;
    return owner == kNoProcess || owner == ownProcessId();
}

void ThreadedContext::settle() {
    if (!isWorthKeeping() || !worksInThisProcess()) return;
    try {
        call([] {
            // zink 22.3 does not wait if it was given nothing since it last flushed.
            gl::Texture({1, 1}, gl::kOneWord).clear();
            glFinish();
        });
    } catch (const Failure&) {
        isLost_ = true;
    }
}

const gl::Device& ThreadedContext::device() {
    // Starting sets what the whole process shares: the drivers' displays, and the addresses of the functions.
    static std::mutex starting;
    if (hasStarted_) return device_;
    call([this] {
        const std::scoped_lock lock(starting);
        HeadlessContext::device();
        hasStarted_ = true;
    });
    return device_;
}

void ThreadedContext::call(const std::function<void()>& work, const std::function<void()>& meanwhile) {
    constexpr std::chrono::milliseconds kBetweenLooks{20};
    if (contextOfThread == this) return work();
    if (!worksInThisProcess()) {
        throw Failure(
            "OpenGL does not work in a process that was forked after it started; spawn the process instead");
    }
    if (!thread_.joinable()) {
        processWithOpenGl = ownProcessId();
        thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    }

    // Not kept in the future, which the other thread may be the last to let go of.
    std::exception_ptr failure;
    std::packaged_task<void()> task([&] {
        try {
            work();
        } catch (const DeviceLost&) {
            isLost_ = true;
            failure = std::current_exception();
        } catch (...) {
            failure = std::current_exception();
        }
    });
    std::future<void> done = task.get_future();
    {
        const std::scoped_lock lock(mutex_);
        work_ = std::move(task);
    }
    hasWork_.notify_one();
    while (meanwhile && done.wait_for(kBetweenLooks) != std::future_status::ready) meanwhile();
    done.get();
    if (failure) std::rethrow_exception(failure);
}

void ThreadedContext::serve(const std::stop_token& stop) {
    contextOfThread = this;
    blockWriteSignalsOnThread();  // a film's encoder may end while it is being fed
    std::unique_lock lock(mutex_);
    while (hasWork_.wait(lock, stop, [this] { return work_.valid(); })) {
        std::packaged_task<void()> task = std::move(work_);
        lock.unlock();
        task();
        lock.lock();
    }
}

}  // namespace vida

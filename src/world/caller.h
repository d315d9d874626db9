#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "core/clock.h"
#include "formats/document.h"
#include "vida/vida.h"

namespace vida {

/// The program that has called the library, for the length of one call. Its hooks run only on its own thread.
class Caller {
public:
    explicit Caller(const Hooks& hooks) : hooks_(hooks) {}

    /// Does the work, passes on its notices, and turns what it throws into an Error.
    void serve(const std::function<void()>& work);

    /// Asks whether to go on, if this is the caller's thread and that is due. It throws nothing.
    void ask();
    /// The same, but on any thread it throws Interrupted once the caller wants to stop.
    void poll();

    /// Any thread may call it.
    void notify(const std::string& notice);
    void notify(const Notices& notices);

    [[nodiscard]] bool isOnThisThread() const { return thread_ == std::this_thread::get_id(); }

private:
    const Hooks& hooks_;
    std::thread::id thread_ = std::this_thread::get_id();
    Clock::time_point lastAsked_ = Clock::now();
    std::atomic<bool> wantsToStop_ = false;
    std::exception_ptr thrownByHook_;
    std::mutex noticesMutex_;
    Notices notices_;
};

}  // namespace vida

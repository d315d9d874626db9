#pragma once

#include <future>
#include <mutex>
#include <thread>

#include "gl/context.h"
#include "window/glfw_window.h"

namespace vida {

/// The window's OpenGL context, as a session's thread uses it: calls are carried over to the window's
/// thread, run between frames, and give way to the next. Make it on the window's thread.
class WindowContext final : public gl::Context {
public:
    explicit WindowContext(GlfwWindow& window) : Context(window.device()), window_(window) {}
    ~WindowContext() override { releaseObjects(); }

    /// Half of the display's interval. The other half is for the frame. Any thread may ask.
    [[nodiscard]] std::optional<Seconds> frameBudget() const override { return window_.frameInterval() / 2; }
    [[nodiscard]] bool hasOwnThread() const override { return true; }
    void call(const std::function<void()>& work) override;
    void giveWay() override;
    void callAside(const std::function<void()>& work) override;

    /// `drawIfDue` is how to give way. It must not throw. While it is null, nothing gives way.
    void setFrameDrawer(std::function<void()> drawIfDue) { drawIfDue_ = std::move(drawIfDue); }

    [[nodiscard]] bool hasCall() const;
    /// Runs the call that is waiting, if there is one.
    void serveCall();

private:
    GlfwWindow& window_;
    std::thread::id thread_ = std::this_thread::get_id();
    std::function<void()> drawIfDue_;

    mutable std::mutex mutex_;
    std::deque<std::packaged_task<void()>> calls_;
};

}  // namespace vida

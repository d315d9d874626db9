#include "gl/offscreen.h"

#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "gl/glfw_context.h"

namespace vida::gl {
namespace {

// A WindowKeeper holds GLFW while there are hidden windows. No GlfwWindow may be open meanwhile.
#ifdef __APPLE__

/// Only the main thread may make a window there.
class WindowKeeper {
public:
    WindowKeeper() = default;
    WindowKeeper(const WindowKeeper&) = delete;
    WindowKeeper& operator=(const WindowKeeper&) = delete;
    ~WindowKeeper() { glfwTerminate(); }

    [[nodiscard]] bool hasStarted() const { return hasStarted_; }
    void call(const std::function<void()>& work) { work(); }

private:
    bool hasStarted_ = glfwInit() == GLFW_TRUE;
};

#else

/// A window that leaves its messages unread holds up any program that sends one to all windows. So they
/// belong to a thread that does nothing else, however long the work on their contexts takes.
class WindowKeeper {
public:
    WindowKeeper() {
        std::promise<bool> started;
        std::future<bool> answer = started.get_future();
        thread_ = std::jthread([this](std::promise<bool> promise) { serve(std::move(promise)); },
                               std::move(started));
        hasStarted_ = answer.get();
    }

    ~WindowKeeper() {
        if (hasStarted_) call([this] { isEnding_ = true; });
    }

    [[nodiscard]] bool hasStarted() const { return hasStarted_; }

    void call(const std::function<void()>& work) {
        std::unique_lock lock(mutex_);
        const std::future<void> done = calls_.emplace_back(std::cref(work)).get_future();
        glfwPostEmptyEvent();  // under the lock, so that GLFW cannot have ended
        lock.unlock();
        done.wait();
    }

private:
    void serve(std::promise<bool> started) {
        const bool hasGlfw = glfwInit() == GLFW_TRUE;
        started.set_value(hasGlfw);
        while (hasGlfw && !isEnding_) {
            glfwWaitEvents();
            const std::scoped_lock lock(mutex_);
            for (; !calls_.empty(); calls_.pop_front()) calls_.front()();
        }
        glfwTerminate();
    }

    bool hasStarted_ = false;
    bool isEnding_ = false;  ///< the thread's own
    std::mutex mutex_;
    std::deque<std::packaged_task<void()> > calls_;
    std::jthread thread_;  ///< last, so that it ends first
};

#endif

/// Null if GLFW cannot start.
std::shared_ptr<WindowKeeper> shareWindowKeeper() {
    static std::mutex mutex;
    static std::weak_ptr<WindowKeeper> living;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<WindowKeeper> keeper = living.lock();
    if (!keeper) keeper = std::make_shared<WindowKeeper>();
    living = keeper;
    return keeper->hasStarted() ? keeper : nullptr;
}

class HiddenWindow final : public OffscreenContext {
public:
    explicit HiddenWindow(std::shared_ptr<WindowKeeper> keeper) : keeper_(std::move(keeper)) {
        keeper_->call([this] { window_ = createGlfwWindow(1, 1); });
    }

    ~HiddenWindow() override {
        glfwMakeContextCurrent(nullptr);
        keeper_->call([this] { glfwDestroyWindow(window_); });
    }

    bool makeCurrent() override {
        if (window_ == nullptr) return false;
        glfwMakeContextCurrent(window_);
        return loadFunctions(glfwGetProcAddress);
    }

private:
    std::shared_ptr<WindowKeeper> keeper_;
    GLFWwindow* window_ = nullptr;
};

}  // namespace

std::vector<ListedDevice> listDevices() {
    return {{.isGpu = true}};
}

bool mayHaveSoftwareDevice() {
    return false;
}

std::string_view whyNoDeviceStarts() {
    return "cannot start OpenGL 3.3 in a hidden window; install your GPU's driver, and run vida on a desktop";
}

std::unique_ptr<OffscreenContext> OffscreenContext::open(const ListedDevice& /*device*/) {
    std::shared_ptr<WindowKeeper> keeper = shareWindowKeeper();
    if (!keeper) return nullptr;
    auto window = std::make_unique<HiddenWindow>(std::move(keeper));
    return window->makeCurrent() ? std::move(window) : nullptr;
}

}  // namespace vida::gl

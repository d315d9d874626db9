#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>

#include "core/clock.h"
#include "core/geometry.h"
#include "gl/device.h"

struct GLFWwindow;

namespace vida {

/// Where the pointer is said to be once it has left.
inline constexpr glm::dvec2 kOutsideWindow{-1, -1};

/// Something that the user did. Positions are in the framebuffer's pixels.
struct Event {
    enum class Kind { Move, Press, Release, Wheel, KeyDown, KeyUp, Letter, Drop, Close, Redraw };

    Kind kind = Kind::Redraw;
    glm::dvec2 position{};
    int code = 0;  ///< GLFW's button or key, or a Letter's code point
    bool control = false;
    bool shift = false;
    double notches = 0;
    std::string text;  ///< a key as the actions spell it, such as "Ctrl+Z"; or a dropped file
};

struct WindowSize {
    static constexpr Extent kUsual{1280, 720};

    Extent size = kUsual;
    bool isInPixels = false;  ///< exactly; otherwise it grows with the scale, as far as the screen allows
    bool isMaximised = false;
};

/// The GLFW window, its OpenGL context, and its events.
class GlfwWindow {
public:
    [[nodiscard]] static bool hasDisplay();

    /// Throws Failure if there is no display, or no OpenGL 3.3.
    explicit GlfwWindow(const WindowSize& wanted);
    GlfwWindow(const GlfwWindow&) = delete;
    GlfwWindow& operator=(const GlfwWindow&) = delete;
    ~GlfwWindow();

    [[nodiscard]] GLFWwindow* handle() const { return window_; }
    [[nodiscard]] const gl::Device& device() const { return device_; }
    [[nodiscard]] Extent size() const;
    /// At a scale of 1.
    [[nodiscard]] Extent unscaledSize() const;
    [[nodiscard]] bool isMaximised() const;
    [[nodiscard]] bool isFullScreen() const;
    /// Pixels for each of the panels' units: 2 on a HiDPI screen.
    [[nodiscard]] float scale() const;
    /// Of the monitor that the window was on when sleep() last returned. Any thread may ask.
    [[nodiscard]] Seconds frameInterval() const { return frameInterval_; }

    /// Until the deadline, a new event or wake(). It adds what has come to events().
    void sleep(Deadline deadline);
    [[nodiscard]] bool hasEvents() const { return !events_.empty(); }
    [[nodiscard]] std::deque<Event>& events() { return events_; }
    /// Ends a sleep, from any thread.
    static void wake();

    /// A hidden context that shares objects with the window's, if the driver gave one.
    [[nodiscard]] bool hasSecondContext() const { return second_ != nullptr; }
    /// Runs `work` in that, on the calling thread, and waits for the GPU to finish it.
    void useSecondContext(const std::function<void()>& work) const;

    void show();
    void swap();
    /// On Wayland a swap never waits, so the caller must pace its frames.
    void setWaitsForDisplay(bool waits);
    void setTitle(const std::string& title);
    void toggleFullScreen();
    [[nodiscard]] std::string clipboard() const;
    void setClipboard(const std::string& text);

private:
    void listen();
    void followMonitor();
    void enterFullScreen();
    void leaveFullScreen();
    Event& add(Event::Kind kind, int code = 0, int modifiers = 0);
    void addLetter(unsigned codePoint);

    GLFWwindow* window_ = nullptr;
    GLFWwindow* second_ = nullptr;
    gl::Device device_;
    std::deque<Event> events_;
    glm::dvec2 cursor_{};
    std::string title_;
    mutable Extent shownSize_{1, 1};
    std::array<int, 4> windowedPlace_{};
    bool mayHaveChangedMonitor_ = false;
    std::atomic<Seconds> frameInterval_;
};

}  // namespace vida

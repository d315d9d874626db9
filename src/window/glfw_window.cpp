#include "window/glfw_window.h"

#include <cmath>
#include <cstdlib>
#include <span>

#include "core/errors.h"
#include "core/text.h"
#include "gl/glfw_context.h"
#include "platform/desktop.h"
#include "window/key_names.h"
#include "window/monitors.h"

namespace vida {
namespace {

using Kind = Event::Kind;

/// As they would be on Linux. With Ctrl held a field would refuse what AltGr types, such as a German
/// backslash.
int usualModifiers(GLFWwindow* window, int modifiers) {
    if (kDesktop.hasCommandKey && (modifiers & GLFW_MOD_SUPER) != 0)
        return (modifiers & ~GLFW_MOD_SUPER) | GLFW_MOD_CONTROL;
    const bool mayBeAltGr = kDesktop.reportsAltGrAsTwoKeys && (modifiers & GLFW_MOD_CONTROL) != 0;
    if (mayBeAltGr && glfwGetKey(window, GLFW_KEY_RIGHT_ALT) == GLFW_PRESS)
        return modifiers & ~(GLFW_MOD_CONTROL | GLFW_MOD_ALT);
    return modifiers;
}

GlfwWindow& ownerOf(GLFWwindow* window) {
    return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
}

bool isOnWayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return contains(glfwGetVersionString(), "Wayland");  // GLFW 3.3 is built for one or the other
#endif
}

/// The name by which a desktop finds vida.desktop, for the windows that are made from now on.
void hintApplicationName(const char* name) {
    glfwWindowHintString(GLFW_X11_CLASS_NAME, name);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, name);
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, name);
#endif
}

WindowPlace placeOf(GLFWwindow* window) {
    WindowPlace place;
    glfwGetWindowContentScale(window, &place.scale, nullptr);
    if (isOnWayland()) return place;
    glm::ivec2 corner{};
    glfwGetWindowPos(window, &corner.x, &corner.y);
    Extent size;
    glfwGetWindowSize(window, &size.width, &size.height);
    place.area = Rect::at({corner.x, corner.y}, size.width, size.height);
    return place;
}

Monitor describeMonitor(GLFWmonitor* handle) {
    Monitor monitor;
    const GLFWvidmode* mode = glfwGetVideoMode(handle);
    if (mode == nullptr) return monitor;
    glm::ivec2 corner{};
    glfwGetMonitorPos(handle, &corner.x, &corner.y);
    monitor.area = Rect::at({corner.x, corner.y}, mode->width, mode->height);
    monitor.refreshRate = mode->refreshRate;
    glfwGetMonitorContentScale(handle, &monitor.scale, nullptr);
    return monitor;
}

Extent dividedBy(Extent pixels, float scale) {
    if (scale <= 0) return pixels;
    const auto side = [&](int length) {
        return static_cast<int>(std::lround(static_cast<float>(length) / scale));
    };
    return {side(pixels.width), side(pixels.height)};
}

/// Null if there are no monitors.
GLFWmonitor* monitorOf(GLFWwindow* window) {
    if (GLFWmonitor* filled = glfwGetWindowMonitor(window)) return filled;
    int count = 0;
    GLFWmonitor** handles = glfwGetMonitors(&count);
    if (count == 0) return nullptr;
    std::vector<Monitor> monitors;
    for (int index = 0; index < count; ++index) monitors.push_back(describeMonitor(handles[index]));
    return handles[chooseMonitor(monitors, placeOf(window))];
}

/// Large enough to use, and no larger than the largest screen. Both sizes are at a scale of 1.
Extent withinScreens(Extent size) {
    constexpr Extent kSmallest{320, 240};
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    Extent largest;
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        Extent room;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
        room = dividedBy(room, describeMonitor(monitor).scale);
        if (room.area() > largest.area()) largest = room;
    }
    if (largest.area() == 0) largest = WindowSize::kUsual;
    return {std::max(std::min(size.width, largest.width), kSmallest.width),
            std::max(std::min(size.height, largest.height), kSmallest.height)};
}

}  // namespace

bool GlfwWindow::hasDisplay() {
#ifdef GLFW_PLATFORM_WAYLAND
    // GLFW 3.4 tries Wayland first, and libwayland prints an error if it has no folder to look in.
    const bool hasWayland =
        std::getenv("WAYLAND_DISPLAY") != nullptr || std::getenv("XDG_RUNTIME_DIR") != nullptr;
    if (!hasWayland && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    return glfwInit() == GLFW_TRUE;
}

GlfwWindow::GlfwWindow(const WindowSize& wanted) {
    if (!hasDisplay())
        throw Failure(
            "there is no display to open a window on; 'vida run' and 'vida export' work without one");
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, wanted.isInPixels ? GLFW_FALSE : GLFW_TRUE);
#ifdef GLFW_SCALE_FRAMEBUFFER
    glfwWindowHint(GLFW_SCALE_FRAMEBUFFER,
                   wanted.isInPixels ? GLFW_FALSE : GLFW_TRUE);  // the same, for Wayland
#endif
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // it may fill one monitor while the user works on another
    glfwWindowHint(GLFW_MAXIMIZED, wanted.isMaximised ? GLFW_TRUE : GLFW_FALSE);
    hintApplicationName("vida");
    const Extent size = wanted.isInPixels ? wanted.size : withinScreens(wanted.size);
    window_ = gl::createGlfwWindow(size.width, size.height);
    if (window_ == nullptr)
        throw Failure("cannot open a window with OpenGL 3.3; install your GPU's driver{}",
                      kDesktop.orDriverOnCpu);

    // Sharing needs the same hints, but for the name by which a desktop knows the real window.
    hintApplicationName("hidden");
    glfwWindowHint(GLFW_MAXIMIZED, GLFW_FALSE);
    second_ = glfwCreateWindow(1, 1, "", nullptr, window_);

    glfwMakeContextCurrent(window_);
    device_ = gl::load(glfwGetProcAddress);
    setWaitsForDisplay(true);
    followMonitor();
    listen();
}

GlfwWindow::~GlfwWindow() {
    // GLFW 3.4 on Wayland crashes in glfwTerminate() if events from the last swap are still unread.
    glfwPollEvents();
    glfwDestroyWindow(second_);
    glfwDestroyWindow(window_);
    glfwTerminate();
}

Event& GlfwWindow::add(Kind kind, int code, int modifiers) {
    const bool control = (usualModifiers(window_, modifiers) & GLFW_MOD_CONTROL) != 0;
    return events_.emplace_back(Event{kind, cursor_, code, control, (modifiers & GLFW_MOD_SHIFT) != 0});
}

void GlfwWindow::addLetter(unsigned codePoint) {
    const std::string name = nameOfSymbol(codePoint);
    // With AltGr, which GLFW does not report, a letter's key may type a symbol. Then it is not that letter.
    const bool followsKey = !events_.empty() && events_.back().kind == Kind::KeyDown;
    if (followsKey && !name.empty()) events_.back().text.clear();
    add(Kind::Letter, static_cast<int>(codePoint)).text = name;
}

void GlfwWindow::listen() {
    glfwSetWindowUserPointer(window_, this);
    const auto moved = [](GLFWwindow* window, double x, double y) {
        GlfwWindow& owner = ownerOf(window);
        int width = 0;
        glfwGetWindowSize(window, &width, nullptr);
        owner.cursor_ = glm::dvec2(x, y) * (static_cast<double>(owner.size().width) / std::max(width, 1));
        owner.add(Kind::Move);
    };
    glfwSetCursorPosCallback(window_, moved);
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int hasEntered) {
        bool isDragging = false;
        for (int button = 0; button <= GLFW_MOUSE_BUTTON_LAST; ++button)
            isDragging = isDragging || glfwGetMouseButton(window, button) == GLFW_PRESS;
        if (hasEntered != 0 || isDragging) return;
        ownerOf(window).cursor_ = kOutsideWindow;
        ownerOf(window).add(Kind::Move);
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        ownerOf(window).add(action == GLFW_PRESS ? Kind::Press : Kind::Release, button, modifiers);
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
        const bool shift = glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS ||
                           glfwGetKey(window, GLFW_KEY_RIGHT_SHIFT) == GLFW_PRESS;
        ownerOf(window).add(Kind::Wheel, 0, shift ? GLFW_MOD_SHIFT : 0).notches = notches;
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        ownerOf(window).add(action == GLFW_RELEASE ? Kind::KeyUp : Kind::KeyDown, key, modifiers).text =
            nameOfKey(key, scancode, usualModifiers(window, modifiers));
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned code) { ownerOf(window).addLetter(code); });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) ownerOf(window).add(Kind::Drop).text = paths[0];
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { ownerOf(window).add(Kind::Close); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { ownerOf(window).add(Kind::Redraw); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) {
        ownerOf(window).mayHaveChangedMonitor_ = true;
        ownerOf(window).add(Kind::Redraw);
    });
    glfwSetWindowPosCallback(
        window_, [](GLFWwindow* window, int, int) { ownerOf(window).mayHaveChangedMonitor_ = true; });
}

/// On X11 this asks the server several things, so it is not for every frame.
void GlfwWindow::followMonitor() {
    constexpr int kLeastCredibleRate = 24;
    constexpr int kUsualRate = 60;
    GLFWmonitor* monitor = monitorOf(window_);
    const int rate = monitor != nullptr ? describeMonitor(monitor).refreshRate : 0;
    frameInterval_ = Seconds(1.0 / (rate >= kLeastCredibleRate ? rate : kUsualRate));
    mayHaveChangedMonitor_ = false;
}

Extent GlfwWindow::size() const {
    Extent size;
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    if (size.area() > 0) shownSize_ = size;  // on Windows a minimised window has none
    return shownSize_;
}

Extent GlfwWindow::unscaledSize() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return dividedBy(size(), scale);
}

bool GlfwWindow::isMaximised() const {
    return glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) == GLFW_TRUE;
}

bool GlfwWindow::isFullScreen() const {
    return glfwGetWindowMonitor(window_) != nullptr;
}

float GlfwWindow::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::clamp(scale, 1.0F, 4.0F);
}

void GlfwWindow::sleep(Deadline deadline) {
    const Seconds time = deadline - Clock::now();
    if (time.count() > 0) {
        glfwWaitEventsTimeout(time.count());
    } else {
        glfwPollEvents();
    }
    if (mayHaveChangedMonitor_) followMonitor();
}

void GlfwWindow::wake() {
    glfwPostEmptyEvent();
}

void GlfwWindow::useSecondContext(const std::function<void()>& work) const {
    const auto release = [](GLFWwindow* /*window*/) {
        glFinish();
        glfwMakeContextCurrent(nullptr);
    };
    const std::unique_ptr<GLFWwindow, decltype(release)> current(second_, release);
    glfwMakeContextCurrent(current.get());
    gl::prepareContext();
    work();
}

void GlfwWindow::show() {
    glfwShowWindow(window_);
}

void GlfwWindow::swap() {
    glfwSwapBuffers(window_);
    gl::checkErrors();
}

void GlfwWindow::setWaitsForDisplay(bool waits) {
    // Wayland tells a hidden window of no frames, so a swap that waited for one would stop the program
    // (Mesa 25.0 under GLFW 3.4). Its compositors do not tear, whatever the interval.
    glfwSwapInterval(waits && !isOnWayland() ? 1 : 0);
}

void GlfwWindow::setTitle(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(window_, title.c_str());
}

void GlfwWindow::toggleFullScreen() {
    if (isFullScreen()) {
        leaveFullScreen();
    } else {
        enterFullScreen();
    }
}

void GlfwWindow::enterFullScreen() {
    auto& [x, y, width, height] = windowedPlace_;
    GLFWmonitor* monitor = monitorOf(window_);
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) return;
    glfwGetWindowPos(window_, &x, &y);
    glfwGetWindowSize(window_, &width, &height);
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void GlfwWindow::leaveFullScreen() {
    auto [x, y, width, height] = windowedPlace_;
    // GLFW 3.4 resizes before the compositor has agreed, and Weston 14 disconnects a window that is larger
    // than the screen which it still fills.
    if (isOnWayland()) {
        Extent screen;
        glfwGetWindowSize(window_, &screen.width, &screen.height);
        width = std::min(width, screen.width);
        height = std::min(height, screen.height);
    }
    glfwSetWindowMonitor(window_, nullptr, x, y, width, height, 0);
}

std::string GlfwWindow::clipboard() const {
    const char* text = glfwGetClipboardString(window_);
    return text != nullptr ? text : "";
}

void GlfwWindow::setClipboard(const std::string& text) {
    glfwSetClipboardString(window_, text.c_str());
}

}  // namespace vida

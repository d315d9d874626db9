#include "window/glfw_window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cstdlib>
#include <map>

#include "core/errors.h"
#include "core/text.h"

namespace vida {
namespace {

using Kind = Event::Kind;

/// Letters follow the keyboard's layout. Other symbols do too, since they arrive as text instead.
std::string nameOfKey(int key, int scancode, int modifiers) {
    static const std::map<int, const char*> kNames{
        {GLFW_KEY_ENTER, "Enter"},      {GLFW_KEY_KP_ENTER, "Enter"},
        {GLFW_KEY_SPACE, "Space"},      {GLFW_KEY_TAB, "Tab"},
        {GLFW_KEY_ESCAPE, "Esc"},       {GLFW_KEY_DELETE, "Delete"},
        {GLFW_KEY_BACKSPACE, "Delete"}, {GLFW_KEY_LEFT, "Left"},
        {GLFW_KEY_RIGHT, "Right"},      {GLFW_KEY_UP, "Up"},
        {GLFW_KEY_DOWN, "Down"},
    };
    std::string name;
    if (const auto known = kNames.find(key); known != kNames.end()) {
        name = known->second;
    } else if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        name = fmt::format("F{}", key - GLFW_KEY_F1 + 1);
    } else if (const char* printed = glfwGetKeyName(key, scancode)) {
        const char letter = toLower(printed[0]);
        if (letter >= 'a' && letter <= 'z') name = static_cast<char>(letter - 'a' + 'A');
        // A layout in another script keeps the Latin letters' places.
        if (static_cast<unsigned char>(letter) > 0x7F && key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
            name = static_cast<char>(key);
    }
    if (name.empty() || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return "";
    return fmt::format("{}{}{}", (modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" : "",
                       (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "", name);
}

GlfwWindow& ownerOf(GLFWwindow* window) {
    return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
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

GlfwWindow::GlfwWindow(std::optional<Extent> pixels) {
    if (!hasDisplay())
        throw Failure(
            "there is no display to open a window on; 'vida run' and 'vida export' work without one");
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, gl::isDebugging() ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, pixels ? GLFW_FALSE : GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    for (const int unused : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS}) glfwWindowHint(unused, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "vida");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "vida");
    const Extent size = pixels.value_or(Extent{1280, 720});
    for (const auto& [major, reportsResets] : gl::kContextRequests) {
        if (window_ != nullptr) break;
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS,
                       reportsResets ? GLFW_LOSE_CONTEXT_ON_RESET : GLFW_NO_ROBUSTNESS);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        window_ = glfwCreateWindow(size.width, size.height, "vida", nullptr, nullptr);
    }
    if (window_ == nullptr)
        throw Failure("cannot open a window with OpenGL 3.3; install your GPU's driver, or libgl1-mesa-dri");

    // Sharing needs the same hints, but for the name by which a desktop knows the real window.
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "hidden");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "hidden");
    second_ = glfwCreateWindow(1, 1, "", nullptr, window_);

    glfwMakeContextCurrent(window_);
    device_ = gl::load(glfwGetProcAddress);
    setWaitsForDisplay(true);
    listen();
}

GlfwWindow::~GlfwWindow() {
    glfwDestroyWindow(second_);
    glfwDestroyWindow(window_);
    glfwTerminate();
}

Event& GlfwWindow::add(Kind kind, int code, int modifiers) {
    return events_.emplace_back(
        Event{kind, cursor_, code, (modifiers & GLFW_MOD_CONTROL) != 0, (modifiers & GLFW_MOD_SHIFT) != 0});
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
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        ownerOf(window).add(action == GLFW_PRESS ? Kind::Press : Kind::Release, button, modifiers);
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
        ownerOf(window).add(Kind::Wheel).notches = notches;
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        ownerOf(window).add(action == GLFW_RELEASE ? Kind::KeyUp : Kind::KeyDown, key, modifiers).text =
            nameOfKey(key, scancode, modifiers);
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned code) {
        Event& event = ownerOf(window).add(Kind::Letter, static_cast<int>(code));
        if (code < 0x7F && std::ispunct(static_cast<int>(code)) != 0) event.text = static_cast<char>(code);
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) ownerOf(window).add(Kind::Drop).text = paths[0];
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { ownerOf(window).add(Kind::Close); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { ownerOf(window).add(Kind::Redraw); });
    glfwSetFramebufferSizeCallback(window_,
                                   [](GLFWwindow* window, int, int) { ownerOf(window).add(Kind::Redraw); });
}

Extent GlfwWindow::size() const {
    Extent size;
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

float GlfwWindow::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::clamp(scale, 1.0F, 4.0F);
}

Seconds GlfwWindow::frameInterval() const {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    return Seconds(1.0 / (mode != nullptr && mode->refreshRate >= 24 ? mode->refreshRate : 60));
}

void GlfwWindow::sleep(Deadline deadline) {
    const Seconds time = deadline - Clock::now();
    if (time.count() <= 0) return glfwPollEvents();
    glfwWaitEventsTimeout(time.count());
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
    glfwSwapInterval(waits ? 1 : 0);
}

void GlfwWindow::setTitle(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(window_, title.c_str());
}

void GlfwWindow::toggleFullScreen() {
    auto& [x, y, width, height] = windowedPlace_;
    if (glfwGetWindowMonitor(window_) != nullptr)
        return glfwSetWindowMonitor(window_, nullptr, x, y, width, height, 0);
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) return;
    glfwGetWindowPos(window_, &x, &y);
    glfwGetWindowSize(window_, &width, &height);
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
}

std::string GlfwWindow::clipboard() const {
    const char* text = glfwGetClipboardString(window_);
    return text != nullptr ? text : "";
}

void GlfwWindow::setClipboard(const std::string& text) {
    glfwSetClipboardString(window_, text.c_str());
}

}  // namespace vida

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gl/device.h"

// EGL's devices, and contexts on them that need no window.
namespace vida::gl {

/// A device as EGL lists it, which does not mean that it can start.
struct EglDevice {
    void* handle = nullptr;  ///< null stands for whichever device Mesa picks
    bool isGpu = false;
    std::string file;  ///< such as /dev/dri/card0; empty if the driver does not tell
    std::string uuid;  ///< as bytes; likewise
};

/// GPUs first. It starts no driver, and so is quick.
[[nodiscard]] std::vector<EglDevice> listEglDevices();

class EglContext {
public:
    /// The best context that the device gives, made current; or null if it does not start.
    [[nodiscard]] static std::unique_ptr<EglContext> open(const EglDevice& device);
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    /// Leaves the thread with no current context.
    ~EglContext();

    [[nodiscard]] const Device& device() const { return device_; }

    /// Also loads OpenGL's functions, which are the process's, from this context. False if that fails.
    [[nodiscard]] bool makeCurrent();

    /// Lets go of the driver too, so that an unused card may sleep, unless the process had it already.
    void releaseDriver();

private:
    EglContext(void* display, bool startedDriver) : display_(display), startedDriver_(startedDriver) {}
    void destroy();

    void* display_;
    bool startedDriver_;
    void* context_ = nullptr;
    Device device_;
};

}  // namespace vida::gl

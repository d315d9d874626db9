#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.h"
#include "gl/device.h"

// The system's devices, and contexts on them that show nothing. On Linux they come from EGL, in egl/.
// Elsewhere there is one, of a hidden window, in glfw/.
namespace vida::gl {

/// A device as the system lists it, which does not mean that it can start.
struct ListedDevice {
    void* handle = nullptr;  ///< null stands for whichever device the system picks
    bool isGpu = false;      ///< or may be one
    std::string file;        ///< such as /dev/dri/card0; empty if the driver does not tell
    std::string uuid;        ///< as bytes; likewise
};

/// GPUs first. It starts no driver, and so is quick.
[[nodiscard]] std::vector<ListedDevice> listDevices();

/// Whether a ListedDevice() may be one that runs on the CPU, beside the GPUs.
[[nodiscard]] bool mayHaveSoftwareDevice();

/// The message for when no device starts.
[[nodiscard]] std::string_view whyNoDeviceStarts();

class OffscreenContext {
public:
    /// The best context that the device gives, made current; or null if it does not start.
    [[nodiscard]] static std::unique_ptr<OffscreenContext> open(const ListedDevice& device);
    OffscreenContext() = default;
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    /// Leaves the thread with no current context.
    virtual ~OffscreenContext() = default;

    [[nodiscard]] const Device& device() const { return device_; }

    /// Also loads OpenGL's functions, which are the process's, from this context. False if that fails.
    [[nodiscard]] virtual bool makeCurrent() = 0;

    /// Lets go of the driver too, so that an unused card may sleep, unless the process had it already.
    virtual void releaseDriver() {}

protected:
    [[nodiscard]] bool loadFunctions(GLADloadfunc loader) {
        try {
            device_ = load(loader);
            return true;
        } catch (const Failure&) {
            return false;
        }
    }

private:
    Device device_;
};

}  // namespace vida::gl

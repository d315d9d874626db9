#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gl/device.h"

namespace vida::gl {

/// An OpenGL context with no window, through EGL. It is current on this thread while it lives.
class HeadlessContext {
public:
    /// Devices are numbered from 0, hardware first. With no number it takes the first that works.
    /// Throws Failure if none does, and InputError for a number that does not exist.
    explicit HeadlessContext(std::optional<int> number = std::nullopt);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    [[nodiscard]] const Device& device() const { return device_; }

    /// These start no driver, and so are quick.
    [[nodiscard]] static int deviceCount();
    [[nodiscard]] static int hardwareCount();

private:
    bool open(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
    Device device_;
};

}  // namespace vida::gl

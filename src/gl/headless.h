#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gl/context.h"

namespace vida::gl {

/// An OpenGL context with no window, through EGL. It starts when device() is first called, and is then
/// current on that thread while it lives.
class HeadlessContext final : public Context {
public:
    /// Devices are numbered from 0, hardware first. With no number it takes the first that works.
    explicit HeadlessContext(std::optional<int> number = std::nullopt) : number_(number) {}
    ~HeadlessContext() override;

    /// Throws Failure if no device works, and InputError for a number that does not exist.
    const Device& device() override;
    [[nodiscard]] bool isHardware() override;

    /// These start no driver, and so are quick.
    [[nodiscard]] static int deviceCount();
    [[nodiscard]] static int hardwareCount();

private:
    void start();
    bool open(void* display);

    std::optional<int> number_;

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace vida::gl

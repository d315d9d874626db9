#pragma once

#include <optional>
#include <span>

#include "core/geometry.h"

// Which monitor a window is on. GLFW tells that only of a full-screen window.
namespace vida {

struct Monitor {
    Rect area;  ///< in the desktop's coordinates
    int refreshRate = 0;
    float scale = 1;
};

struct WindowPlace {
    std::optional<Rect> area;  ///< Wayland does not tell it
    float scale = 1;
};

/// The index of the monitor that shows most of the window. With no area to go by, it is the fastest of
/// those that have the window's scale, since too few frames show and too many do not. Ties go to the
/// earlier, so put the primary first. There must be a monitor.
[[nodiscard]] std::size_t chooseMonitor(std::span<const Monitor> monitors, const WindowPlace& window);

}  // namespace vida

#include "window/monitors.h"

#include <algorithm>
#include <cmath>

namespace vida {

std::size_t chooseMonitor(std::span<const Monitor> monitors, const WindowPlace& window) {
    const auto areaShown = [&](const Monitor& monitor) {
        const Rect shown = monitor.area & *window.area;
        return shown.empty() ? 0 : shown.area();
    };
    const auto likelihood = [&](const Monitor& monitor) {
        // Wayland gives a window a scale such as 1.25, and rounds its monitor's up.
        const bool hasSameScale = std::ceil(monitor.scale) == std::ceil(window.scale);
        return std::pair(hasSameScale, monitor.refreshRate);
    };
    const auto chosen = window.area ? std::ranges::max_element(monitors, {}, areaShown)
                                    : std::ranges::max_element(monitors, {}, likelihood);
    return static_cast<std::size_t>(chosen - monitors.begin());
}

}  // namespace vida

#pragma once

#include <functional>

#include "export/storyboard.h"
#include "simulation/setup.h"

namespace vida {

struct WindowOptions {
    Setup setup;
    MachineOptions machine;
    ViewOptions view;
    bool showcase = false;  ///< a soup sized to the machine, in place of `setup`
    bool play = false;
    std::optional<BigInt> step;
    std::optional<std::string> output;  ///< where Ctrl+S saves

    /// Is told all that the window tells its user.
    std::function<void(std::string_view)> report = [](std::string_view) {};
};

/// Returns when the user closes the window. Throws Failure if it cannot open one.
void runWindow(const WindowOptions& options);

struct FrameTimes {
    Seconds bare;
    Seconds withPanels;
};

/// Runs a window as fast as it goes for a moment. Nothing if there is no display.
[[nodiscard]] std::optional<FrameTimes> timeWindow(const WindowOptions& options);

}  // namespace vida

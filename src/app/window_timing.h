#pragma once

#include "window/window_options.h"

namespace vida {

struct WindowTiming {
    /// For a generation and its frame, with nobody touching it and no wait for the display.
    Seconds bare{};
    Seconds withPanels{};

    /// At the display's pace, while the view pans all the time.
    double framesPerSecond = 0;
    double generationsPerSecond = 0;
    Seconds longestFrame{};

    /// What the window's board held at the end, within the region asked for.
    BigInt generation;
    Pattern cells;
};

/// Opens a window and runs it for a few seconds. Nothing if there is no display.
[[nodiscard]] std::optional<WindowTiming> timeWindow(const WindowOptions& options, const Limits& limits,
                                                     const Rect& checked);

}  // namespace vida

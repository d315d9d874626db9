#pragma once

#include "gl/context.h"
#include "simulation/setup.h"

// What `vida` opens with no arguments: a spiral galaxy of soup, with famous patterns in a clearing at its
// core.
namespace vida {

/// The cells that the window opens on.
inline constexpr Rect kOpeningScene = Rect::centred(124, 64);

/// Slow enough to follow a glider.
inline constexpr int kShowcaseStepsPerSecond = 15;

/// On a board that runs at full frame rate on this machine, and is far larger than the screen.
[[nodiscard]] Setup showcaseFor(gl::Context& context, const Limits& limits);

/// The galaxy fills `board`, which is centred on the origin.
[[nodiscard]] Pattern showcaseOn(const Rect& board);

}  // namespace vida

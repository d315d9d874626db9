#pragma once

#include "render/theme.h"
#include "terminal/dot_colours.h"
#include "terminal/screen.h"

namespace vida {

/// A character is about twice as tall as it is wide, so its halves are square.
inline constexpr int kPixelsInRow = 2;

/// From the top left of the screen. With ColourDepth::None, all that is not black is drawn in the terminal's
/// own ink, and greys are shaded.
void drawHalfBlocks(Screen& screen, const PixelColours& picture, const Theme& theme, ColourDepth depth);

}  // namespace vida

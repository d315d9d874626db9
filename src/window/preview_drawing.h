#pragma once

#include "window/panel_style.h"
#include "window/preview.h"

namespace vida {

class Shell;

/// The side of a thumbnail for a square of so many pixels.
[[nodiscard]] int thumbnailSideFor(float pixels);

/// A dark square at ImGui's cursor, with the cells in its middle.
void drawThumbnail(const Preview& preview, float pixels);

/// Call it in each frame, before asking for previews, so that an idle window is sure to draw them.
void drawAgainWhileReading(Shell& shell, const PreviewReader& reader);

}  // namespace vida

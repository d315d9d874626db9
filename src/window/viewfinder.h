#pragma once

#include "window/workspace.h"

// Framing a shot by eye.
namespace vida {

/// Puts the export dialog away while the user finds that end of a move.
void beginFraming(Workspace& workspace, Shot::Mark mark);
/// Brings it back. With `keepsView`, the mark becomes the present view.
void endFraming(Workspace& workspace, bool keepsView);

/// Outlines what will be filmed. While a mark is being framed, it also says how.
void drawViewfinder(Workspace& workspace);

}  // namespace vida

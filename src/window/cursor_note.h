#pragma once

#include "window/workspace.h"

namespace vida {

/// The lines of the note at the bottom left that do not depend on the pointer: the paste, the mode, the
/// symmetry and the selection. drawCursorNote() adds its own line under them.
void drawToolNote(const Workspace& workspace);

/// The place and state of the cell under the pointer, and what a click would do.
void drawCursorNote(Workspace& workspace);

}  // namespace vida

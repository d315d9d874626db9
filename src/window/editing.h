#pragma once

#include "window/workspace.h"

// What the mouse, the keys and the marks on the board share about editing.
namespace vida {

/// The side of the brush, in cells. Zoomed out, it stays a few pixels wide.
[[nodiscard]] Coord brushFor(const View& view);

/// As of the last frame that was drawn.
[[nodiscard]] bool isPointerOnBoard(const Workspace& workspace);

[[nodiscard]] Point middleOfView(const Workspace& workspace);

/// Where a paste floats until it is nudged: under the pointer, or else in the middle of the view.
[[nodiscard]] Point pasteAnchor(const Workspace& workspace);

/// For each frame. It keeps the paste at its anchor while the view moves.
void tendPaste(Workspace& workspace);

/// False if the cells are only to be looked at, which it tells the user.
[[nodiscard]] bool mayEdit(Workspace& workspace);

/// Makes the state of that cell the drawing state.
void pickState(Workspace& workspace, Point cell);

/// With the density and the symmetry that the dialog last accepted.
void fillAtRandom(Workspace& workspace);

}  // namespace vida

#pragma once

#include <vector>

#include "window/panel_style.h"
#include "window/workspace.h"

// A rule's states, as the panels show them.
namespace vida {

/// The colour that each state of the present rule has on the board.
[[nodiscard]] std::vector<ImU32> swatchColours(const Workspace& workspace);

/// Of a stroke that the board does not have yet: the drawing state's, if there is a choice of states and that
/// is not 0, and else the accent.
[[nodiscard]] ImU32 penColour(const Workspace& workspace);

/// As its rule calls it, or else such as "state 7". It is ready to draw.
[[nodiscard]] std::string nameOfState(const Rule& rule, int state);

/// The size of a swatch, which has room for three digits.
[[nodiscard]] ImVec2 swatchSize();
/// The state's number on its colour, in the current window.
void drawSwatch(ImVec2 corner, int state, ImU32 colour, bool isChosen);

/// Makes it the drawing state.
void chooseState(Workspace& workspace, int state);

}  // namespace vida

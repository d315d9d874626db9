#pragma once

#include "window/gui.h"
#include "window/workspace.h"

// What is drawn over the board, each frame.
namespace vida {

/// The controls and figures along the bottom, and the menus.
void drawBar(Workspace& workspace);
[[nodiscard]] float barHeight();

/// The selection and the paste.
void drawMarks(Workspace& workspace);

/// The population graph, the cell under the cursor, and a verdict.
void drawInsight(Workspace& workspace, bool cursorOnBoard);

void drawMessage(const Workspace& workspace);

/// Draws cells into an ImGui list, at least a pixel large, with the cell (0, 0) at `origin`.
void drawCells(ImDrawList& list, const Pattern& cells, ImVec2 origin, float zoom, ImU32 colour);

}  // namespace vida

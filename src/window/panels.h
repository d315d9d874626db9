#pragma once

#include "window/mouse.h"
#include "window/panel_style.h"

// What is drawn over the board, each frame.
namespace vida {

/// The selection, the paste, and what the mouse has done that the session has not yet.
void drawMarks(Workspace& workspace, const std::deque<Mouse::PendingMove>& pending);

/// At the top right, with what it points out on the board. Returns its bottom.
float drawVerdict(Workspace& workspace);

/// Of the graph and the minimap, in lines of text.
inline constexpr float kInsetWidth = 13;

/// In lines of text.
inline constexpr float kExportDialogWidth = 26;

/// The rows that no panel covers, at the window's right edge.
struct FreeRows {
    float top;
    float bottom;
};

/// The population graph, the cell under the cursor, and a verdict.
FreeRows drawInsight(Workspace& workspace, bool cursorOnBoard);

/// The progress of long work, and the latest message.
void drawMessage(const Workspace& workspace);

}  // namespace vida

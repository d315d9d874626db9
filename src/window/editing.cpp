#include "window/editing.h"

#include <cmath>

#include "window/panel_style.h"

namespace vida {

Coord brushFor(const View& view) {
    constexpr double kBrushPixels = 3;
    constexpr double kWidestBrush = 512;
    if (view.zoom >= 1) return 1;
    return static_cast<Coord>(std::min(std::ceil(kBrushPixels / view.zoom), kWidestBrush));
}

bool isPointerOnBoard(const Workspace& workspace) {
    const glm::dvec2 pointer = workspace.cursor;
    const Extent size = workspace.board.navigator.view().size;
    const bool isInWindow =
        pointer.x >= 0 && pointer.y >= 0 && pointer.x < size.width && pointer.y < size.height;
    return isInWindow && !ImGui::GetIO().WantCaptureMouse;
}

Point middleOfView(const Workspace& workspace) {
    return workspace.board.navigator.view().camera().centre.cell;
}

Point pasteAnchor(const Workspace& workspace) {
    return isPointerOnBoard(workspace) ? workspace.board.cellUnder(workspace.cursor)
                                       : middleOfView(workspace);
}

void tendPaste(Workspace& workspace) {
    const EditorView& editing = workspace.frame().editing;
    std::optional<Point>& sentTo = workspace.editTools.pasteSentTo;
    if (!editing.paste || editing.isPasteNudged) return sentTo.reset();

    const Point anchor = pasteAnchor(workspace);
    if (sentTo == anchor) return;
    sentTo = anchor;
    if (mayEdit(workspace)) {
        workspace.post([anchor](SessionState& session) { session.editor().carryPaste(anchor); });
    } else {
        workspace.post([](SessionState& session) { session.editor().endPaste(); });
    }
}

void pickState(Workspace& workspace, Point cell) {
    workspace.editTools.isPicking = false;
    workspace.messages.dropHint();
    workspace.post([cell](SessionState& session) { session.editor().pickDrawingState(cell); });
}

bool mayEdit(Workspace& workspace) {
    if (workspace.editTools.isLookOnly)
        workspace.messages.show("nothing can be changed while only looking; F2 draws again");
    return !workspace.editTools.isLookOnly && !workspace.framing;
}

}  // namespace vida

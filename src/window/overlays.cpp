#include "render/label_layout.h"
#include "window/banners.h"
#include "window/cursor_note.h"
#include "window/panels.h"
#include "window/verdict_text.h"

namespace vida {
namespace {

/// The pixels from the window's left that banners may use: beside the export dialog or a verdict, if they can
/// be read there.
float roomForBanners(const Workspace& workspace) {
    constexpr float kLeastRoom = 12;  // in lines of text
    const bool showsVerdict = workspace.showsPanels && workspace.frame().identification.isOpen;
    float taken = 0;
    if (showsVerdict) taken = em(kVerdictWidth);
    if (workspace.dialog == exportDialog) taken = em(kExportDialogWidth);
    const float whole = ImGui::GetIO().DisplaySize.x;
    return whole - taken >= em(kLeastRoom) ? whole - taken : whole;
}

}  // namespace

FreeRows drawInsight(Workspace& workspace, bool cursorOnBoard) {
    const Frame& frame = workspace.frame();
    const float gap = em(0.5F);
    FreeRows free{gap, ImGui::GetIO().DisplaySize.y - barHeight() - gap};
    if (workspace.showsGraph) {
        workspace.timeline.draw(workspace, free.bottom);
        // Even while it has nothing to show, so that nothing jumps.
        free.bottom -= em(TimelinePanel::kHeight) + gap;
    }
    if (cursorOnBoard) drawCursorNote(workspace);
    if (frame.identification.isOpen) free.top = drawVerdict(workspace) + gap;
    return free;
}

void drawMessage(const Workspace& workspace) {
    const float room = roomForBanners(workspace);
    float top = em(0.75F);
    if (const auto scripted = workspace.director.message(workspace.board.navigator.view().size))
        top += static_cast<float>(scripted->centre.y + roomOf(*scripted).y / 2);
    drawBanners(workspace.frame().activity, workspace.messages, room, top);
}

}  // namespace vida

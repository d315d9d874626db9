#include "window/action_tables.h"
#include "window/editing.h"

namespace vida {
namespace {

/// Posts a command that changes the cells, unless they are only to be looked at.
template <auto kCommand>
void edit(Workspace& w) {
    if (mayEdit(w)) w.post(kCommand);
}

/// The same for one of the editor's functions.
template <auto kFunction, auto... kArguments>
void editWith(Workspace& w) {
    if (mayEdit(w)) w.post([](SessionState& session) { (session.editor().*kFunction)(kArguments...); });
}

template <Transform kTransform>
constexpr auto kTurn = editWith<&Editor::transform, kTransform>;

template <int kRight, int kDown>
void nudge(Workspace& w) {
    if (mayEdit(w)) w.post([](SessionState& session) { session.editor().nudge({kRight, kDown}); });
}

/// From afar an edge moves by the width of the brush, so that it can be seen to.
template <void (Editor::*kFunction)(Point, Point), int kRight, int kDown>
void reselect(Workspace& w) {
    if (w.framing) return;
    const Coord stride = brushFor(w.board.navigator.view());
    w.post([by = Point{kRight * stride, kDown * stride}, start = middleOfView(w)](SessionState& session) {
        (session.editor().*kFunction)(by, start);
    });
}

// A command goes to the clipboard in its turn, so a paste always sees the copy before it.

template <bool kThenErase>
void copy(Workspace& w) {
    if (kThenErase && !mayEdit(w)) return;
    const auto command = [&w](SessionState& session) {
        if (!kThenErase || !session.editor().selection().empty()) w.writeClipboard(session.copy());
        if (kThenErase) session.editor().eraseSelection();
    };
    w.post(command, "Copying");
}

void paste(Workspace& w) {
    if (!mayEdit(w)) return;
    const auto command = [&w, anchor = pasteAnchor(w)](SessionState& session) {
        session.paste(w.readClipboard());
        session.editor().aimPaste(anchor);
    };
    w.postAndAwait(command, "Pasting");
}

void nextPasteMode(SessionState& session) {
    constexpr std::array kMeanings{"adds its live cells", "replaces all within its bounds",
                                   "toggles the cells under its live ones",
                                   "keeps only the cells under its live ones"};
    constexpr std::array kMeaningsWithStates{"lays its cells over the board's",
                                             "replaces all within its bounds",
                                             "erases the cells that match its own, and lays the others",
                                             "keeps only the cells that match its own"};
    const auto& meanings = session.ruleAndGrid().rule.states() > 2 ? kMeaningsWithStates : kMeanings;
    const PasteMode mode = session.editor().nextPasteMode();
    session.tell(
        fmt::format("paste mode {}: a paste {}", nameOf(mode), meanings[static_cast<std::size_t>(mode)]));
}

template <int kBy>
void shiftState(SessionState& session) {
    session.editor().shiftDrawingState(kBy);
}

/// From a menu, the pointer is on no cell, so the next click says which.
void pickStateUnderPointer(Workspace& w) {
    constexpr Seconds kTimeToAim{60};
    const bool isRefusedAnyway = w.frame().ruleAndGrid.rule.states() == 2;
    if (isPointerOnBoard(w) || isRefusedAnyway) return pickState(w, w.board.cellUnder(w.cursor));
    if (!mayEdit(w)) return;
    w.editTools.isPicking = true;
    w.messages.hint("Click a cell to draw with its state; Esc cancels", kTimeToAim);
}

void selectAll(SessionState& session) {
    session.editor().selectAll();
}

void clearBoard(Workspace& w) {
    if (!mayEdit(w)) return;
    w.postAndAwait([](SessionState& session) { session.startAfresh(session.ruleAndGrid(), {}); });
}

void drawAgain(Workspace& w) {
    w.editTools.isLookOnly = false;
    w.messages.show("a left drag draws");
}

void lookOnly(Workspace& w) {
    w.editTools.isLookOnly = true;
    w.post([](SessionState& session) { session.editor().endPaste(); });
    w.messages.show("only looking: a left drag pans; F2 draws again");
}

constexpr auto kEditActions = std::to_array<Action>({
    {"Edit", "Undo", "Ctrl+Z", edit<&SessionState::undo>},
    {"Edit", "Redo", "Ctrl+Shift+Z Ctrl+Y", edit<&SessionState::redo>},
    {"Edit", "Cut", "Ctrl+X", copy<true>},
    {"Edit", "Copy", "Ctrl+C", copy<false>},
    {"Edit", "Paste", "Ctrl+V", paste},
    {"Edit", "Next paste mode", "Shift+M", post<nextPasteMode>},
    {"Edit", "Draw", "F2", drawAgain, [](const Workspace& w) { return !w.editTools.isLookOnly; }},
    {"Edit", "Look only", "F5", lookOnly, [](const Workspace& w) { return w.editTools.isLookOnly; }},
    {"Edit", "Previous state", "W", post<shiftState<-1>>},
    {"Edit", "Next state", "E", post<shiftState<1>>},
    {"Edit", "Pick a cell's state", "F3", pickStateUnderPointer},
    {"Edit", "Choose a state...", "K", ask<stateDialog>},
    {"Edit", "Symmetry...", "Shift+Y", ask<symmetryDialog>,
     [](const Workspace& w) { return !w.frame().editing.symmetry.isNone(); }},
    {"Edit", "Clear the board", "Ctrl+N", clearBoard},

    {"Select", "Select all", "Ctrl+A", post<selectAll>},
    {"Select", "Deselect, or cancel", "Esc", [](Workspace& w) { w.cancel(); }},
    {"Select", "Erase", "Delete", editWith<&Editor::eraseSelection>},
    {"Select", "Erase outside", "Shift+Delete", editWith<&Editor::eraseOutside>},
    {"Select", "Fill, or empty", "D", editWith<&Editor::toggleSelection>},
    {"Select", "Random fill", "R", fillAtRandom},
    {"Select", "Fill density and symmetry...", "Shift+R", ask<randomFillDialog>},
    {"Select", "Rotate right", ">", kTurn<Transform::RotateClockwise>},
    {"Select", "Rotate left", "<", kTurn<Transform::RotateAnticlockwise>},
    {"Select", "Flip left-right", "X", kTurn<Transform::FlipLeftRight>},
    {"Select", "Flip top-bottom", "Y", kTurn<Transform::FlipTopBottom>},
    {"Select", "Step the selection", "Ctrl+Space", editWith<&Editor::stepSelection>},
    {"Select", "Step the rest", "Shift+Space", editWith<&Editor::stepOutside>},

    {"", "Nudge left", "Alt+Left", nudge<-1, 0>},
    {"", "Nudge right", "Alt+Right", nudge<1, 0>},
    {"", "Nudge up", "Alt+Up", nudge<0, -1>},
    {"", "Nudge down", "Alt+Down", nudge<0, 1>},
    {"", "Select or resize leftwards", "Shift+Left", reselect<&Editor::resizeSelection, -1, 0>},
    {"", "Select or resize rightwards", "Shift+Right", reselect<&Editor::resizeSelection, 1, 0>},
    {"", "Select or resize upwards", "Shift+Up", reselect<&Editor::resizeSelection, 0, -1>},
    {"", "Select or resize downwards", "Shift+Down", reselect<&Editor::resizeSelection, 0, 1>},
    {"", "Move the frame left", "Ctrl+Shift+Left", reselect<&Editor::moveSelectionFrame, -1, 0>},
    {"", "Move the frame right", "Ctrl+Shift+Right", reselect<&Editor::moveSelectionFrame, 1, 0>},
    {"", "Move the frame up", "Ctrl+Shift+Up", reselect<&Editor::moveSelectionFrame, 0, -1>},
    {"", "Move the frame down", "Ctrl+Shift+Down", reselect<&Editor::moveSelectionFrame, 0, 1>},
});

}  // namespace

std::span<const Action> editActions() {
    return kEditActions;
}

}  // namespace vida

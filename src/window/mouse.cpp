#include "window/mouse.h"

#include <glm/geometric.hpp>

#include "window/editing.h"

namespace vida {
namespace {

constexpr int kLeftButton = 0;

/// At a scale of 1.
constexpr double kPixelsOfShake = 4;

}  // namespace

void Mouse::handle(const Event& event) {
    switch (event.kind) {
        case Event::Kind::Press:
            return press(event);
        case Event::Kind::Move:
            return move(event.position);
        case Event::Kind::Wheel:
            workspace_.board.takeCamera();
            return workspace_.board.navigator.zoom(event.notches, event.position);
        default:
            return release(event);
    }
}

/// The session decides what a press of the left button does. This guess is only for showing it meanwhile.
Mouse::Drag Mouse::dragFor(const Event& press) const {
    const EditorView& editing = workspace_.frame().editing;
    if (press.code != kLeftButton || workspace_.isDialogAside() || workspace_.framing) return Drag::Pan;
    if (workspace_.editTools.isLookOnly) return press.shift ? Drag::Select : Drag::Pan;
    if (editing.paste) return Drag::Place;
    if (press.shift) return Drag::Select;
    if (press.control) return Drag::Line;
    return editing.dragMovesSelection(workspace_.board.cellUnder(press.position)) ? Drag::Carry : Drag::Draw;
}

void Mouse::press(const Event& event) {
    if (isDragging()) return;
    if (workspace_.editTools.isPicking && dragFor(event) != Drag::Pan)
        return pickState(workspace_, workspace_.board.cellUnder(event.position));
    press_ = event;
    lastPosition_ = event.position;
    drag_ = dragFor(event);
    if (drag_ == Drag::Pan) return workspace_.board.takeCamera();

    firstCell_ = workspace_.board.cellUnder(event.position);
    lastCell_ = firstCell_;
    brush_ = brushFor(workspace_.board.navigator.view());
    isPressHeldBack_ = drag_ == Drag::Carry || (isDrawing() && brush_ > 1);
    if (!isPressHeldBack_) sendPress();
}

void Mouse::sendPress() {
    isPressHeldBack_ = false;
    const auto command = [cell = firstCell_, brush = brush_, shift = press_.shift,
                          drag = drag_](SessionState& session) {
        Editor& editor = session.editor();
        if (drag == Drag::Place && !editor.paste() && brush > 1) return;  // the second half of a double click
        if (drag == Drag::Line) return editor.pressForLine(cell, brush);
        editor.press(cell, brush, shift);
    };
    notePending(workspace_.post(command), firstCell_);
}

void Mouse::move(glm::dvec2 position) {
    if (drag_ == Drag::Pan) workspace_.board.navigator.drag(position - lastPosition_);
    if (drag_ == Drag::None) aimPaste(position);
    lastPosition_ = position;
    if (drag_ == Drag::None || drag_ == Drag::Pan) return;

    if (isPressHeldBack_) {
        if (glm::distance(position, press_.position) < kPixelsOfShake * workspace_.window.scale()) return;
        sendPress();
    }
    const Point cell = workspace_.board.cellUnder(position);
    if (cell == lastCell_) return;
    notePending(workspace_.post([cell](SessionState& session) { session.editor().drag(cell); }), cell);
}

void Mouse::aimPaste(glm::dvec2 position) {
    const bool mayBePasting = workspace_.frame().editing.paste || workspace_.isAwaiting();
    const Point cell = workspace_.board.cellUnder(position);
    const bool hasLeftCell = cell != workspace_.board.cellUnder(lastPosition_);
    if (!mayBePasting || !hasLeftCell || !isPointerOnBoard(workspace_)) return;
    workspace_.editTools.pasteSentTo = cell;
    workspace_.post([cell](SessionState& session) { session.editor().aimPaste(cell); });
}

void Mouse::release(const Event& event) {
    if (!isDragging() || event.code != press_.code) return;
    if (isPressHeldBack_ && brush_ == 1) sendPress();
    if (isPressHeldBack_) {
        workspace_.messages.show(
            fmt::format("from here the brush is {} cells wide; drag to draw with it, or zoom in", brush_));
    } else if (drag_ != Drag::Pan) {
        const std::uint64_t command =
            workspace_.post([](SessionState& session) { session.editor().release(); });
        if (drag_ == Drag::Line) pending_.push_back({command, firstCell_, lastCell_, brush_});
    }
    workspace_.editTools.line.reset();
    isPressHeldBack_ = false;
    drag_ = Drag::None;
}

void Mouse::notePending(std::uint64_t command, Point cell) {
    if (drag_ == Drag::Draw) pending_.push_back({command, lastCell_, cell, brush_});
    if (drag_ == Drag::Select) pending_.push_back({command, firstCell_, cell, 0});
    if (drag_ == Drag::Line) workspace_.editTools.line = {firstCell_, cell, brush_};
    lastCell_ = cell;
}

const std::deque<Mouse::PendingMove>& Mouse::pendingMoves() {
    const std::uint64_t done = workspace_.frame().commandsDone;
    while (!pending_.empty() && pending_.front().command <= done) pending_.pop_front();
    return pending_;
}

}  // namespace vida

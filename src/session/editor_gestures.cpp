// What a press, a drag and a release of the mouse's main button do.
#include "core/isometry.h"
#include "session/brush.h"
#include "session/cell_changes.h"
#include "session/editor.h"

namespace vida {

void Editor::press(Point cell, Coord brush, bool shift) {
    if (paste_) {
        carryPaste(cell);
        stamp(pastePlace_);
        if (!shift) endPaste();
    } else if (shift) {
        gesture_ = Selecting{cell};
        drag(cell);
    } else if (view().dragMovesSelection(cell)) {
        gesture_ = Carrying{.start = cell, .brush = brush};
    } else {
        beginStroke(cell, brush);
    }
}

void Editor::pressForLine(Point cell, Coord brush) {
    if (paste_) return press(cell, brush, false);
    gesture_ = Line{cell, cell, brush};
}

void Editor::drag(Point cell) {
    if (!gesture_) return;
    if (const auto* selecting = std::get_if<Selecting>(&*gesture_)) {
        selectAfresh(Rect::at(selecting->start, 1, 1) | Rect::at(cell, 1, 1));
    } else if (auto* stroke = std::get_if<Stroke>(&*gesture_)) {
        continueStroke(*stroke, cell);
    } else if (auto* line = std::get_if<Line>(&*gesture_)) {
        line->to = cell;
    } else {
        carry(std::get<Carrying>(*gesture_), cell);
    }
}

void Editor::release() {
    if (!gesture_) return;
    const auto gesture = *std::exchange(gesture_, std::nullopt);
    if (std::holds_alternative<Stroke>(gesture)) history_.endStep();
    if (const auto* line = std::get_if<Line>(&gesture)) drawLine(*line);
    if (const auto* carrying = std::get_if<Carrying>(&gesture)) {
        if (!carrying->cells) {
            drawLine({carrying->start, carrying->start, carrying->brush});
        } else if (carrying->by != Point{}) {
            selection_ = mover_.move(selection_, carrying->by);
        }
    }
}

bool Editor::cancel() {
    if (paste_) {
        endPaste();
    } else if (isCarrying()) {
        gesture_.reset();
    } else {
        return false;
    }
    return true;
}

void Editor::beginStroke(Point cell, Coord brush) {
    const State state = stateAfterClick(cell);
    history_.endStep();
    gesture_ = Stroke{cell, brush, state};
    drag(cell);
}

void Editor::continueStroke(Stroke& stroke, Point cell) {
    const Pattern cells = sweep(stroke.last, cell, stroke.brush, board());
    stroke.last = cell;
    draw(cells, stroke.state);
}

void Editor::carry(Carrying carrying, Point cell) {
    if (!carrying.cells) {
        if (cell == carrying.start) return;
        gesture_.reset();  // so that cells that are too many are refused only once
        carrying.cells = mover_.cellsOf(selection_);
        carrying.bounds = carrying.cells->empty() ? selection_ : carrying.cells->bounds();
    }
    const Point wanted = cell - carrying.start;
    carrying.by = wanted + shiftOntoBoard(carrying.bounds.moved(wanted));
    gesture_ = std::move(carrying);
}

void Editor::drawLine(const Line& line) {
    const Pattern own = sweep(line.from, line.to, line.brush, board());
    if (own.empty()) return;
    Engine& engine = history_.present().engine();
    const bool isAllDrawn = std::ranges::all_of(own.blocks(), [&](const auto& entry) {
        const Rect block = rectOfBlock(entry.first.corner());
        return engine.read(block).includes(inState(own.clipped(block), drawingState()));
    });
    history_.endStep();
    draw(own, isAllDrawn ? 0 : drawingState());
    history_.endStep();
}

void Editor::draw(const Pattern& cells, State state) {
    Pattern all = view().withImages(cells, board());
    if (all.empty()) return;
    if (state == 0) return history_.paint(all, {});
    history_.paint({}, inState(std::move(all), state));
}

}  // namespace vida

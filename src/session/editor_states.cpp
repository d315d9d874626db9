// The state that the editor draws in.
#include "core/errors.h"
#include "session/editor.h"
#include "session/rule_notes.h"

namespace vida {

State Editor::drawingState() const {
    const bool holds =
        rule().states() > std::max<int>(chosenState_, 2) && rule().name() == ruleOfChosenState_;
    return holds ? chosenState_ : 1;
}

void Editor::setDrawingState(int state) {
    if (rule().states() == 2)
        throw InputError("{} has only live and dead cells; U chooses a rule with more states",
                         briefName(rule()));
    if (state < 0 || state >= rule().states())
        throw InputError("{} has no state {}; its last is {}", briefName(rule()), state, rule().states() - 1);
    chosenState_ = static_cast<State>(state);
    ruleOfChosenState_ = rule().name();
}

void Editor::shiftDrawingState(int by) {
    setDrawingState(static_cast<int>(floorMod(drawingState() + by, rule().states())));
}

void Editor::pickDrawingState(Point cell) {
    if (rule().states() > 2 && !board().contains(cell))
        throw InputError("that is off the board; point at a cell to pick its state");
    setDrawingState(stateAt(cell));
}

State Editor::stateAt(Point cell) {
    return history_.present().engine().read(Rect::at(cell, 1, 1)).at(cell);
}

State Editor::stateAfterClick(Point cell) {
    return stateAt(cell) == drawingState() ? 0 : drawingState();
}

}  // namespace vida

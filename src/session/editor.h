#pragma once

#include <variant>

#include "session/editor_view.h"
#include "session/history.h"
#include "session/selection_mover.h"

namespace vida {

/// Drawing, selecting and pasting, in cells. Every change goes through the history, as one step. What
/// cannot be done throws InputError.
class Editor {
public:
    explicit Editor(History& history) : history_(history), mover_(history) {}

    [[nodiscard]] EditorView view() const;

    // editor.cpp: the selection.

    /// Empty if nothing is selected.
    [[nodiscard]] const Rect& selection() const { return selection_; }
    /// It ends a drag of the last one.
    void select(const Rect& region);
    void selectAll() { selectAfresh(history_.present().engine().statistics().rect()); }
    // With no selection, these two select the cell `start`. They change no cell.
    /// Moves its right and bottom edges.
    void resizeSelection(Point by, Point start);
    void moveSelectionFrame(Point by, Point start);

    /// The selected cells, but for those that it is only passing over; or all, if there is no selection.
    [[nodiscard]] Pattern selectedCells() const;
    void eraseSelection();
    /// In the drawing state, or 1 if that is 0. A symmetric soup takes the largest part in its middle that
    /// has the symmetry, and the rest is erased.
    void fillSelection(const Soup& soup, Symmetry symmetry = {});
    /// Fills it with the drawing state, or erases it if its first cell has that.
    void toggleSelection();
    void eraseOutside();

    // These work on the paste, or else on the selection as SelectionMover does. With neither, they select
    // what was just pasted or moved.
    void nudge(Point by);
    void transform(Transform transform);
    /// By a generation. It is an edit, so the count of generations stays.
    void stepSelection();

    void stepOutside() { mover_.stepOutside(neededSelection()); }

    // editor_paste.cpp: the floating paste.

    /// The cells waiting to be placed, measured from their place; or null.
    [[nodiscard]] const std::shared_ptr<const Pattern>& paste() const { return paste_; }
    /// Their middle is where the last paste was, until they are aimed.
    void beginPaste(const Pattern& cells);
    void endPaste() { paste_.reset(); }
    void aimPaste(Point place);
    /// The same, unless it has been nudged since it was last aimed.
    void carryPaste(Point place);
    PasteMode nextPasteMode();
    /// Puts the paste on the board, and keeps it for another time. The rule must have its states.
    void stamp(Point place);
    /// Puts the paste where it floats, and ends it. False if there is none.
    bool placePaste();

    // editor_gestures.cpp: the mouse's main button.

    /// A press places the paste, if there is one, and keeps it if `shift`. Otherwise it begins a selection if
    /// `shift`; or a move, if EditorView::dragMovesSelection(); or else a stroke, whose first cell decides
    /// whether it draws or erases: it erases if that cell has the drawing state. A move that goes nowhere is
    /// a stroke. `brush` is the side of a square.
    void press(Point cell, Coord brush, bool shift);
    /// The same for a straight line, which is drawn at the release. It erases if all its cells have the
    /// drawing state.
    void pressForLine(Point cell, Coord brush);
    void drag(Point cell);
    void release();
    /// Ends the paste, or else a drag of the selection, and changes no cell. False if there was neither.
    bool cancel();
    /// Whether the board should hold still.
    [[nodiscard]] bool isDrawing() const { return gesture_ && !std::holds_alternative<Selecting>(*gesture_); }
    /// Strokes and lines are repeated about the middle of the selection, or else of the board.
    void setSymmetry(Symmetry symmetry) { symmetry_ = symmetry; }

    // editor_states.cpp: the state that strokes, lines and fills are in.

    /// 1, unless another was chosen under the present rule. With 0, every stroke erases.
    [[nodiscard]] State drawingState() const;
    /// The rule must have it, and more than two states.
    void setDrawingState(int state);
    /// After the last state comes 0.
    void shiftDrawingState(int by);
    void pickDrawingState(Point cell);

private:
    struct Selecting {
        Point start;
    };
    struct Stroke {
        Point last;
        Coord brush;
        State state;
    };
    struct Line {
        Point from, to;
        Coord brush;
    };
    struct Carrying {
        Point start;
        Coord brush;
        std::shared_ptr<const Pattern> cells;  ///< null until the first move
        Rect bounds;                           ///< that must stay on the board
        Point by;
    };

    [[nodiscard]] const Topology& topology() const { return history_.simulation().ruleAndGrid().topology; }
    [[nodiscard]] const Rule& rule() const { return history_.simulation().ruleAndGrid().rule; }
    [[nodiscard]] Rect board() const { return topology().extent(); }
    [[nodiscard]] State stateAt(Point cell);
    /// The drawing state, or 0 if the cell has that already.
    [[nodiscard]] State stateAfterClick(Point cell);
    [[nodiscard]] const Rect& neededSelection() const;
    [[nodiscard]] const Rect& selectionToMove();
    /// The least move that brings `region` onto the board.
    [[nodiscard]] Point shiftOntoBoard(const Rect& region) const;
    void selectAfresh(const Rect& region);

    void setPaste(Pattern cells);
    /// The rule may have changed since the paste began.
    void checkPasteSuitsRule() const;
    void stepPaste();

    [[nodiscard]] bool isCarrying() const { return gesture_ && std::holds_alternative<Carrying>(*gesture_); }
    void beginStroke(Point cell, Coord brush);
    void continueStroke(Stroke& stroke, Point cell);
    void carry(Carrying carrying, Point cell);
    void drawLine(const Line& line);
    /// Gives that state to the cells and to their images in the symmetry.
    void draw(const Pattern& cells, State state);

    History& history_;
    SelectionMover mover_;
    Rect selection_;
    std::shared_ptr<const Pattern> paste_;
    Rect pasteBounds_;
    Point pastePlace_;
    bool isPasteNudged_ = false;
    PasteMode pasteMode_ = PasteMode::Or;
    std::optional<std::variant<Selecting, Stroke, Line, Carrying>> gesture_;
    Symmetry symmetry_;
    State chosenState_ = 1;
    std::string ruleOfChosenState_;  ///< its name
};

}  // namespace vida

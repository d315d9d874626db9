// Selecting, and the edits of a selection.
#include "session/editor.h"

#include "core/errors.h"
#include "session/cell_changes.h"
#include "session/pick_up.h"

namespace vida {

EditorView Editor::view() const {
    EditorView view{.selection = selection_,
                    .paste = paste_,
                    .pasteBounds = pasteBounds_,
                    .pastePlace = pastePlace_,
                    .isPasteNudged = isPasteNudged_,
                    .pasteMode = pasteMode_,
                    .drawingState = drawingState(),
                    .symmetry = symmetry_,
                    .symmetryFrame = selection_.empty() ? board() : selection_};
    if (isCarrying()) {
        const auto& carrying = std::get<Carrying>(*gesture_);
        view.carried = carrying.cells;
        view.carriedBy = carrying.by;
    }
    return view;
}

const Rect& Editor::neededSelection() const {
    if (selection_.empty()) throw InputError("nothing is selected; Shift+drag or Shift+arrows select");
    return selection_;
}

const Rect& Editor::selectionToMove() {
    if (selection_.empty()) selection_ = mover_.lastMoved();
    return neededSelection();
}

Point Editor::shiftOntoBoard(const Rect& region) const {
    const Rect whole = board();
    const Coord left = std::max(std::min(region.left, whole.right - region.width()), whole.left);
    const Coord top = std::max(std::min(region.top, whole.bottom - region.height()), whole.top);
    return Point{left, top} - region.corner();
}

void Editor::select(const Rect& region) {
    if (isCarrying()) gesture_.reset();
    selection_ = region & board();
}

void Editor::selectAfresh(const Rect& region) {
    mover_.letGo();
    select(region);
}

void Editor::resizeSelection(Point by, Point start) {
    if (selection_.empty()) return moveSelectionFrame({}, start);
    const Coord width = std::max<Coord>(selection_.width() + by.x, 1);
    const Coord height = std::max<Coord>(selection_.height() + by.y, 1);
    selectAfresh(Rect::at(selection_.corner(), width, height));
}

void Editor::moveSelectionFrame(Point by, Point start) {
    const Rect wanted = selection_.empty() ? Rect::at(start, 1, 1) : selection_.moved(by);
    selectAfresh(wanted.moved(shiftOntoBoard(wanted)));
}

Pattern Editor::selectedCells() const {
    if (const auto carried = mover_.cellsCarriedBy(selection_)) return *carried;
    return pickUp(history_.present(), selection_.empty() ? kEverywhere : selection_, 1,
                  "pick up; select fewer, or save the board to a file");
}

void Editor::fillSelection(const Soup& soup, Symmetry symmetry) {
    const State state = std::max<State>(drawingState(), 1);
    const bool suitsEngine = symmetry.isNone() && (state == 1 || soup.isEmpty());
    if (suitsEngine) return history_.fill(neededSelection(), soup);
    const Rect region = symmetry.largestIn(neededSelection());
    if (region.empty()) throw InputError("the selection is too narrow for {}", symmetry.name());

    const std::string_view filling =
        symmetry.isNone() ? "fill in any state but 1; select fewer" : "fill with a symmetry; select fewer";
    Simulation& simulation = history_.present();
    checkRoomToFill(simulation, region, filling);
    const Pattern covered = pickUp(simulation, selection_, kCopiesForEdit, filling);
    Pattern cells;
    forEachBand(region, [&](const Rect& band) {
        simulation.factory().limits().poll(shareOf(band.top - region.top, region.height()));
        cells.add(symmetry.soupIn(soup, selection_, band));
    });
    history_.replace(covered, inState(std::move(cells), state));
}

void Editor::eraseSelection() {
    if (mover_.cellsCarriedBy(selection_)) return mover_.erase(selection_);
    fillSelection(Soup(0, 0));
}

void Editor::toggleSelection() {
    fillSelection(Soup(stateAfterClick(neededSelection().corner()) == 0 ? 0 : 1, 0));
}

void Editor::eraseOutside() {
    history_.replace(pickUpOutside(history_.present(), neededSelection(),
                                   "erase around a selection; copy it, clear the board and paste it"),
                     {});
}

void Editor::nudge(Point by) {
    if (paste_) {
        pastePlace_ = pastePlace_ + by;
        isPasteNudged_ = true;
    } else {
        selection_ = mover_.move(selectionToMove(), by);
    }
}

void Editor::transform(Transform transform) {
    if (paste_) {
        const Pattern turned = paste_->transformed(transform);
        setPaste(turned.moved(pasteBounds_.centre() - turned.bounds().centre()));
    } else {
        selection_ = mover_.transform(selectionToMove(), transform);
    }
}

void Editor::stepSelection() {
    if (paste_) return stepPaste();
    selection_ = mover_.step(selectionToMove());
}

}  // namespace vida

// The paste that floats over the board until it is placed.
#include <array>

#include "core/errors.h"
#include "session/cell_changes.h"
#include "session/editor.h"
#include "session/pick_up.h"
#include "session/rule_notes.h"
#include "session/step_aside.h"

namespace vida {
namespace {

/// In cells. What lies under a larger paste would take too much room to remember.
constexpr double kLargestToMoveOn = 1 << 20;

constexpr std::array<std::string_view, 4> kPasteModeNames{"or", "copy", "xor", "and"};

}  // namespace

std::string_view nameOf(PasteMode mode) {
    return kPasteModeNames[static_cast<std::size_t>(mode)];
}

PasteMode Editor::nextPasteMode() {
    pasteMode_ = static_cast<PasteMode>((static_cast<std::size_t>(pasteMode_) + 1) % kPasteModeNames.size());
    return pasteMode_;
}

void Editor::beginPaste(const Pattern& cells) {
    if (cells.empty()) throw InputError("there are no live cells to paste");
    setPaste(cells.moved(-cells.bounds().centre()));
    isPasteNudged_ = false;
}

void Editor::setPaste(Pattern cells) {
    pasteBounds_ = cells.bounds();
    paste_ = std::make_shared<Pattern>(std::move(cells));
}

void Editor::aimPaste(Point place) {
    pastePlace_ = place;
    isPasteNudged_ = false;
}

void Editor::carryPaste(Point place) {
    if (!isPasteNudged_) pastePlace_ = place;
}

void Editor::checkPasteSuitsRule() const {
    if (paste_->highestState() >= rule().states())
        throw InputError("the paste has states that {} lacks; paste it again", briefName(rule()));
}

void Editor::stepPaste() {
    checkPasteSuitsRule();
    Pattern next = stepAside(*paste_, Topology(), history_.present(), pastePlace_);
    if (next.empty()) throw InputError("the paste would die out");
    setPaste(std::move(next));
}

void Editor::stamp(Point place) {
    if (!paste_) return;
    checkPasteSuitsRule();
    const Rect bounds = pasteBounds_.moved(place);
    if (!board().contains(bounds)) throw InputError("the paste does not fit the board there");
    Pattern cells = paste_->moved(place);
    if (pasteMode_ == PasteMode::Or && bounds.area() <= kLargestToMoveOn) return mover_.lay(std::move(cells));
    if (pasteMode_ == PasteMode::Or) return history_.replace({}, cells);

    const Pattern covered = pickUp(history_.present(), bounds, kCopiesForEdit, "paste over in this mode");
    if (pasteMode_ == PasteMode::Copy) return history_.replace(covered, cells);
    if (pasteMode_ == PasteMode::And) return history_.replace(differingFrom(covered, cells), {});
    history_.replace(cells, differingFrom(cells, covered));
}

bool Editor::placePaste() {
    if (!paste_) return false;
    stamp(pastePlace_);
    endPaste();
    return true;
}

}  // namespace vida

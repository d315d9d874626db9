#include "session/selection_mover.h"

#include "core/errors.h"
#include "session/cell_changes.h"
#include "session/pick_up.h"
#include "session/step_aside.h"

namespace vida {
namespace {

constexpr std::size_t kMostLifts = 1000;
constexpr std::string_view kMoving = "move; select fewer";

}  // namespace

Rect SelectionMover::move(const Rect& selection, Point by) {
    const Lift old = lift(selection);
    const Rect target = selection.moved(by) & topology().extent();
    if (target.empty() || !target.contains(old.cells->bounds().moved(by)))
        throw InputError("the selection is at the edge of the board");
    replace(old, target, old.cells->moved(by));
    return target;
}

Rect SelectionMover::transform(const Rect& selection, Transform transform) {
    const Point lastCell{selection.right - 1, selection.bottom - 1};
    const Rect turned = Rect::at(transformed(selection.corner(), transform), 1, 1) |
                        Rect::at(transformed(lastCell, transform), 1, 1);
    const Rect target = Rect::centred(turned.width(), turned.height()).moved(selection.centre());
    if (!topology().extent().contains(target))
        throw InputError("the selection would not fit the board when turned");
    const Lift old = lift(selection);
    replace(old, target, old.cells->transformed(transform).moved(target.corner() - turned.corner()));
    return target;
}

Rect SelectionMover::step(const Rect& selection) {
    const Lift old = lift(selection);
    Pattern next = stepAside(*old.cells, topology(), history_.simulation());
    const Rect target = selection | next.bounds();
    replace(old, target, std::move(next));
    return target;
}

void SelectionMover::stepOutside(const Rect& selection) {
    const Lift old = lift(selection);
    Pattern rest = pickUpOutside(history_.present(), selection, "step apart from the selection");
    rest.add(restIn(selection, old));
    const Pattern next = stepAside(rest, topology(), history_.simulation());

    rest.remove(*old.cells);
    history_.replace(rest, without(next, *old.cells), {{selection, selection}});
    remember({now(), selection, old.cells, next.clipped(selection)});
}

void SelectionMover::erase(const Rect& selection) {
    replace(lift(selection), selection, {});
    letGo();
}

void SelectionMover::lay(Pattern cells) {
    const Rect bounds = cells.bounds();
    Pattern under = pickUp(history_.present(), bounds, kCopiesForEdit, kMoving);
    history_.replace({}, cells);
    remember({now(), bounds, std::make_shared<Pattern>(std::move(cells)), std::move(under)});
}

std::shared_ptr<const Pattern> SelectionMover::cellsCarriedBy(const Rect& selection) const {
    const Lift* known = knownLift(selection);
    return known != nullptr ? known->cells : nullptr;
}

Rect SelectionMover::lastMoved() const {
    const auto latest = std::ranges::find(lifts_, now(), &Lift::moment);
    return latest != lifts_.end() ? latest->selection : Rect{};
}

void SelectionMover::letGo() {
    std::erase_if(lifts_, [moment = now()](const Lift& lift) { return lift.moment == moment; });
}

const SelectionMover::Lift* SelectionMover::knownLift(const Rect& selection) const {
    const Moment moment = now();
    for (const Lift& known : lifts_) {
        if (known.moment == moment && known.selection == selection) return &known;
    }
    return nullptr;
}

SelectionMover::Lift SelectionMover::lift(const Rect& selection) {
    Simulation& simulation = history_.present();
    if (const Lift* known = knownLift(selection)) return *known;
    return {now(), selection,
            std::make_shared<Pattern>(pickUp(simulation, selection, kCopiesForEdit, kMoving))};
}

Pattern SelectionMover::restIn(const Rect& region, const Lift& lift) {
    Pattern rest = pickUp(history_.present(), region, kCopiesForEdit, kMoving);
    rest.remove(*lift.cells);
    rest.add(lift.under.clipped(region));
    return rest;
}

void SelectionMover::replace(const Lift& old, const Rect& selection, Pattern cells) {
    Pattern under = restIn(cells.bounds(), old);
    Pattern shown = old.under.within(old.cells->occupied());
    shown.add(cells);
    history_.replace(*old.cells, shown, {{old.selection, selection}});
    remember({now(), selection, std::make_shared<Pattern>(std::move(cells)), std::move(under)});
}

void SelectionMover::remember(Lift lift) {
    lifts_.push_front(std::move(lift));
    std::size_t kept = 1;
    for (std::uint64_t bytes = 0; kept < std::min(lifts_.size(), kMostLifts); ++kept) {
        bytes += lifts_[kept].cells->bytes() + lifts_[kept].under.bytes();
        if (bytes > kWorkingRoom) break;
    }
    lifts_.resize(kept);
}

}  // namespace vida

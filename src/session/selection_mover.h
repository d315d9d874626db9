#pragma once

#include <deque>
#include <memory>

#include "session/history.h"

namespace vida {

/// Moves, turns and steps the cells of a selection apart from the rest of the board, each as one step to
/// undo. Cells that the selection passes over are neither erased nor taken along, until something else
/// changes the board. What cannot be done throws InputError, and changes nothing.
class SelectionMover {
public:
    explicit SelectionMover(History& history) : history_(history) {}

    /// The cells that would go with the selection.
    [[nodiscard]] std::shared_ptr<const Pattern> cellsOf(const Rect& selection) {
        return lift(selection).cells;
    }

    /// The same, but null unless it has been moved, turned or stepped to where it is.
    [[nodiscard]] std::shared_ptr<const Pattern> cellsCarriedBy(const Rect& selection) const;
    /// The selection that was last moved, or the bounds of what was last laid. Empty if the board has changed
    /// since.
    [[nodiscard]] Rect lastMoved() const;

    // These give the new selection.
    /// Only its cells need stay on the board.
    [[nodiscard]] Rect move(const Rect& selection, Point by);
    /// About its middle.
    [[nodiscard]] Rect transform(const Rect& selection, Transform transform);
    /// By a generation. It grows to hold the result.
    [[nodiscard]] Rect step(const Rect& selection);

    void stepOutside(const Rect& selection);
    /// Erases the cells that would go with it.
    void erase(const Rect& selection);
    /// Adds cells to the board as if a selection had brought them, so that they can be moved on.
    void lay(Pattern cells);

    /// The next selection takes all the cells that are in it.
    void letGo();

private:
    struct Moment {
        Revision revision;
        BigInt generation;
        RuleAndGrid ruleAndGrid;

        bool operator==(const Moment&) const = default;
    };

    /// The board at some moment is these `cells` laid over the rest.
    struct Lift {
        Moment moment;
        Rect selection;
        std::shared_ptr<const Pattern> cells;
        Pattern under;  ///< of the rest: at least those that `cells` hide
    };

    [[nodiscard]] Moment now() const {
        return {history_.revision(), history_.generation(), history_.simulation().ruleAndGrid()};
    }
    [[nodiscard]] const Topology& topology() const { return history_.simulation().ruleAndGrid().topology; }
    [[nodiscard]] const Lift* knownLift(const Rect& selection) const;
    [[nodiscard]] Lift lift(const Rect& selection);
    /// The part of the rest that lies in `region`.
    [[nodiscard]] Pattern restIn(const Rect& region, const Lift& lift);
    void replace(const Lift& old, const Rect& selection, Pattern cells);
    void remember(Lift lift);

    History& history_;
    std::deque<Lift> lifts_;  ///< the latest first; undo and going back return to earlier ones
};

}  // namespace vida

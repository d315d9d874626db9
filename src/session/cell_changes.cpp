#include "session/cell_changes.h"

namespace vida {
namespace {

/// Takes from `cells` those that have a bit of their state in `one` but not in `other`.
void removeWhereBitsExceed(CellSet& cells, const Pattern& one, const Pattern& other) {
    for (std::size_t bit = 0; bit < one.planes().size(); ++bit) {
        CellSet excess = cells.within(one.planes()[bit]);
        if (bit < other.planes().size()) excess.remove(other.planes()[bit]);
        cells.remove(excess);
    }
}

}  // namespace

Pattern without(Pattern cells, const Pattern& removed) {
    cells.remove(removed);
    return cells;
}

Pattern differingFrom(Pattern cells, const Pattern& other) {
    if (!cells.hasStates() && !other.hasStates()) return without(std::move(cells), other);
    CellSet alike = cells.occupied().within(other.occupied());
    removeWhereBitsExceed(alike, cells, other);
    removeWhereBitsExceed(alike, other, cells);
    return without(std::move(cells), Pattern(std::move(alike), 1));
}

Pattern inState(Pattern cells, State state) {
    if (state == 1 && !cells.hasStates()) return cells;
    return {cells.occupied(), state};
}

}  // namespace vida

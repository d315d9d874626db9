#pragma once

#include "simulation/simulation.h"

namespace vida {

/// About how many copies of the cells that it touches an edit holds at once, with the history's.
inline constexpr double kCopiesForEdit = 8;

/// The cells of `region`, if there is room for so many `copies` of them. Otherwise it throws InputError,
/// which says that they are too many to `verb`.
[[nodiscard]] Pattern pickUp(Simulation& simulation, const Rect& region, double copies,
                             std::string_view verb);

/// The same for the cells that are not in `region`, for an edit.
[[nodiscard]] Pattern pickUpOutside(Simulation& simulation, const Rect& region, std::string_view verb);

/// Throws in the same way if an edit could not hold a soup over all of `region`.
void checkRoomToFill(const Simulation& simulation, const Rect& region, std::string_view verb);

/// 0 on an empty board. It holds only a part of the cells at a time, or else their tree.
[[nodiscard]] State highestStateOf(Simulation& simulation);

}  // namespace vida

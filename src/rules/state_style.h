#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/layered_rule.h"

namespace vida {

/// The shape that a rule's cells are meant to have.
enum class Lattice { Square, Hexagonal, Triangular };

/// How a rule's states are shown.
struct StateStyle {
    using Rgb = std::uint32_t;  ///< 0xRRGGBB, in sRGB

    std::vector<Rgb> colours;        ///< for each state; none under a two-state rule without a file
    bool hasOwnColours = false;      ///< or else they are only Golly's ramp for any rule
    std::vector<std::string> names;  ///< for each state; empty where it has none
    Lattice lattice = Lattice::Square;
};

/// A dark background, and an even ramp from state 1 to the last.
[[nodiscard]] std::vector<StateStyle::Rgb> colourRamp(int states, StateStyle::Rgb first,
                                                      StateStyle::Rgb last);

/// Golly's for Generations and for rule files: from red to yellow.
[[nodiscard]] StateStyle usualStyle(int states);

[[nodiscard]] StateStyle styleOf(const LayeredRule& rule);
/// For states that live and then decay. Larger than Life runs from yellow to red.
[[nodiscard]] StateStyle styleOfRangeRule(int states);

}  // namespace vida

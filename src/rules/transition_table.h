#pragma once

#include <cstdint>
#include <vector>

#include "core/limits.h"
#include "rules/rule_tree.h"

namespace vida {

/// Golly's @TABLE. The first transition that matches decides a cell, and with none the cell stays.
struct TransitionTable {
    /// A case is one binding of a transition's variables in one symmetric image. `permute` is one image.
    static constexpr std::uint64_t kMostCases = 1 << 20;

    /// An index into `sets`. A state's own number is that of the set that holds it alone.
    using SetId = std::uint32_t;

    struct Symmetry {
        int turns = 1;  ///< evenly spaced round the ring
        bool reflects = false;
        bool permutes = false;

        [[nodiscard]] int images() const { return reflects ? 2 * turns : turns; }
    };

    /// A variable that must hold the same state wherever it stands in a transition.
    struct Bound {
        std::vector<State> values;        ///< in the order in which they are tried
        std::vector<std::size_t> places;  ///< among the terms
    };

    struct Transition {
        std::vector<SetId> terms;  ///< the cell, the ring, and the new state
        std::vector<Bound> bound;  ///< the first changes fastest
        bool keepsState = false;   ///< then the last term means nothing
    };

    int states = 0;
    std::vector<CellBit> ring;  ///< the neighbours, clockwise
    Symmetry symmetry;
    std::vector<std::vector<State>> sets;  ///< all different
    std::vector<Transition> transitions;

    [[nodiscard]] bool sees(CellBit cell) const;
    [[nodiscard]] bool isHexagonal() const { return sees(kNorthWest) && !sees(kNorthEast); }

    /// Throws TooLarge if it passes the limits of TreeBuilder.
    [[nodiscard]] RuleTree toTree(const Limits& limits) const;
};

}  // namespace vida

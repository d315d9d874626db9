#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rules/neighbourhood.h"

namespace vida {

/// Any rule of range 1, as a decision diagram that asks for one cell's state at each level. Rule tables and
/// von Neumann's automata are compiled to it. It keeps empty space empty.
struct RuleTree {
    // The order in which cells are asked for, as in Golly's @TREE.
    static constexpr std::array kMooreOrder{kNorthWest, kNorthEast, kSouthWest, kSouthEast, kNorth,
                                            kWest,      kEast,      kSouth,     kSelf};
    static constexpr std::array kVonNeumannOrder{kNorth, kWest, kEast, kSouth, kSelf};

    int states = 2;
    bool seesCorners = false;
    /// A node is `states` entries in a row, one for each answer. An entry is where the next node starts
    /// or, at the last level, the new state.
    std::vector<std::uint32_t> entries;
    std::uint32_t root = 0;

    [[nodiscard]] std::span<const CellBit> order() const {
        return seesCorners ? std::span<const CellBit>(kMooreOrder) : kVonNeumannOrder;
    }

    [[nodiscard]] State next(const Neighbourhood& cells) const {
        std::uint32_t entry = root;
        for (const CellBit cell : order()) entry = entries[entry + cells[cell]];
        return static_cast<State>(entry);
    }

    bool operator==(const RuleTree&) const = default;
};

}  // namespace vida

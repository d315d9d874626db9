#pragma once

#include <array>
#include <bitset>

#include "core/state.h"

// The 3×3 neighbourhood, as rules of range 1 see it.
namespace vida {

/// A cell's next state for each 3×3 neighbourhood of two states. From its highest bit to its lowest, its
/// number holds NW N NE W centre E SW S SE, as in MAP rule strings.
using RuleTable = std::bitset<512>;

/// Each cell's bit in the number of a neighbourhood.
enum CellBit { kSouthEast, kSouth, kSouthWest, kEast, kSelf, kWest, kNorthEast, kNorth, kNorthWest };

inline constexpr unsigned kCentreBit = 1U << kSelf;

// Sets of cells are written in octal: a digit a row, top row first.
inline constexpr unsigned kMoore = 0757;
inline constexpr unsigned kVonNeumann = 0252;
inline constexpr unsigned kHexagonal = 0653;

/// The states of the nine cells, indexed by CellBit.
using Neighbourhood = std::array<State, 9>;

}  // namespace vida

#pragma once

#include <array>
#include <vector>

#include "rules/circuit.h"

namespace vida {

/// Any function of three signals.
struct TernaryGate {
    /// What each input is in the eight rows of a truth table.
    static constexpr std::array<std::uint8_t, 3> kInputTables{0xF0, 0xCC, 0xAA};

    Signal result = 0;
    std::array<Signal, 3> inputs{};  ///< they need not differ
    std::uint8_t table = 0;

    /// The same function, with two of its inputs exchanged.
    [[nodiscard]] TernaryGate swapped(int first, int second) const;
};

/// Covers a circuit with few three-input gates, in an order in which they can run. Signals keep their
/// numbers, and the last gate gives the output.
[[nodiscard]] std::vector<TernaryGate> fuseGates(const Circuit& circuit);

}  // namespace vida

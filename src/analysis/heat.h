#pragma once

#include <cstdint>

namespace vida {

/// How much of a repeating pattern changes, in LifeWiki's terms.
struct Heat {
    double mean = 0;           ///< the cells that change state in a generation
    std::uint64_t rotor = 0;   ///< the cells that ever change
    std::uint64_t stator = 0;  ///< the cells that never do, and are neither 0 nor walls

    /// The rotor's share of the two.
    [[nodiscard]] double volatility() const {
        return rotor == 0 ? 0 : static_cast<double>(rotor) / static_cast<double>(rotor + stator);
    }
};

}  // namespace vida

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "core/state.h"

// The colours of bins, under rules with more than two states.
namespace vida {

/// Red, green and blue from 0 to 1, in proportion to the light given off, so that they may be averaged.
using StateLight = std::array<float, 3>;
using StateLights = std::array<StateLight, kMostStates>;

/// A light in 32 bits: from the lowest, ten each for the square roots of red, green and blue. The root keeps
/// dark colours as exact as a screen shows them. An empty bin's is 0.
using Tint = std::uint32_t;
inline constexpr int kTintBits = 10;
inline constexpr Tint kFullTint = (1 << kTintBits) - 1;

[[nodiscard]] inline Tint toTint(const StateLight& light) {
    Tint tint = 0;
    for (std::size_t channel = 0; channel < light.size(); ++channel) {
        const float level = std::sqrt(light[channel]) * kFullTint;
        tint |= static_cast<Tint>(std::rint(level)) << kTintBits * channel;
    }
    return tint;
}

/// The lights of a bin's cells, added up.
struct LightSum {
    StateLight light{};
    float cells = 0;

    void add(const StateLight& each, float count) {
        for (std::size_t channel = 0; channel < light.size(); ++channel)
            light[channel] += each[channel] * count;
        cells += count;
    }

    /// There must be a cell.
    [[nodiscard]] StateLight mean() const {
        StateLight average = light;
        for (float& channel : average) channel = std::min(channel / cells, 1.0F);
        return average;
    }

    [[nodiscard]] Tint tint() const { return cells == 0 ? 0 : toTint(mean()); }
};

}  // namespace vida

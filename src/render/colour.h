#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace vida {

/// In sRGB, as files and screens have it.
struct Colour {
    std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;

    bool operator==(const Colour&) const = default;
};

/// Red, green and blue from 0 to 1, in proportion to the light given off. Only these may be averaged.
using Light = glm::vec3;

[[nodiscard]] Light toLight(Colour colour);
[[nodiscard]] Colour toColour(Light light);

/// From 0 for black to 1 for white.
[[nodiscard]] float luminance(Light light);
/// From 1 to 21, as the web's accessibility guidelines measure it.
[[nodiscard]] float contrastOf(Colour first, Colour second);
/// Whether dark ink shows on it better than pale.
[[nodiscard]] bool isLight(Colour ground);

}  // namespace vida

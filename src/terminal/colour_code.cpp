#include "terminal/colour_code.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <glm/geometric.hpp>

namespace vida {
namespace {

// Of xterm's 256 colours, the first 16 are the user's to choose. Then come a cube and a ramp of greys.
constexpr int kFirstOfCube = 16;
constexpr std::array kCubeLevels{0, 95, 135, 175, 215, 255};
constexpr int kCubeSide = kCubeLevels.size();
constexpr int kFirstGrey = 232;
constexpr int kGreys = 24;
constexpr int kDarkestGrey = 8;
constexpr int kGreyStep = 10;

/// About how much the eye makes of an error in each channel.
constexpr glm::vec3 kChannelWeights{0.3F, 0.5F, 0.2F};

int nearestCubeLevel(int channel) {
    const auto distance = [&](int level) { return std::abs(level - channel); };
    return static_cast<int>(std::ranges::min_element(kCubeLevels, {}, distance) - kCubeLevels.begin());
}

int nearestIndex(Colour colour) {
    const glm::vec3 wanted(colour.red, colour.green, colour.blue);
    const auto errorOf = [&](glm::vec3 shown) {
        return glm::dot((shown - wanted) * (shown - wanted), kChannelWeights);
    };
    const int red = nearestCubeLevel(colour.red);
    const int green = nearestCubeLevel(colour.green);
    const int blue = nearestCubeLevel(colour.blue);
    const float cubeError = errorOf({kCubeLevels[red], kCubeLevels[green], kCubeLevels[blue]});

    const float steps = (glm::dot(wanted, kChannelWeights) - kDarkestGrey) / kGreyStep;
    const int grey = std::clamp(static_cast<int>(std::lround(steps)), 0, kGreys - 1);
    const float greyError = errorOf(glm::vec3(kDarkestGrey + kGreyStep * grey));

    // The cube has few dark colours, and the nearest to most is a grey. A hue that is too strong looks
    // better.
    const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
    const bool cubeHasHue = red != green || green != blue;
    const auto errorOfLostHue = static_cast<float>(cubeHasHue ? (most - least) * (most - least) : 0);
    if (greyError + errorOfLostHue < cubeError) return kFirstGrey + grey;
    return kFirstOfCube + (red * kCubeSide + green) * kCubeSide + blue;
}

std::string_view valueInEnvironment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

ColourDepth colourDepthOfEnvironment() {
    if (!valueInEnvironment("NO_COLOR").empty()) return ColourDepth::None;
    const std::string_view claim = valueInEnvironment("COLORTERM");
    return claim == "truecolor" || claim == "24bit" ? ColourDepth::True : ColourDepth::Indexed;
}

ColourCode::ColourCode(Colour colour, ColourDepth depth) : depth_(depth) {
    if (depth == ColourDepth::True) colour_ = colour;
    if (depth == ColourDepth::Indexed) index_ = static_cast<std::uint8_t>(nearestIndex(colour));
}

std::string ColourCode::parameters(char layer) const {
    if (depth_ == ColourDepth::None) return fmt::format("{}9", layer);
    if (depth_ == ColourDepth::Indexed) return fmt::format("{}8;5;{}", layer, index_);
    return fmt::format("{}8;2;{};{};{}", layer, colour_.red, colour_.green, colour_.blue);
}

}  // namespace vida

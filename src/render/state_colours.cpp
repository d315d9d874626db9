#include "render/state_colours.h"

#include <algorithm>
#include <glm/common.hpp>

namespace vida {
namespace {

Colour fromRgb(StateStyle::Rgb rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
}

/// As Golly shows them.
std::vector<Colour> coloursOfRule(const Rule& rule) {
    constexpr StateStyle::Rgb kWhite = 0xFFFFFF;
    const std::vector<StateStyle::Rgb>& own = rule.style().colours;
    std::vector<Colour> colours;
    for (const StateStyle::Rgb rgb : own.empty() ? colourRamp(rule.states(), kWhite, kWhite) : own)
        colours.push_back(fromRgb(rgb));
    return colours;
}

/// Pale for dark and dark for pale, with the same hue and saturation.
Colour withLightnessReversed(Colour colour) {
    constexpr int kFull = 255;
    const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
    const int shift = kFull - least - most;
    const auto shifted = [&](int channel) { return static_cast<std::uint8_t>(channel + shift); };
    return {shifted(colour.red), shifted(colour.green), shifted(colour.blue)};
}

/// A colour that was chosen for one ground, changed no more than it takes to be seen on the theme's.
Colour legibleOn(const Theme& theme, Colour colour, Colour ownGround) {
    constexpr float kLeastContrast = 1.15F;
    constexpr float kLeastContrastReversed = 2.5F;
    constexpr int kShades = 64;
    if (colour == ownGround) return theme.background();

    const bool reverses = isLight(ownGround) != theme.isLight();
    const Colour start = reverses ? withLightnessReversed(colour) : colour;
    const float wanted =
        std::min(contrastOf(colour, ownGround), reverses ? kLeastContrastReversed : kLeastContrast);
    for (int shade = 0; shade < kShades; ++shade) {
        const Colour shown = blend(start, theme.ink(), static_cast<double>(shade) / kShades);
        if (contrastOf(shown, theme.background()) >= wanted) return shown;
    }
    return theme.ink();
}

/// State 1 is the theme's last colour, and the others fade along it. Marks are fainter than all live cells.
std::vector<Colour> coloursOfTheme(const Rule& rule, const Theme& theme) {
    constexpr glm::dvec2 kFadingPlaces{0.74, 0.18};
    constexpr glm::dvec2 kLivePlaces{0.85, 0.6};
    constexpr glm::dvec2 kMarkPlaces{0.18, 0.5};
    std::vector<Colour> colours{theme.background(), theme.stops.back()};
    const int others = rule.states() - 2;
    for (int other = 0; other < others; ++other) {
        const bool isLive = rule.isLive(static_cast<State>(other + 2));
        const glm::dvec2 places = !rule.hasMarks() ? kFadingPlaces : isLive ? kLivePlaces : kMarkPlaces;
        colours.push_back(theme.at(glm::mix(places[0], places[1], (other + 0.5) / others)));
    }
    return colours;
}

}  // namespace

std::vector<Colour> stateColours(const Rule& rule, const Look& look) {
    if (look.colouring == Colouring::Rule) return coloursOfRule(rule);
    if (look.colouring == Colouring::Theme || !rule.style().hasOwnColours)
        return coloursOfTheme(rule, look.theme);

    std::vector<Colour> colours = coloursOfRule(rule);
    const Colour ownGround = colours.front();
    for (Colour& colour : colours) colour = legibleOn(look.theme, colour, ownGround);
    return colours;
}

}  // namespace vida

#include "render/state_colours.h"

#include <algorithm>
#include <functional>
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

/// The first shade on the way from one colour to another that is good enough, or else the other.
Colour firstShade(Colour from, Colour to, const std::function<bool(Colour)>& isEnough) {
    constexpr int kShades = 64;
    for (int shade = 0; shade < kShades; ++shade) {
        const Colour shown = blend(from, to, static_cast<double>(shade) / kShades);
        if (isEnough(shown)) return shown;
    }
    return to;
}

/// A colour that was chosen for one ground, changed no more than it takes to be seen on the theme's. Between
/// a dark ground and a light one, what stood out must still do so, and what was faint must stay faint.
Colour legibleOn(const Theme& theme, Colour colour, Colour ownGround) {
    constexpr float kEnoughToSee = 1.15F;
    constexpr float kEnoughToStandOut = 3.2F;
    constexpr float kFaint = 1.35F;
    if (colour == ownGround) return theme.background();

    const float own = contrastOf(colour, ownGround);
    const auto contrast = [&](Colour shade) { return contrastOf(shade, theme.background()); };
    const auto raised = [&](Colour from, float enough) {
        return firstShade(from, theme.ink(),
                          [&](Colour shade) { return contrast(shade) >= std::min(own, enough); });
    };
    if (isLight(ownGround) == theme.isLight()) return raised(colour, kEnoughToSee);
    return firstShade(raised(withLightnessReversed(colour), kEnoughToStandOut), theme.background(),
                      [&](Colour shade) { return contrast(shade) <= std::max(own, kFaint); });
}

bool listsStates(const Theme& theme, const Rule& rule) {
    return theme.name == Theme::kCustomName && std::ssize(theme.stops) == rule.states();
}

/// State 1 is the theme's last colour, and the others fade along it. Marks are fainter than all live cells.
std::vector<Colour> coloursOfTheme(const Rule& rule, const Theme& theme) {
    constexpr glm::dvec2 kFadingPlaces{0.74, 0.18};
    constexpr glm::dvec2 kLivePlaces{0.85, 0.6};
    constexpr glm::dvec2 kMarkPlaces{0.18, 0.5};
    if (listsStates(theme, rule)) return theme.stops;

    std::vector<Colour> colours{theme.background(), theme.stops.back()};
    const int others = rule.states() - 2;
    for (int other = 0; other < others; ++other) {
        const bool isLive = rule.isLive(static_cast<State>(other + 2));
        const glm::dvec2 places = !rule.hasMarks() ? kFadingPlaces : isLive ? kLivePlaces : kMarkPlaces;
        colours.push_back(theme.at(glm::mix(places[0], places[1], (other + 0.5) / others)));
    }
    return colours;
}

std::vector<Colour> coloursOfRuleOn(const Rule& rule, const Theme& theme) {
    std::vector<Colour> colours = coloursOfRule(rule);
    const Colour ownGround = colours.front();
    for (Colour& colour : colours) colour = legibleOn(theme, colour, ownGround);
    return colours;
}

bool showsThemeFor(const Rule& rule, const Look& look) {
    if (look.colouring != Colouring::Automatic) return look.colouring == Colouring::Theme;
    return !rule.style().hasOwnColours || look.theme.name == Theme::kCustomName;
}

}  // namespace

std::vector<Colour> stateColours(const Rule& rule, const Look& look) {
    if (look.colouring == Colouring::Rule) return coloursOfRule(rule);
    std::vector<Colour> colours =
        showsThemeFor(rule, look) ? coloursOfTheme(rule, look.theme) : coloursOfRuleOn(rule, look.theme);
    if (look.colouring == Colouring::Automatic && look.theme.keepsWholePixels && rule.hasMarks()) {
        for (std::size_t state = 0; state < colours.size(); ++state)
            colours[state] = rule.isLive(state) ? look.theme.stops.back() : look.theme.background();
    }
    for (const auto& [state, colour] : look.theme.ownStates) {
        if (state < colours.size()) colours[state] = colour;
    }
    return colours;
}

Look lookUnder(const Rule& rule, Look look) {
    const std::vector<Colour> colours = stateColours(rule, look);
    const bool hasTwoStates = rule.states() == 2;
    if (look.colouring == Colouring::Rule) {
        look.theme = {.name = "rule", .stops = {colours.front(), Colour{}}};
        look.theme.stops.back() = hasTwoStates ? colours.back() : look.theme.ink();
    } else if (hasTwoStates && !showsThemeFor(rule, look)) {
        look.theme.stops = colours;
    }
    look.states = hasTwoStates ? std::vector<Colour>() : colours;

    constexpr double kDeepPlace = 0.7;
    const bool isRamp =
        showsThemeFor(rule, look) && !listsStates(look.theme, rule) && look.theme.ownStates.empty();
    look.hueFromAfar = isRamp && !hasTwoStates ? std::optional(look.theme.at(kDeepPlace)) : std::nullopt;
    return look;
}

CellShape shapeUnder(const Rule& rule, const Look& look) {
    const bool suitsHexagons = rule.style().lattice == Lattice::Hexagonal && !look.theme.keepsWholePixels;
    return look.cells.value_or(suitsHexagons ? CellShape::Hexagon : CellShape::Square);
}

StateLights lightsOf(std::span<const Colour> states) {
    StateLights lights{};
    for (std::size_t state = 0; state < states.size(); ++state) {
        const Light light = toLight(states[state]);
        lights.at(state) = {light.r, light.g, light.b};
    }
    return lights;
}

}  // namespace vida

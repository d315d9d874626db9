#include "render/theme.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/errors.h"
#include "core/text.h"

namespace vida {
namespace {

Theme make(std::string_view name, std::string_view description, std::string_view colours) {
    return {std::string(name), description, Theme::ofColours(colours).stops};
}

}  // namespace

Colour parseColour(std::string_view text) {
    std::string digits = toLower(text.starts_with('#') ? text.substr(1) : text);
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    if (digits.size() != 6 || !consistsOf(digits, "0123456789abcdef"))
        throw InputError("{} is not a colour; write it like ffcc00 or #fc0", inQuotes(text));
    unsigned value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value)};
}

Colour blend(Colour from, Colour to, double part) {
    const auto mix = [&](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * part));
    };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

// Lightness runs one way along each ramp, so that what changes stands out from what does not.
std::span<const Theme> themes() {
    static const std::array kThemes{
        make("aurora", "violet trails, teal cells, pale newborns",
             "0a0c18,1a1a42,2a2a70,2a5496,1d8aac,1fb8b0,5fe0ae,b8f5b8,fbffe8"),
        make("ember", "coals and sparks", "0e0909,2a1018,50162a,8c2230,cc4426,f0761e,fbab38,fddb7c,fffbe0"),
        make("orchid", "plum, pink and cream",
             "100a18,241440,401c68,6c2688,a83498,e0529a,f88aa0,fdc4b4,fff6ec"),
        make("paper", "ink on white, for print",
             "ffffff,eef1f5,d6dfea,9fb6d2,5d86b8,2f5c98,1f3f74,16284c,0c1020"),
        make("safe", "blue to yellow, for any colour vision",
             "04101f,0b2246,17376c,24569c,3a7fd0,6fa8e0,dcc65c,f6e254,fffbd0"),
        Theme{"mono", "pure white on black", Theme::ofColours("000,fff").stops, true},
    };
    return kThemes;
}

const Theme& themeAfter(const Theme& theme) {
    const auto now = std::ranges::find(themes(), theme.name, &Theme::name);
    const bool wraps = now == themes().end() || now + 1 == themes().end();
    return wraps ? themes()[0] : now[1];
}

Theme Theme::named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Theme& theme : themes()) {
        if (theme.name == toLower(name)) return theme;
        names.push_back(theme.name);
    }
    throw InputError("there is no theme {}; the themes are {}", inQuotes(name), fmt::join(names, ", "));
}

Theme Theme::ofColours(std::string_view list) {
    constexpr std::size_t kMostStops = kMostStates;
    Theme theme{.name = kCustomName};
    for (const std::string_view word : words(list, ", ")) theme.stops.push_back(parseColour(word));
    if (theme.stops.size() < 2 || theme.stops.size() > kMostStops)
        throw InputError("a theme needs 2 to {} colours, the background first, as in 000,fc0", kMostStops);
    return theme;
}

Colour Theme::at(double place) const {
    const double inStops = place * static_cast<double>(stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(inStops), stops.size() - 2);
    return blend(stops[stop], stops[stop + 1], inStops - static_cast<double>(stop));
}

Colour Theme::ink() const {
    constexpr Colour kWhite{255, 255, 255};
    return isLight() ? Colour{} : kWhite;
}

Colour Theme::offBoard() const {
    constexpr Colour kGrey{128, 128, 136};
    return ages() ? blend(background(), kGrey, isLight() ? 0.16 : 0.11) : background();
}

// On a light ground the lines are strong enough to print.

Colour Theme::gridLine() const {
    return ownGridLine.value_or(at(isLight() ? 0.34 : 0.085));
}

Colour Theme::boldGridLine() const {
    return ownBoldGridLine.value_or(at(isLight() ? 0.5 : 0.18));
}

}  // namespace vida

#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/state.h"
#include "render/colour.h"

namespace vida {

struct Theme {
    static constexpr int kCellsBetweenBoldLines = 10;
    /// Of a theme that the user has spelt out.
    static constexpr const char* kCustomName = "custom";

    std::string name;
    std::string_view description;

    /// Evenly spaced: the background first, then trails, old cells and newborn ones. With only two, cells
    /// neither age nor leave trails.
    std::vector<Colour> stops;

    /// At a whole zoom, even while the camera moves.
    bool keepsWholePixels = false;

    /// Left out, they come from the stops.
    std::optional<Colour> ownGridLine, ownBoldGridLine;
    /// Likewise, under a rule with more than two states.
    std::map<State, Colour> ownStates;

    bool operator==(const Theme&) const = default;

    /// Both throw InputError.
    [[nodiscard]] static Theme named(std::string_view name);
    /// From a list such as "#000,#ffcc00".
    [[nodiscard]] static Theme ofColours(std::string_view list);

    [[nodiscard]] bool ages() const { return stops.size() > 2; }
    /// The colour at a place along the stops, from 0 to 1.
    [[nodiscard]] Colour at(double place) const;

    [[nodiscard]] Colour background() const { return stops.front(); }
    [[nodiscard]] bool isLight() const { return vida::isLight(background()); }
    /// White or black, for text.
    [[nodiscard]] Colour ink() const;
    [[nodiscard]] Colour offBoard() const;
    [[nodiscard]] Colour gridLine() const;
    [[nodiscard]] Colour boldGridLine() const;
};

/// From "ffcc00" or "#fc0". Throws InputError.
[[nodiscard]] Colour parseColour(std::string_view text);

/// Part of the way, from 0 to 1, in sRGB.
[[nodiscard]] Colour blend(Colour from, Colour to, double part);

/// The default is first.
[[nodiscard]] std::span<const Theme> themes();
/// After the last, or one that is not among them, comes the first.
[[nodiscard]] const Theme& themeAfter(const Theme& theme);

}  // namespace vida

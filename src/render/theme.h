#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/colour.h"

namespace vida {

/// Every colour that a picture can have, by heat. The last is for what lies off the board.
using Palette = std::array<Colour, 256>;
inline constexpr std::uint8_t kHottest = 254;
inline constexpr std::uint8_t kOffBoard = 255;

struct Theme {
    std::string name;
    std::string_view description;

    /// Evenly spaced: the background first, then trails, old cells and newborn ones. With only two, cells
    /// neither age nor leave trails.
    std::vector<Colour> stops;

    /// Both throw InputError.
    [[nodiscard]] static Theme named(std::string_view name);
    /// From a list such as "#000,#ffcc00".
    [[nodiscard]] static Theme ofColours(std::string_view list);

    [[nodiscard]] bool ages() const { return stops.size() > 2; }
    [[nodiscard]] Palette palette() const;
};

/// The default is first.
[[nodiscard]] std::span<const Theme> themes();

}  // namespace vida

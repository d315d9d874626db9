#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/colour.h"

namespace vida {

struct Theme {
    std::string name;
    std::string_view description;

    /// Evenly spaced: the background first, then trails, old cells and newborn ones. With only two, cells
    /// neither age nor leave trails.
    std::vector<Colour> stops;

    /// At a whole zoom, even while the camera moves.
    bool keepsWholePixels = false;

    /// Both throw InputError.
    [[nodiscard]] static Theme named(std::string_view name);
    /// From a list such as "#000,#ffcc00".
    [[nodiscard]] static Theme ofColours(std::string_view list);

    [[nodiscard]] bool ages() const { return stops.size() > 2; }
    /// The colour at a place along the stops, from 0 to 1.
    [[nodiscard]] Colour at(double place) const;

    [[nodiscard]] Colour background() const { return stops.front(); }
    [[nodiscard]] bool isLight() const;
    [[nodiscard]] Colour offBoard() const;
    [[nodiscard]] Colour gridLine() const;
    [[nodiscard]] Colour boldGridLine() const;
};

/// The default is first.
[[nodiscard]] std::span<const Theme> themes();

}  // namespace vida

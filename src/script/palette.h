#pragma once

#include <optional>
#include <string_view>

#include "render/theme.h"

namespace vida {

/// The colours that a script has set for itself. They lie over those of its theme.
struct Palette {
    std::optional<Colour> background, newborn, old, trail, gridLine, boldGridLine;

    bool operator==(const Palette&) const = default;
};

/// The number of one of LifeViewer's themes, from that or from its name in any case.
[[nodiscard]] std::optional<int> viewerThemeNamed(std::string_view name);

/// The nearest that the renderer comes to a theme of LifeViewer's, or to the script's own colours.
[[nodiscard]] Theme themeOf(std::optional<int> viewerTheme, const Palette& own);

/// From "#rrggbb", or a CSS name in any case.
[[nodiscard]] std::optional<Colour> colourNamed(std::string_view name);

}  // namespace vida

#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "render/theme.h"
#include "rules/rule.h"

namespace vida {

/// The colours that a script has set for itself. They lie over those of its theme.
struct Palette {
    std::optional<Colour> background, newborn, old, trail, gridLine, boldGridLine;
    std::map<State, Colour> states;  ///< under a rule with more than two

    bool operator==(const Palette&) const = default;
};

/// The number of one of LifeViewer's themes, from that or from its name in any case.
[[nodiscard]] std::optional<int> viewerThemeNamed(std::string_view name);

/// A state from 1 up, by its number, or by LifeViewer's name for it under a History rule.
[[nodiscard]] std::optional<State> viewerStateNamed(std::string_view name, const Rule& rule);

/// The nearest that the renderer comes to a theme of LifeViewer's, or to the script's own colours.
[[nodiscard]] Theme themeOf(std::optional<int> viewerTheme, const Palette& own);

/// From "#rrggbb", or a CSS name in any case.
[[nodiscard]] std::optional<Colour> colourNamed(std::string_view name);

}  // namespace vida

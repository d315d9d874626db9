#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "engine/counts.h"
#include "render/cell_shape.h"
#include "render/theme.h"

namespace vida {

/// Where the colours of a rule's states come from.
enum class Colouring {
    Automatic,  ///< the rule's own if it has any, on the theme's background, and else the theme
    Rule,       ///< as in Golly, with its background
    Theme,
};

/// All that decides how cells are coloured.
struct Look {
    static constexpr int kUsualTrail = 16;
    static constexpr int kLongestTrail = 8000;
    static constexpr int kForever = std::numeric_limits<int>::max();

    Theme theme = themes()[0];
    int trail = kUsualTrail;         ///< in frames; up to kLongestTrail, or kForever
    std::optional<double> exposure;  ///< see ToneCurve. Left out, it follows the cells in view.
    bool isTransparent = false;      ///< it has alpha in place of a background
    bool isEnlarged = false;         ///< each pixel will be shown as a large square
    double blur = 0;                 ///< the share of a picture that is of other generations than its own
    /// From afar, what glows stays at its brightest for a few frames. A step that changes passes through
    /// multiples of a pattern's period, where for a moment nothing is seen to change.
    bool holdsGlow = false;
    Colouring colouring = Colouring::Automatic;
    /// From lookUnder(), if the rule has more than two: each state's colour. Cells then have no ages or
    /// trails.
    std::vector<Colour> states;
    /// From lookUnder(), if those are a ramp. Its pale end would average to grey, so far views lean to this.
    std::optional<Colour> hueFromAfar;
    std::optional<CellShape> cells;  ///< left out, as the rule's lattice has them

    [[nodiscard]] bool ages() const { return theme.ages() && states.empty(); }

    /// A picture depends on so many frames before it.
    [[nodiscard]] std::int64_t framesRemembered() const {
        if (!ages()) return exposure ? 0 : kFramesToWarm;
        return kFramesToWarm + std::max<std::int64_t>(trail - kUsualTrail, 0);
    }
};

}  // namespace vida

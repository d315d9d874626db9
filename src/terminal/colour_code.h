#pragma once

#include <cstdint>
#include <string>

#include "render/colour.h"

namespace vida {

enum class ColourDepth { None, Indexed, True };

/// From NO_COLOR and COLORTERM.
[[nodiscard]] ColourDepth colourDepthOfEnvironment();

/// A colour as a terminal is told it. Those that it would show alike are equal.
class ColourCode {
public:
    /// The terminal's own, which is all that ColourDepth::None has.
    ColourCode() = default;
    /// The nearest that there is.
    ColourCode(Colour colour, ColourDepth depth);

    /// The parameters that select it, in a sequence "ESC [ ... m".
    [[nodiscard]] std::string asForeground() const { return parameters('3'); }
    [[nodiscard]] std::string asBackground() const { return parameters('4'); }

    bool operator==(const ColourCode&) const = default;

private:
    [[nodiscard]] std::string parameters(char layer) const;

    ColourDepth depth_ = ColourDepth::None;
    Colour colour_;
    std::uint8_t index_ = 0;
};

}  // namespace vida

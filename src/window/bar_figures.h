#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "window/workspace.h"

namespace vida {

/// Words in the bar, which may be a button.
struct BarFigure {
    /// In a narrow window, the lowest is the first to be left out.
    enum class Rank { Engine, Patterns, Rate, Rule, Help, Zoom, Speed, Population, Generation, Mode };

    Rank rank = Rank::Mode;
    std::string_view label;  ///< dim, before the value
    std::string value;
    std::string_view key;     ///< that a click acts as, if any
    std::string explanation;  ///< the tooltip; left empty, what the key does
    float leastWidth = 0;     ///< of the value, in lines of text
    bool isAccented = false;
    bool isWarning = false;
    bool isOnTheRight = false;
};

/// All that the bar would show if it had the room, from left to right. A roomy one has longer labels.
[[nodiscard]] std::vector<BarFigure> barFigures(const Workspace& workspace, bool isRoomy);

}  // namespace vida

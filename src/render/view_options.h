#pragma once

#include <optional>

#include "core/geometry.h"
#include "render/theme.h"

namespace vida {

/// How the board is shown, in the window and in exports.
struct ViewOptions {
    std::optional<Extent> size;
    std::optional<Rect> region;
    std::optional<double> cellSize;
    Theme theme = themes()[0];
    std::optional<bool> gridLines;
};

}  // namespace vida

#pragma once

#include <optional>

#include "core/geometry.h"
#include "render/look.h"

namespace vida {

/// How the board is shown, in the window and in exports.
struct ViewOptions {
    std::optional<Extent> size;
    std::optional<Rect> region;
    std::optional<double> cellSize;
    Look look;
    std::optional<bool> gridLines;
};

}  // namespace vida

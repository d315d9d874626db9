#pragma once

#include <optional>

#include "core/geometry.h"

namespace vida {

/// What the mouse does on the board, as far as the window decides it.
struct EditTools {
    struct Line {
        Point from, to;
        Coord brush = 1;
    };

    bool isLookOnly = false;           ///< a left drag pans, and nothing changes the cells but time
    bool isPicking = false;            ///< the next click takes the state of a cell to draw with
    std::optional<Line> line;          ///< while it is being dragged
    std::optional<Point> pasteSentTo;  ///< the last place that the session was given for the paste
};

}  // namespace vida

#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/counts.h"
#include "render/camera.h"

namespace vida {

/// Where there are live cells, or have been lately enough to leave trails. Most of a sparse pattern's
/// picture is background, which a software driver clears far more quickly than it shades.
class LitAreas {
public:
    /// Notes the bins that hold cells, to stay lit for `frames` more of those in which time passes.
    void add(const BinGrid& grid, std::span<const std::uint32_t> counts, Point anchor, int frames);
    /// Forgets what is too old, or out of view.
    void age(const View& view, bool timePassed);

    /// Rectangles of pixels that do not overlap, and hold all that is lit.
    [[nodiscard]] std::vector<Rect> pixelsIn(const View& view) const;

private:
    /// From two opposite corners, in cells, to the frames left.
    std::map<std::pair<Point, Point>, int> areas_;
};

}  // namespace vida

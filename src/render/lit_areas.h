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
    void add(const BinGrid& grid, std::span<const std::uint32_t> counts, Point anchor, std::int64_t frames);
    /// Forgets what is too old, or is not among the `kept` cells.
    void age(const Rect& kept, bool timePassed);

    /// Rectangles of pixels that do not overlap, and hold all that is lit.
    [[nodiscard]] std::vector<Rect> pixelsIn(const View& view) const;

private:
    /// From two opposite corners, in cells, to the frames left.
    std::map<std::pair<Point, Point>, std::int64_t> areas_;
};

}  // namespace vida

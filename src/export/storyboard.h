#pragma once

#include <functional>

#include "export/request.h"
#include "simulation/simulation.h"

namespace vida {

/// What each frame of an export shows.
struct Storyboard {
    Extent size;
    CellShape shape = CellShape::Square;
    std::int64_t frames = 1;
    std::int64_t warmUp = 0;  ///< frames before the first, with negative numbers, that are seen but not drawn
    int shutter = 1;
    bool eases = false;  ///< some frame may lie between two generations
    BigInt start;        ///< the generation of the pattern as it was loaded
    std::function<Generations(std::int64_t)> timeOf;
    std::function<Camera(std::int64_t)> cameraOf;
    std::function<glm::dvec2(std::int64_t)> travelOfLabels;  ///< in cells, if the user's labels leave theirs
    bool cameraMoves = false;
    bool keepsWholePixels = false;  ///< even then

    [[nodiscard]] BigInt generationOf(std::int64_t frame) const { return wholePart(timeOf(frame)); }
    /// How far the next generation has come in, from 0 to 1. It is 0 unless the frame is in slow motion.
    [[nodiscard]] double easeOf(std::int64_t frame) const;
    [[nodiscard]] View viewOf(std::int64_t frame) const;
    /// Whether a frame is likely to look past the generation of the next, for which it must keep the cells.
    [[nodiscard]] bool goesBack() const;
    /// Whether a frame depends on those before it.
    [[nodiscard]] bool hasPast(const Look& look) const;
};

}  // namespace vida

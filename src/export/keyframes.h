#pragma once

#include <span>

#include "core/rational.h"
#include "render/camera.h"

namespace vida {

struct Keyframe {
    std::int64_t frame = 0;
    Camera camera;
    std::optional<BigInt> generation;  ///< counted from the first frame's; all have one, or none
};

/// How a film goes from one keyframe to the next. Before the first and after the last it stands still.
enum class Motion {
    /// The camera comes to rest at each. Whole generations pass at an even pace.
    Stopping,
    /// The same, but the camera keeps an even speed for most of the way.
    Cruising,
    /// Neither the camera's speed nor that of time jumps. They stop only where two keyframes agree, and the
    /// zoom also where it turns back.
    Smooth,
};

[[nodiscard]] Camera cameraAt(std::span<const Keyframe> keyframes, std::int64_t frame, Motion motion);

/// Of keyframes that have generations.
[[nodiscard]] Generations timeAt(std::span<const Keyframe> keyframes, std::int64_t frame, Motion motion);

}  // namespace vida

#include "export/storyboard.h"

#include <algorithm>
#include <glm/common.hpp>

namespace vida {

double Storyboard::easeOf(std::int64_t frame) const {
    if (!eases || frame < 0) return 0;
    const Generations time = timeOf(frame);
    const bool isSlow = frame > 0 && time - timeOf(frame - 1) < 1;
    const double part = isSlow ? (time - wholePart(time)).toDouble() : 0;
    return glm::smoothstep(0.0, 1.0, part);
}

bool Storyboard::goesBack() const {
    if (frames < 2) return false;
    const auto leastStep =
        std::min<Generations>(timeOf(1) - timeOf(0), timeOf(frames - 1) - timeOf(frames - 2));
    return shutter > 1 ? leastStep < shutter - 1 : eases && cameraMoves && leastStep < 1;
}

bool Storyboard::hasPast(const Look& look) const {
    return look.ages() || cameraMoves || viewOf(0).zoom < 1;
}

View Storyboard::viewOf(std::int64_t frame) const {
    const Camera camera = cameraOf(frame);
    return cameraMoves && !keepsWholePixels ? View::inMotion(camera, size, shape)
                                            : View::of(camera, size, shape);
}

}  // namespace vida

#include "gpu/compute/steady_depth.h"

#include "engine/depth_planner.h"

namespace vida {

void SteadyDepth::follow(std::uint64_t wanted) {
    const bool isNewJob = wanted >= wanted_;
    wanted_ = wanted;
    if (!isNewJob) return;
    isRepeated_ = wanted == job_;
    job_ = wanted;
}

int SteadyDepth::forAnyBoard(int deepest) const {
    return isRepeated_ ? DepthPlanner().next(job_, deepest) : deepest;
}

int SteadyDepth::forAsh(int deepest) const {
    constexpr std::uint64_t kLongestShortJob = 4096;
    if (job_ <= kLongestShortJob) return forAnyBoard(deepest);
    for (const int depth : {12, 6, 3}) {
        if (depth <= deepest) return depth;
    }
    return deepest;
}

}  // namespace vida

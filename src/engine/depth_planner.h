#pragma once

#include <algorithm>
#include <cstdint>

namespace vida {

/// Cuts a job of some generations into passes. A change of depth wakes every tile, so a short job, such as
/// a frame's step, which will probably come again, is cut evenly where that leaves the passes fairly deep.
class DepthPlanner {
public:
    /// The depth of the next pass, when `wanted` generations are left.
    [[nodiscard]] int next(std::uint64_t wanted, int deepest) {
        const bool isSameJob = wanted == left_ && deepest == deepest_;
        if (!isSameJob) depth_ = depthFor(wanted, deepest);
        const auto depth = static_cast<int>(std::min<std::uint64_t>(wanted, depth_));
        left_ = wanted - depth;
        deepest_ = deepest;
        return depth;
    }

private:
    [[nodiscard]] static int depthFor(std::uint64_t job, int deepest) {
        constexpr std::uint64_t kLongestEvenJob = 512;
        constexpr int kMostShortening = 4;
        if (job > kLongestEvenJob || job <= static_cast<std::uint64_t>(deepest)) return deepest;
        for (int depth = deepest; depth * kMostShortening >= deepest; --depth) {
            if (job % depth == 0) return depth;
        }
        return deepest;
    }

    std::uint64_t left_ = 0;
    int deepest_ = 0;
    int depth_ = 0;
};

}  // namespace vida

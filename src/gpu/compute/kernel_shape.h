#pragma once

#include <string>
#include <vector>

#include "core/topology.h"
#include "gl/device.h"
#include "rules/compiled_rule.h"

// Each device wants its own shape of kernel, and a large rule a smaller one.
namespace vida {

/// The side of the tiles that the kernels step.
inline constexpr int kGpuTileLevel = 8;
inline constexpr int kGpuTileSide = 1 << kGpuTileLevel;
inline constexpr std::int64_t kTexelsPerTile = 2 * kGpuTileSide;

/// The most generations in a pass: as many as a line's halo has cells on either side, in line.glsl.
inline constexpr int kDeepestGpuPass = 16;

/// How a stepping kernel divides a tile among invocations.
struct KernelShape {
    /// In shaders/compute/: step_once.comp, step_walk.comp, and step_stack.comp without and with shuffles.
    enum class Kind { Once, Walk, Stack, Shuffle };

    Kind kind = Kind::Once;
    int depth = 1;         ///< the most generations a pass, from 1 to kDeepestGpuPass
    int rows = 32;         ///< for each invocation: 32 for Once, and for a Walk an even divisor of 256
    int tilesAbreast = 8;  ///< in a work group, or for a Walk in a run of invocations
    int lanes = 0;         ///< for a Shuffle: the invocations in a stack, which must divide a subgroup

    /// Whether one shader serves for any number of generations up to `depth`.
    [[nodiscard]] bool isStack() const { return kind == Kind::Stack || kind == Kind::Shuffle; }
    [[nodiscard]] std::string name() const;
    auto operator<=>(const KernelShape&) const = default;
};

/// The shapes worth trying for many generations a pass, the likeliest winner first.
[[nodiscard]] std::vector<KernelShape> deepShapes(const gl::Device& device, const CompiledRule& rule,
                                                  const Topology& topology);

/// The shapes for one generation a pass: the best, and one to fall back to.
[[nodiscard]] std::vector<KernelShape> singleStepShapes(const gl::Device& device, const Topology& topology);

}  // namespace vida

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/limits.h"
#include "gl/context.h"

namespace vida {

/// The most generations in a pass: as many as a line's halo has cells on either side, in life.glsl.
inline constexpr int kDeepestGpuPass = 16;

/// How the stepping kernel divides a tile among invocations.
struct KernelShape {
    enum class Kind { Walk, Stack };  ///< shaders/compute/step_walk.comp and shaders/compute/step_stack.comp

    Kind kind = Kind::Walk;
    int depth = 1;         ///< generations a pass, from 1 to kDeepestGpuPass
    int rows = 32;         ///< for each invocation: even, and for a Walk a divisor of 256
    int tilesAbreast = 1;  ///< taken by neighbouring invocations

    [[nodiscard]] std::string name() const;
    auto operator<=>(const KernelShape&) const = default;
};

struct ComputeSettings {
    gl::Context* context = nullptr;  ///< it must outlive the engine
    Limits limits;                   ///< their memory is the GPU's
    gl::Device device = context->device();

    /// Drivers differ in the largest texture that they will make, and none tells. This much is safe.
    std::uint64_t bytesPerTexture = 1ULL << 30;

    /// Left out, the engine chooses.
    std::optional<KernelShape> shape;
};

}  // namespace vida

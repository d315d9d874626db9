#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "core/limits.h"
#include "gl/context.h"
#include "gpu/compute/kernel_shape.h"

namespace vida {

struct ComputeSettings {
    gl::Context* context = nullptr;  ///< it must outlive the engine
    Limits limits;                   ///< their memory is the GPU's
    gl::Device device = context->device();

    /// Drivers differ in the largest texture that they will make, and none tells. This much is safe.
    std::uint64_t bytesPerTexture = 1ULL << 30;

    /// A bounded board steps all its tiles unless so many could sleep, or all. On hardware, fewer would take
    /// less time to step than a round's reports take to reach the host.
    std::int64_t leastTilesAsleep = device.hardware ? 256 : 1;

    /// Where the winners of trials are remembered.
    std::optional<std::filesystem::path> cacheFolder;

    /// Every pass takes this shape, with no proof. Left out, the engine chooses.
    std::optional<KernelShape> shape;
};

}  // namespace vida

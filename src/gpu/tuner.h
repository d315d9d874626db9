#pragma once

#include <vector>

#include "core/universe.h"
#include "gpu/gpu_settings.h"

// Each device wants its own shape of kernel.
namespace vida {

/// The shapes worth trying for many generations a pass, the likeliest winner first.
[[nodiscard]] std::vector<KernelShape> candidateShapes(const gl::Device& device, const Universe& universe);

[[nodiscard]] KernelShape singleStepShape(const gl::Device& device, const Universe& universe);

struct Trial {
    KernelShape shape;
    double cellsPerSecond = 0;  ///< 0 if it did not compile, or gave other cells than the CPU engine
};

/// Runs each candidate on a soup.
[[nodiscard]] std::vector<Trial> tryShapes(const Universe& universe, const GpuSettings& settings);

/// The winner of tryShapes(). Throws Failure if no shape gave the right cells.
[[nodiscard]] KernelShape fastestShape(const Universe& universe, const GpuSettings& settings);

}  // namespace vida

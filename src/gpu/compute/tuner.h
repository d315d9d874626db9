#pragma once

#include <vector>

#include "gpu/compute/compute_settings.h"
#include "rules/rule_and_grid.h"

// Each device wants its own shape of kernel.
namespace vida {

/// The shapes worth trying for many generations a pass, the likeliest winner first.
[[nodiscard]] std::vector<KernelShape> candidateShapes(const gl::Device& device,
                                                       const RuleAndGrid& ruleAndGrid);

[[nodiscard]] KernelShape singleStepShape(const gl::Device& device, const RuleAndGrid& ruleAndGrid);

struct Trial {
    KernelShape shape;
    double cellsPerSecond = 0;  ///< 0 if it did not compile, or gave other cells than the CPU engine
};

/// Runs each candidate on a soup.
[[nodiscard]] std::vector<Trial> tryShapes(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings);

/// The winner of tryShapes(). Throws Failure if no shape gave the right cells.
[[nodiscard]] KernelShape fastestShape(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings);

}  // namespace vida

#pragma once

#include <string>

namespace vida {

/// The vector instructions that the kernels use on this machine, such as "AVX2". It is defined in
/// step_buffer.cpp, where it is dispatched along with a kernel.
[[nodiscard]] std::string vectorInstructions();

}  // namespace vida

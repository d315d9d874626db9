#pragma once

#include <functional>

#include "core/clock.h"

namespace vida {

namespace gl {
class Context;
}

/// The least time that `work` takes in a few tries. `prepare` comes before each, and is not timed.
[[nodiscard]] Seconds fastestOf(const std::function<void()>& prepare, const std::function<void()>& work);

// What a plain copy reaches, in bytes read and written a second.
[[nodiscard]] double hostCopyBandwidth(std::size_t length, int threads);
[[nodiscard]] double textureCopyBandwidth(gl::Context& context, std::size_t length);
/// Needs compute shaders.
[[nodiscard]] double shaderCopyBandwidth(gl::Context& context, std::size_t mostBytes);

}  // namespace vida

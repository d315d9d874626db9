#pragma once

#include <glad/gl.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vida::gl {

/// What the current context can do.
struct Device {
    std::string name;
    std::string version;
    bool hardware = false;
    bool canCompute = false;  ///< OpenGL 4.3 or later
    int maxTextureSide = 0;
    std::optional<std::uint64_t> freeMemory;  ///< where the driver tells
};

/// A core context of OpenGL `major`.3.
struct ContextRequest {
    int major;
    bool reportsResets;  ///< so that a reset of the GPU gives an error, and not wrong cells
};

/// The best first.
inline constexpr std::array<ContextRequest, 3> kContextRequests{{{4, true}, {4, false}, {3, false}}};

/// Gives the current context the settings that the rest of vida takes for granted. load() does it too.
void prepareContext();

/// Loads the functions of the context that was just made current, and describes it.
[[nodiscard]] Device load(GLADloadfunc loader);

/// Whether VIDA_GL_DEBUG is set, which makes any error that the driver reports fail checkErrors().
[[nodiscard]] bool isDebugging();

/// Throws Failure if GL has run out of memory, lost its context or been misused since the last call.
void checkErrors();

}  // namespace vida::gl

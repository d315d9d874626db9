#pragma once

#include <glad/gl.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vida::gl {

/// Who made the chip, whatever the driver.
enum class Vendor { Amd, Intel, Nvidia, Other };

/// What the current context can do.
struct Device {
    std::string name;
    std::string version;
    Vendor vendor = Vendor::Other;
    bool hardware = false;
    bool canCompute = false;  ///< OpenGL 4.3 or later
    int maxTextureSide = 0;
    /// The invocations in a subgroup, if they can pass values to their neighbours; or else 0.
    int shuffleLanes = 0;
    /// All the memory of a card. Nothing for a GPU that shares the host's, or whose driver does not tell.
    std::optional<std::uint64_t> ownMemory;
};

/// From GL_VENDOR and GL_RENDERER.
[[nodiscard]] Vendor vendorOf(std::string_view vendor, std::string_view renderer);

/// Whether that names an AMD processor's built-in GPU. Its driver reports the little memory that the
/// firmware set aside, but it can use the host's too.
[[nodiscard]] bool isAmdApu(std::string_view renderer);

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

/// The bytes that the current context's GPU has free now, where the driver tells.
[[nodiscard]] std::optional<std::uint64_t> queryFreeMemory();

/// Whether VIDA_GL_DEBUG is set, which makes any error that the driver reports fail checkErrors().
[[nodiscard]] bool isDebugging();

/// Throws DeviceLost after a reset, and Failure if GL has run out of memory or been misused since the last
/// call.
void checkErrors();

}  // namespace vida::gl

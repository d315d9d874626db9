#include "gl/device.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "core/errors.h"
#include "core/text.h"

namespace vida::gl {
namespace {

// Of the context that is current on the thread.
thread_local std::string firstComplaint;
thread_local bool isLost = false;
// The loader's flags are those of whichever context started last, on any thread and any device.
thread_local bool tellsOfResets = false;
thread_local std::optional<GLenum> freeMemoryQuery;

void GLAD_API_PTR record(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                         const GLchar* message, const void* /*user*/) {
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;  // Program throws for those itself
    const bool serious = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    if (serious && firstComplaint.empty()) firstComplaint = message;
}

std::string text(GLenum name) {
    const auto* value = reinterpret_cast<const char*>(glGetString(name));
    return value != nullptr ? value : "unknown";
}

bool containsAny(std::string_view name, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(name, part); });
}

GLint integer(GLenum name) {
    std::array<GLint, 4> values{};  // the ATI query writes four numbers
    glGetIntegerv(name, values.data());
    return values[0];
}

std::optional<std::uint64_t> bytesFrom(GLenum kilobytesQuery) {
    const GLint kilobytes = integer(kilobytesQuery);
    if (kilobytes <= 0) return std::nullopt;
    return static_cast<std::uint64_t>(kilobytes) * 1024;
}

std::optional<std::uint64_t> ownMemoryOf(const Device& device) {
    if (!device.hardware || isAmdApu(device.name)) return std::nullopt;
    if (GLAD_GL_NVX_gpu_memory_info != 0) return bytesFrom(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX);
    return queryFreeMemory();
}

int shuffleLanes() {
    if (GLAD_GL_KHR_shader_subgroup == 0) return 0;
    const bool inCompute = (integer(GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_COMPUTE_SHADER_BIT) != 0;
    const bool toNeighbours =
        (integer(GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & GL_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT_KHR) != 0;
    return inCompute && toNeighbours ? integer(GL_SUBGROUP_SIZE_KHR) : 0;
}

/// Some drivers tell of a reset only when asked, and only once.
bool wasReset() {
    return tellsOfResets && glGetGraphicsResetStatus() != GL_NO_ERROR;
}

}  // namespace

Vendor vendorOf(std::string_view vendor, std::string_view renderer) {
    // zink and nouveau give "Mesa" as the vendor, and nouveau names a chip like "NV124".
    const std::string both = fmt::format("{} {}", vendor, renderer);
    if (contains(both, "Intel")) return Vendor::Intel;
    if (containsAny(both, {"AMD", "ATI ", "Radeon"})) return Vendor::Amd;
    if (containsAny(both, {"NVIDIA", "nouveau"}) || renderer.starts_with("NV")) return Vendor::Nvidia;
    return Vendor::Other;
}

bool isAmdApu(std::string_view renderer) {
    // Most are sold as "Radeon ... Graphics", and Mesa adds the chip's code name.
    const std::string name = toLower(renderer);
    const bool isCard =
        containsAny(name, {"navi", "gfx12"});  // one that is too new to be named also says "Graphics"
    return !isCard && containsAny(name, {"amd", "radeon"}) &&
           containsAny(name, {" graphics", "kaveri", "carrizo", "stoney", "raven", "renoir", "vangogh",
                              "rembrandt", "raphael", "phoenix", "gfx1103", "gfx115"});
}

std::optional<std::uint64_t> queryFreeMemory() {
    return freeMemoryQuery ? bytesFrom(*freeMemoryQuery) : std::nullopt;
}

void prepareContext() {
    isLost = false;
    tellsOfResets = GLAD_GL_KHR_robustness != 0;
    freeMemoryQuery.reset();
    if (GLAD_GL_ATI_meminfo != 0) freeMemoryQuery = GL_TEXTURE_FREE_MEMORY_ATI;
    if (GLAD_GL_NVX_gpu_memory_info != 0) freeMemoryQuery = GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX;
    if (isDebugging() && GLAD_GL_KHR_debug != 0) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(record, nullptr);
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
}

Device load(GLADloadfunc loader) {
    if (gladLoadGL(loader) == 0 || GLAD_GL_VERSION_3_3 == 0) throw Failure("the driver has no OpenGL 3.3");
    prepareContext();

    Device device{
        .name = text(GL_RENDERER), .version = text(GL_VERSION), .canCompute = GLAD_GL_VERSION_4_3 != 0};
    device.vendor = vendorOf(text(GL_VENDOR), device.name);
    device.hardware = !containsAny(device.name, {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"});
    device.maxTextureSide = integer(GL_MAX_TEXTURE_SIZE);
    device.shuffleLanes = shuffleLanes();
    device.ownMemory = ownMemoryOf(device);
    return device;
}

bool isDebugging() {
    return std::getenv("VIDA_GL_DEBUG") != nullptr;
}

void checkErrors() {
    const GLenum error = glGetError();
    const std::string complaint = std::exchange(firstComplaint, {});
    isLost = isLost || error == GL_CONTEXT_LOST || wasReset();
    if (isLost) throw DeviceLost("the GPU was reset, and lost all that it held; try --engine cpu");
    if (error == GL_OUT_OF_MEMORY)
        throw Failure("the GPU ran out of memory; try a lower --memory, or --engine cpu");
    if (error != GL_NO_ERROR || !complaint.empty())
        throw Failure("OpenGL error {:#06x} {}", error, complaint);
}

}  // namespace vida::gl

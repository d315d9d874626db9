#include "gl/device.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "core/errors.h"
#include "core/text.h"

namespace vida::gl {
namespace {

thread_local std::string firstComplaint;

void GLAD_API_PTR record(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                         GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    const bool serious = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    if (serious && firstComplaint.empty()) firstComplaint = message;
}

std::string text(GLenum name) {
    const auto* value = reinterpret_cast<const char*>(glGetString(name));
    return value != nullptr ? value : "unknown";
}

std::optional<std::uint64_t> freeMemory() {
    std::array<GLint, 4> kilobytes{};  // the ATI query writes four numbers
    if (GLAD_GL_NVX_gpu_memory_info != 0) {
        glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, kilobytes.data());
    } else if (GLAD_GL_ATI_meminfo != 0) {
        glGetIntegerv(GL_TEXTURE_FREE_MEMORY_ATI, kilobytes.data());
    }
    if (kilobytes[0] <= 0) return std::nullopt;
    return static_cast<std::uint64_t>(kilobytes[0]) * 1024;
}

}  // namespace

void prepareContext() {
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
    device.hardware = std::ranges::none_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Basic Render"},
                                           [&](const char* name) { return contains(device.name, name); });
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device.maxTextureSide);
    if (device.hardware) device.freeMemory = freeMemory();
    return device;
}

bool isDebugging() {
    return std::getenv("VIDA_GL_DEBUG") != nullptr;
}

void checkErrors() {
    constexpr GLenum kContextLost = 0x0507;  // named only from OpenGL 4.5
    const GLenum error = glGetError();
    const std::string complaint = std::exchange(firstComplaint, {});
    if (error == GL_OUT_OF_MEMORY)
        throw Failure("the GPU ran out of memory; try a lower --memory, or --engine cpu");
    if (error == kContextLost) throw Failure("the GPU was reset and lost the board; try --engine cpu");
    if (error != GL_NO_ERROR || !complaint.empty())
        throw Failure("OpenGL error {:#06x} {}", error, complaint);
}

}  // namespace vida::gl

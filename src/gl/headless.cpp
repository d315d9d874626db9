#include "gl/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>

#include "core/errors.h"
#include "core/text.h"

namespace vida::gl {
namespace {

bool isHardware(EGLDeviceEXT device) {
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* extensions = query != nullptr ? query(device, EGL_EXTENSIONS) : nullptr;
    return extensions != nullptr && !contains(extensions, "EGL_MESA_device_software");
}

std::vector<EGLDeviceEXT> devices() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::vector<EGLDeviceEXT> found(64);
    EGLint count = 0;
    if (query == nullptr || query(static_cast<EGLint>(found.size()), found.data(), &count) == EGL_FALSE)
        return {};
    found.resize(static_cast<std::size_t>(count));
    std::ranges::stable_partition(found, isHardware);
    return found;
}

EGLContext createContext(EGLDisplay display, EGLint major, EGLint onReset) {
    const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &count);
    const std::array<EGLint, 11> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                            major,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                            onReset,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_CONTEXT_OPENGL_DEBUG,
                                            isDebugging() ? EGL_TRUE : EGL_FALSE,
                                            EGL_NONE};
    return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

int HeadlessContext::deviceCount() {
    return static_cast<int>(devices().size());
}

int HeadlessContext::hardwareCount() {
    return static_cast<int>(std::ranges::count_if(devices(), isHardware));
}

HeadlessContext::HeadlessContext(std::optional<int> number) {
    std::vector<EGLDeviceEXT> candidates = devices();
    if (number) {
        if (static_cast<std::size_t>(*number) >= candidates.size()) {
            throw InputError("there is no device {}; 'vida info' lists the devices", *number);
        }
        candidates = {candidates[static_cast<std::size_t>(*number)]};
    }
    for (EGLDeviceEXT device : candidates) {
        if (open(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) return;
    }
    if (!number && open(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) return;
    throw Failure(
        "cannot start OpenGL through EGL; install your GPU's driver, or libegl-mesa0 and libgl1-mesa-dri");
}

bool HeadlessContext::open(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    eglBindAPI(EGL_OPENGL_API);
    // OpenGL 4.3 or 3.3; and if possible an error, not wrong cells, after the GPU is reset.
    EGLContext context = createContext(display, 4, EGL_LOSE_CONTEXT_ON_RESET);
    for (const EGLint major : {4, 3}) {
        if (context == EGL_NO_CONTEXT) context = createContext(display, major, EGL_NO_RESET_NOTIFICATION);
    }
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        eglTerminate(display);
        return false;
    }
    display_ = display;
    context_ = context;
    device_ = load(eglGetProcAddress);
    return true;
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

}  // namespace vida::gl

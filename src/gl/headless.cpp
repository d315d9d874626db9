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

bool isGpu(EGLDeviceEXT device) {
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
    std::ranges::stable_partition(found, isGpu);
    return found;
}

EGLContext createContext(EGLDisplay display, const ContextRequest& request) {
    const EGLint onReset = request.reportsResets ? EGL_LOSE_CONTEXT_ON_RESET : EGL_NO_RESET_NOTIFICATION;
    const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &count);
    const std::array<EGLint, 11> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                            request.major,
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
    return static_cast<int>(std::ranges::count_if(devices(), isGpu));
}

const Device& HeadlessContext::device() {
    if (context_ == nullptr) start();
    return device_;
}

bool HeadlessContext::isHardware() {
    if (context_ == nullptr && hardwareCount() == 0) return false;
    try {
        return device().hardware;
    } catch (const Failure&) {
        return false;
    }
}

void HeadlessContext::start() {
    std::vector<EGLDeviceEXT> candidates = devices();
    if (number_) {
        if (static_cast<std::size_t>(*number_) >= candidates.size()) {
            throw InputError("there is no device {}; 'vida info' lists the devices", *number_);
        }
        candidates = {candidates[static_cast<std::size_t>(*number_)]};
    }
    for (EGLDeviceEXT device : candidates) {
        if (open(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) return;
    }
    if (!number_ && open(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) return;
    throw Failure(
        "cannot start OpenGL through EGL; install your GPU's driver, or libegl-mesa0 and libgl1-mesa-dri");
}

bool HeadlessContext::open(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = EGL_NO_CONTEXT;
    for (const ContextRequest& request : kContextRequests) {
        if (context == EGL_NO_CONTEXT) context = createContext(display, request);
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
    if (context_ == nullptr) return;
    releaseTextures();
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

}  // namespace vida::gl

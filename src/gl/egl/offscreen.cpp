#include "gl/offscreen.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace vida::gl {
namespace {

std::string queryText(EGLDeviceEXT device, EGLint name) {
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* text = query != nullptr ? query(device, name) : nullptr;
    return text != nullptr ? text : "";
}

std::string queryUuid(EGLDeviceEXT device) {
    constexpr EGLint kUuidBytes = 16;
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICEBINARYEXTPROC>(eglGetProcAddress("eglQueryDeviceBinaryEXT"));
    std::string uuid(kUuidBytes, '\0');
    EGLint size = 0;
    if (query == nullptr || query(device, EGL_DEVICE_UUID_EXT, kUuidBytes, uuid.data(), &size) == EGL_FALSE)
        return "";
    return uuid;
}

ListedDevice describe(EGLDeviceEXT handle) {
    const std::string extensions = queryText(handle, EGL_EXTENSIONS);
    ListedDevice device{handle};
    device.isGpu = !extensions.empty() && !contains(extensions, "EGL_MESA_device_software");
    if (contains(extensions, "EGL_EXT_device_drm")) device.file = queryText(handle, EGL_DRM_DEVICE_FILE_EXT);
    if (contains(extensions, "EGL_EXT_device_persistent_id")) device.uuid = queryUuid(handle);
    return device;
}

/// The attributes are those of EGL_KHR_create_context. softpipe in Mesa 22.3 has only EGL 1.4, and answers
/// the EGL_CONTEXT_OPENGL_DEBUG of 1.5 with EGL_BAD_ATTRIBUTE, whatever its value.
EGLContext createContext(EGLDisplay display, const ContextRequest& request) {
    const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &count);

    std::vector<EGLint> attributes;
    const auto ask = [&](EGLint name, EGLint value) { attributes.insert(attributes.end(), {name, value}); };
    ask(EGL_CONTEXT_MAJOR_VERSION_KHR, request.major);
    ask(EGL_CONTEXT_MINOR_VERSION_KHR, 3);
    ask(EGL_CONTEXT_OPENGL_PROFILE_MASK_KHR, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT_KHR);
    if (request.reportsResets)
        ask(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR, EGL_LOSE_CONTEXT_ON_RESET_KHR);
    if (isDebugging()) ask(EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR);
    attributes.push_back(EGL_NONE);
    return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
}

class EglContext final : public OffscreenContext {
public:
    EglContext(EGLDisplay display, bool startedDriver) : display_(display), startedDriver_(startedDriver) {
        for (const ContextRequest& request : kContextRequests) {
            if (context_ == EGL_NO_CONTEXT) context_ = createContext(display, request);
        }
    }
    ~EglContext() override { destroy(); }

    bool makeCurrent() override {
        if (context_ == EGL_NO_CONTEXT) return false;
        if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) return false;
        return loadFunctions(eglGetProcAddress);
    }

    void releaseDriver() override {
        destroy();
        if (startedDriver_) eglTerminate(display_);
    }

private:
    void destroy() {
        if (context_ == EGL_NO_CONTEXT) return;
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
        context_ = EGL_NO_CONTEXT;
    }

    EGLDisplay display_;
    bool startedDriver_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::vector<ListedDevice> listDevices() {
    constexpr EGLint kMostDevices = 64;
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, kMostDevices> handles{};
    EGLint count = 0;
    if (query == nullptr || query(kMostDevices, handles.data(), &count) == EGL_FALSE) return {};

    std::vector<ListedDevice> devices;
    for (EGLint index = 0; index < count; ++index) devices.push_back(describe(handles[index]));
    std::ranges::stable_partition(devices, &ListedDevice::isGpu);
    return devices;
}

bool mayHaveSoftwareDevice() {
    return true;
}

std::string_view whyNoDeviceStarts() {
    return "cannot start OpenGL through EGL; install your GPU's driver, or libegl-mesa0 and libgl1-mesa-dri";
}

std::unique_ptr<OffscreenContext> OffscreenContext::open(const ListedDevice& device) {
    const EGLenum platform =
        device.handle != nullptr ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA;
    EGLDisplay display = eglGetPlatformDisplay(platform, device.handle, nullptr);
    if (display == EGL_NO_DISPLAY) return nullptr;
    const bool startsDriver = eglQueryString(display, EGL_VERSION) == nullptr;
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return nullptr;
    eglBindAPI(EGL_OPENGL_API);

    auto opened = std::make_unique<EglContext>(display, startsDriver);
    if (opened->makeCurrent()) return opened;
    opened->releaseDriver();
    return nullptr;
}

}  // namespace vida::gl

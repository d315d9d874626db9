#include "window/imgui_compat.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_internal.h>

// Debian keeps the backends' folder, and other packagers flatten it.
#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#endif

#include <bit>
#include <cstdint>
#include <map>

static_assert(IMGUI_VERSION_NUM >= 18600, "vida needs Dear ImGui 1.86 or later");

// Each change, and the release that made it: 1.91.4 is 19140.
#define VIDA_IMGUI_HAS_INPUT_QUEUE (IMGUI_VERSION_NUM >= 18700)
#define VIDA_IMGUI_HAS_MOD_FLAGS (IMGUI_VERSION_NUM >= 18900)
#define VIDA_IMGUI_HAS_NO_AUTO_CLOSE (IMGUI_VERSION_NUM >= 19100)
#define VIDA_IMGUI_HAS_NAV_CURSOR (IMGUI_VERSION_NUM >= 19140)
#define VIDA_IMGUI_HAS_DYNAMIC_FONTS (IMGUI_VERSION_NUM >= 19200)

namespace vida::imgui_compat {
namespace {

#if VIDA_IMGUI_HAS_INPUT_QUEUE
constexpr ImGuiKey kKeypadEnter = ImGuiKey_KeypadEnter;
#else
constexpr ImGuiKey kKeypadEnter = ImGuiKey_KeyPadEnter;
#endif

/// The keys that edit text and work dialogs, by GLFW's numbers. Tab is the FocusRing's.
const std::map<int, ImGuiKey>& usedKeys() {
    static const std::map<int, ImGuiKey> kKeys{
        {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
        {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
        {GLFW_KEY_UP, ImGuiKey_UpArrow},
        {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
        {GLFW_KEY_PAGE_UP, ImGuiKey_PageUp},
        {GLFW_KEY_PAGE_DOWN, ImGuiKey_PageDown},
        {GLFW_KEY_HOME, ImGuiKey_Home},
        {GLFW_KEY_END, ImGuiKey_End},
        {GLFW_KEY_INSERT, ImGuiKey_Insert},
        {GLFW_KEY_DELETE, ImGuiKey_Delete},
        {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
        {GLFW_KEY_SPACE, ImGuiKey_Space},
        {GLFW_KEY_ENTER, ImGuiKey_Enter},
        {GLFW_KEY_KP_ENTER, kKeypadEnter},
        {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
        {GLFW_KEY_A, ImGuiKey_A},
        {GLFW_KEY_C, ImGuiKey_C},
        {GLFW_KEY_V, ImGuiKey_V},
        {GLFW_KEY_X, ImGuiKey_X},
        {GLFW_KEY_Y, ImGuiKey_Y},
        {GLFW_KEY_Z, ImGuiKey_Z},
    };
    return kKeys;
}

bool wasPressed(ImGuiKey key) {
    constexpr bool kCountsRepeats = false;
#if VIDA_IMGUI_HAS_INPUT_QUEUE
    return ImGui::IsKeyPressed(key, kCountsRepeats);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), kCountsRepeats);
#endif
}

}  // namespace

void startBackends(GLFWwindow* window) {
#if VIDA_IMGUI_HAS_INPUT_QUEUE
    // Otherwise it holds input back for later frames, which an idle window does not draw.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
    ImGui::GetIO().ConfigMacOSXBehaviors = false;  // Cmd comes to it as Ctrl
    constexpr bool kInstallsCallbacks = false;
    ImGui_ImplGlfw_InitForOpenGL(window, kInstallsCallbacks);  // for the clipboard, and 1.86's key map
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void stopBackends() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
}

void beginBackendFrame() {
    ImGui_ImplOpenGL3_NewFrame();
}

void drawFrame() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void adoptFont([[maybe_unused]] float pixels) {
#if VIDA_IMGUI_HAS_DYNAMIC_FONTS
    // Letters are uploaded as they are drawn, at the style's size, which outlives the font.
    ImGui::GetStyle().FontSizeBase = pixels;
#else
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

#if VIDA_IMGUI_HAS_INPUT_QUEUE

void setMousePosition(ImVec2 position) {
    ImGui::GetIO().AddMousePosEvent(position.x, position.y);
}

void setMouseButton(ImGuiMouseButton button, bool down) {
    ImGui::GetIO().AddMouseButtonEvent(button, down);
}

void turnWheel(float notches) {
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
}

void setModifiers(bool control, bool shift) {
#if VIDA_IMGUI_HAS_MOD_FLAGS
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
#else
    ImGui::GetIO().AddKeyEvent(ImGuiKey_ModCtrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiKey_ModShift, shift);
#endif
}

void setKey(int glfwKey, bool down) {
    ImGui::GetIO().AddKeyEvent(usedKeys().at(glfwKey), down);
}

#else

void setMousePosition(ImVec2 position) {
    ImGui::GetIO().MousePos = position;
}

void setMouseButton(ImGuiMouseButton button, bool down) {
    ImGui::GetIO().MouseDown[button] = down;
}

void turnWheel(float notches) {
    ImGui::GetIO().MouseWheel += notches;
}

void setModifiers(bool control, bool shift) {
    ImGui::GetIO().KeyCtrl = control;
    ImGui::GetIO().KeyShift = shift;
}

void setKey(int glfwKey, bool down) {
    ImGui::GetIO().KeysDown[glfwKey] = down;
}

#endif

bool usesKey(int glfwKey) {
    return usedKeys().contains(glfwKey);
}

bool wasEnterPressed() {
    return wasPressed(ImGuiKey_Enter) || wasPressed(kKeypadEnter);
}

bool wasEscapePressed() {
    return wasPressed(ImGuiKey_Escape);
}

void focusNextItem() {
    ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM == 19010
    // 1.90.1, which Debian 13 has, looks for the item only in the window that had the keyboard before.
    GImGui->NavFocusScopeId = GImGui->CurrentFocusScopeId;
#endif
}

ImTextureID textureId(unsigned name) {
    return std::bit_cast<ImTextureID>(std::uintptr_t{name});  // a pointer until 1.91.4, and then a number
}

ImGuiSelectableFlags keepPopupOpen() {
#if VIDA_IMGUI_HAS_NO_AUTO_CLOSE
    return ImGuiSelectableFlags_NoAutoClosePopups;
#else
    return ImGuiSelectableFlags_DontClosePopups;
#endif
}

ImGuiCol focusOutline() {
#if VIDA_IMGUI_HAS_NAV_CURSOR
    return ImGuiCol_NavCursor;
#else
    return ImGuiCol_NavHighlight;
#endif
}

}  // namespace vida::imgui_compat

#pragma once

#include <imgui.h>

struct GLFWwindow;

// All that differs between the versions of Dear ImGui that distributions ship, from 1.86 to 1.92.
namespace vida::imgui_compat {

/// Call it once ImGui has a context. It installs no callbacks: input arrives only as below.
void startBackends(GLFWwindow* window);
void stopBackends();
void beginBackendFrame();
/// Draws what ImGui::Render() made.
void drawFrame();
/// Call it between frames, after replacing the font with one of this size.
void adoptFont(float pixels);

// The next frame sees all the input that was given before it, and only the last state of each button and
// key. So a caller who wants both a press and its release to be seen puts a frame between them.
void setMousePosition(ImVec2 position);
void setMouseButton(ImGuiMouseButton button, bool down);
void turnWheel(float notches);
void setModifiers(bool control, bool shift);
/// Whether ImGui acts on one of GLFW's keys. Those that only type arrive as letters instead.
[[nodiscard]] bool usesKey(int glfwKey);
/// Only for a key that it uses.
void setKey(int glfwKey, bool down);

// Whether the key went down in this frame. The keypad's Enter counts.
[[nodiscard]] bool wasEnterPressed();
[[nodiscard]] bool wasEscapePressed();

/// Gives the keyboard to the control that is drawn next.
void focusNextItem();

/// For the name of a GL texture.
[[nodiscard]] ImTextureID textureId(unsigned name);

/// The flag of a Selectable whose click leaves its popup open.
[[nodiscard]] ImGuiSelectableFlags keepPopupOpen();
/// The outline of the control that has the keyboard.
[[nodiscard]] ImGuiCol focusOutline();

}  // namespace vida::imgui_compat

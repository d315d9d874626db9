#include "window/gui.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/typeface.h"
#include "window/imgui_compat.h"
#include "window/panel_style.h"

namespace vida {
namespace {

ImGuiStyle styleAt(float scale) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {14, 12};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {8, 7};
    style.CellPadding = {6, 2};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 5;
    style.WindowMinSize = {8, 8};
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(colour);
    };
    paint(IM_COL32(226, 230, 240, 255), {ImGuiCol_Text});
    paint(IM_COL32(140, 148, 168, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(22, 24, 34, 255), {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(IM_COL32(52, 56, 74, 255), {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(40, 44, 60, 255), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header});
    paint(IM_COL32(54, 60, 82, 255),
          {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(IM_COL32(66, 74, 100, 255), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(kAccent,
          {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint(IM_COL32(72, 214, 186, 80), {ImGuiCol_TextSelectedBg});
    paint(0, {ImGuiCol_ModalWindowDimBg, ImGuiCol_ScrollbarBg, imgui_compat::focusOutline()});
    return style;
}

/// Records whether a button or a key is held. True if that is news.
bool setHeld(std::set<int>& held, int code, bool down) {
    if (down) return held.insert(code).second;
    return held.erase(code) > 0;
}

}  // namespace

Gui::Gui(GlfwWindow& screen) : screen_(screen) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;  // so that an idle window draws nothing
    imgui_compat::startBackends(screen.handle());
    setScale(screen.scale());
}

Gui::~Gui() {
    imgui_compat::stopBackends();
    ImGui::DestroyContext();
}

void Gui::setScale(float scale) {
    scale_ = scale;
    ImGui::GetStyle() = styleAt(scale);
    constexpr float kFontPixels = 16;
    const float fontPixels = std::round(kFontPixels * scale);
    // The first and last of Latin, of Greek and Cyrillic, and of dashes and quotes.
    static constexpr std::array<ImWchar, 7> kLetters{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    fonts.AddFontFromMemoryTTF(const_cast<char*>(typeface().data()), static_cast<int>(typeface().size()),
                               fontPixels, &config, kLetters.data());
    imgui_compat::adoptFont(fontPixels);
}

// ImGui's own answer is a frame late, which is too late for a quick click.
bool Gui::isOverPanel(glm::dvec2 position) const {
    return std::ranges::any_of(GImGui->Windows, [&](const ImGuiWindow* window) {
        const bool solid = window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0;
        return solid && window->Rect().Contains(pointOf(position));
    });
}

bool Gui::hasAllInput() const {
    return !GImGui->OpenPopupStack.empty() || ImGui::IsAnyMouseDown();
}

bool Gui::take(const Event& event) {
    switch (event.kind) {
        case Event::Kind::Move:
            imgui_compat::setMousePosition(pointOf(event.position));
            return false;
        case Event::Kind::Wheel:
            imgui_compat::turnWheel(static_cast<float>(event.notches));
            return true;
        case Event::Kind::Letter:
            ImGui::GetIO().AddInputCharacter(static_cast<unsigned>(event.code));
            return true;
        case Event::Kind::Press:
        case Event::Kind::Release:
            return takeButton(event);
        case Event::Kind::KeyDown:
        case Event::Kind::KeyUp:
            return takeKey(event);
        default:
            return false;
    }
}

bool Gui::takeButton(const Event& event) {
    if (event.code >= ImGuiMouseButton_COUNT) return false;
    const bool down = event.kind == Event::Kind::Press;
    imgui_compat::setModifiers(event.control, event.shift);
    imgui_compat::setMouseButton(event.code, down);
    return setHeld(heldButtons_, event.code, down);
}

bool Gui::takeKey(const Event& event) {
    const bool down = event.kind == Event::Kind::KeyDown;
    // On X11 a modifier's own event carries the state from before it.
    const bool isControl = event.code == GLFW_KEY_LEFT_CONTROL || event.code == GLFW_KEY_RIGHT_CONTROL;
    const bool isShift = event.code == GLFW_KEY_LEFT_SHIFT || event.code == GLFW_KEY_RIGHT_SHIFT;
    const bool control = isControl ? down : event.control;
    const bool shift = isShift ? down : event.shift;
    imgui_compat::setModifiers(control, shift);

    if (!imgui_compat::usesKey(event.code)) return false;
    imgui_compat::setKey(event.code, down);
    return setHeld(heldKeys_, event.code, down);
}

void Gui::beginFrame(Seconds elapsed) {
    if (screen_.scale() != scale_) setScale(screen_.scale());
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(screen_.size().width), static_cast<float>(screen_.size().height)};
    constexpr float kShortestFrame = 1e-4F;  // ImGui insists that time passes
    io.DeltaTime = std::max(static_cast<float>(elapsed.count()), kShortestFrame);
    imgui_compat::beginBackendFrame();
    ImGui::NewFrame();
}

void Gui::endFrame() {
    ImGui::Render();
    // What a button did may have drawn into a texture, or deleted the program that ImGui would restore.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glUseProgram(0);
    imgui_compat::drawFrame();
}

}  // namespace vida

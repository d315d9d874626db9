#include "window/gui.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <cmath>
#include <utility>

#include "render/picture.h"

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
    paint(0, {ImGuiCol_ModalWindowDimBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
    return style;
}

}  // namespace

Gui::Gui(GlfwWindow& screen) : screen_(screen) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;     // so that an idle window draws nothing
    ImGui_ImplGlfw_InitForOpenGL(screen.handle(), false);  // for its key codes and the clipboard
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    setScale(screen.scale());
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::setScale(float scale) {
    scale_ = scale;
    ImGui::GetStyle() = styleAt(scale);
    static constexpr std::array<ImWchar, 7> kLetters{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    fonts.AddFontFromMemoryTTF(const_cast<char*>(typeface().data()), static_cast<int>(typeface().size()),
                               std::round(16 * scale), &config, kLetters.data());
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

// ImGui's own answer is a frame late, which is too late for a quick click.
bool Gui::isOverPanel(glm::dvec2 position) const {
    return std::ranges::any_of(GImGui->Windows, [&](const ImGuiWindow* window) {
        const bool solid = window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0;
        return solid &&
               window->Rect().Contains({static_cast<float>(position.x), static_cast<float>(position.y)});
    });
}

bool Gui::hasAllInput() const {
    return !GImGui->OpenPopupStack.empty() || ImGui::IsAnyMouseDown();
}

bool Gui::take(const Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
        case Event::Kind::Move:
            io.MousePos = {static_cast<float>(event.position.x), static_cast<float>(event.position.y)};
            return false;
        case Event::Kind::Wheel:
            io.MouseWheel += static_cast<float>(event.notches);
            return true;
        case Event::Kind::Letter:
            io.AddInputCharacter(static_cast<unsigned>(event.code));
            return true;
        case Event::Kind::Press:
        case Event::Kind::Release:
            if (event.code >= ImGuiMouseButton_COUNT) return false;
            return std::exchange(io.MouseDown[event.code], event.kind == Event::Kind::Press) !=
                   io.MouseDown[event.code];
        default:
            if (event.code < 0 || event.code >= std::ssize(io.KeysDown)) return false;
            io.KeyCtrl = event.control;
            io.KeyShift = event.shift;
            io.KeysDown[event.code] = event.kind == Event::Kind::KeyDown;
            // Only the keys that edit text matter to it; the rest arrive as letters.
            return std::ranges::count(io.KeyMap, event.code) > 0 &&
                   io.KeysDown[event.code] != (io.KeysDownDuration[event.code] >= 0);
    }
}

void Gui::beginFrame(Seconds elapsed) {
    if (screen_.scale() != scale_) setScale(screen_.scale());
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(screen_.size().width), static_cast<float>(screen_.size().height)};
    io.DeltaTime = std::max(static_cast<float>(elapsed.count()), 1e-4F);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void Gui::endFrame() {
    ImGui::Render();
    // What a button did may have drawn into a texture, or deleted the program that ImGui would restore.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glUseProgram(0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void text(std::string_view words, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour != 0 ? colour : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                           words.empty() ? nullptr : words.data() + words.size());
    ImGui::PopStyleColor();
}

void dimText(std::string_view words) {
    text(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void wrappedText(std::string_view words, ImU32 colour) {
    ImGui::PushTextWrapPos(0);
    text(words, colour);
    ImGui::PopTextWrapPos();
}

}  // namespace vida

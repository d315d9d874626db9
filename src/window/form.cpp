#include <imgui.h>
#include <imgui_stdlib.h>

#include "window/form.h"
#include "window/imgui_compat.h"

namespace vida {

void Form::draw() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(em(width_), display.x - em(1));
    if (frames_ == 0) ImGui::OpenPopup(title_.c_str());
    ImGui::SetNextWindowPos({display.x / 2, (display.y - barHeight()) / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - barHeight() - em(0.5F)});
    if (!ImGui::BeginPopupModal(
            title_.c_str(), nullptr,
            ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize)) {
        workspace_.dialog = Dialog::None;
        return;
    }
    const Dialog mine = workspace_.dialog;
    text(title_, kAccent);
    ImGui::Spacing();
    drawContents();
    if (imgui_compat::wasEscapePressed()) workspace_.dialog = Dialog::None;
    if (workspace_.dialog != mine) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    ++frames_;
}

void Form::label(std::string_view words) {
    ImGui::AlignTextToFramePadding();
    dimText(words);
    ImGui::SameLine(em(7.5F));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool Form::field(std::string_view name, std::string& value, const char* hint) {
    if (!name.empty()) label(name);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (frames_ > 0 && !focused_) {
        ImGui::SetKeyboardFocusHere();
        focused_ = true;
    }
    const bool changed = ImGui::InputTextWithHint(fmt::format("##{}", name).c_str(), hint, &value,
                                                  ImGuiInputTextFlags_AutoSelectAll);
    if (changed) error_.clear();
    return changed;
}

void Form::choice(std::string_view name, int& chosen, std::initializer_list<const char*> options) {
    label(name);
    int number = 0;
    for (const char* option : options) {
        if (number > 0) ImGui::SameLine();
        ImGui::RadioButton(option, &chosen, number++);
    }
}

void Form::reopen(std::string error) {
    error_ = std::move(error);
    frames_ = 0;
    refocus();
}

void Form::submit(const std::function<void()>& work) {
    const Dialog mine = std::exchange(workspace_.dialog, Dialog::None);
    const std::uint64_t commandsBefore = workspace_.commandsPosted();
    try {
        work();
        if (workspace_.commandsPosted() != commandsBefore && mine != Dialog::Unsaved)
            workspace_.reopenOnFailure(mine);
    } catch (const std::exception& error) {
        workspace_.dialog = mine;
        error_ = error.what();
        refocus();
    }
}

void Form::buttons(const char* verb, const std::function<void()>& work, const char* otherVerb,
                   const std::function<void()>& otherWork, const char* dismissal) {
    if (!error_.empty()) wrappedText(error_, kErrorText);
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(24, 122, 110, 255));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(30, 146, 130, 255));
    const bool chosen = ImGui::Button(verb, {em(6), 0}) || imgui_compat::wasEnterPressed();
    ImGui::PopStyleColor(2);
    if (chosen) submit(work);
    const auto nextButton = [](const char* words) {
        if (words == nullptr) return false;
        ImGui::SameLine();
        return ImGui::Button(words, {em(6), 0});
    };
    if (nextButton(otherVerb)) submit(otherWork);
    if (nextButton(dismissal)) workspace_.dialog = Dialog::None;
}

}  // namespace vida

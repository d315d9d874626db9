#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "window/form.h"
#include "window/imgui_compat.h"

namespace vida {
namespace {

/// For the button of the usual answer, and the option that is chosen.
bool accentedButton(const std::function<bool()>& draw) {
    ImGui::PushStyleColor(ImGuiCol_Button, kAccentFill);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, kBrighterAccentFill);
    const bool pressed = draw();
    ImGui::PopStyleColor(2);
    return pressed;
}

/// While a field has the keyboard ImGui edits its own copy, which would undo a change that the dialog made.
int replaceEditedText(ImGuiInputTextCallbackData* field) {
    const std::string* replacement = *static_cast<const std::string**>(field->UserData);
    if (replacement == nullptr || *replacement == field->Buf) return 0;
    field->DeleteChars(0, field->BufTextLen);
    field->InsertChars(0, replacement->c_str());
    field->SelectAll();
    return 0;
}

}  // namespace

void Form::placeWindow() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float margin = em(0.5F);
    const float width = std::min(em(width_), display.x - 2 * margin);
    const float left = place_ == Place::Aside ? display.x - margin - width : (display.x - width) / 2;
    // It makes way for a message, and does not jump back when that goes.
    if (frames_ > 0) leastTop_ = std::max(leastTop_, bottomOfBanners(left, left + width));
    const float free = display.y - barHeight();
    const float leastTop = std::min(leastTop_, free / 3) + margin / 2;
    greatestHeight_ = free - leastTop - margin / 2;
    const float height =
        frames_ == 0 ? greatestHeight_ : std::min(bodyBottom_ + footerHeight_, greatestHeight_);
    const float wantedTop = place_ == Place::Aside ? std::min(margin, free - height) : (free - height) / 2;
    ImGui::SetNextWindowPos({left, std::max(wantedTop, leastTop)});
    ImGui::SetNextWindowSize({width, height});
}

void Form::draw() {
    if (frames_ == 0) ImGui::OpenPopup(title_.c_str());
    if (frames_ == 1) focus_.renew();  // in its first frame a popup is hidden, and cannot take the keyboard
    placeWindow();
    constexpr ImGuiWindowFlags kFlags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove;
    if (!ImGui::BeginPopupModal(title_.c_str(), nullptr, kFlags)) {
        shell_.dialog = nullptr;
        return;
    }
    const Dialog mine = shell_.dialog;
    text(title_, kAccent);
    ImGui::Spacing();
    isEnterUnclaimed_ = imgui_compat::wasEnterPressed();
    isEscapeUnclaimed_ = imgui_compat::wasEscapePressed();
    isKeyUnclaimed_ = true;
    controlMovedVertically_ = std::exchange(controlMovesVertically_, false);
    focus_.beginFrame();
    beginBody();
    drawContents();
    focus_.endFrame();
    if (isEscapeUnclaimed_) escape();
    if (shell_.dialog != mine) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    ++frames_;
}

void Form::escape() {
    const std::string warning = lossOnEscape();
    if (warning.empty() || error_ == warning) {
        shell_.dialog = nullptr;
    } else {
        error_ = warning;
        focus_.renew();
    }
}

void Form::beginBody() {
    bodyTop_ = ImGui::GetCursorPosY();
    const float room = ImGui::GetWindowHeight() - bodyTop_ - footerHeight_;
    ImGui::BeginChild("body", {0, std::max(room, em(1))});
    ImGui::BeginGroup();  // to measure it
}

float Form::roomLeft() const {
    return std::floor(greatestHeight_ - bodyTop_ - footerHeight_ - ImGui::GetCursorPosY()) - 1;
}

void Form::endBody() {
    ImGui::EndGroup();
    bodyBottom_ = bodyTop_ + std::ceil(ImGui::GetItemRectSize().y);
    scrollBodyByKeys();
    ImGui::EndChild();
}

void Form::scrollBodyByKeys() {
    if (!isKeyUnclaimed_) return;
    const float step = em(2.5F);
    const float page = std::max(ImGui::GetWindowHeight() - step, step);
    const float top = ImGui::GetScrollY();
    if (wasKeyPressed("Up")) ImGui::SetScrollY(std::max(top - step, 0.0F));
    if (wasKeyPressed("Down")) ImGui::SetScrollY(top + step);
    if (wasKeyPressed("PageUp")) ImGui::SetScrollY(std::max(top - page, 0.0F));
    if (wasKeyPressed("PageDown")) ImGui::SetScrollY(top + page);
}

bool Form::wasKeyPressed(std::string_view key) {
    const bool isVertical = key == "Up" || key == "Down" || key == "PageUp" || key == "PageDown";
    if (focus_.key() != key || (isVertical && controlMovedVertically_)) return false;
    isKeyUnclaimed_ = false;
    return true;
}

void Form::label(std::string_view words) {
    constexpr float kLabelWidth = 4.375F;  // in lines of text
    ImGui::AlignTextToFramePadding();
    dimText(words);
    ImGui::SameLine(em(kLabelWidth));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool Form::field(std::string_view name, std::string& value, const char* hint) {
    if (!name.empty()) label(name);
    return textBox(name, value, hint, -FLT_MIN);
}

bool Form::shortField(std::string_view id, std::string& value, const char* hint) {
    return textBox(id, value, hint, em(4.5F));
}

bool Form::textBox(std::string_view id, std::string& value, const char* hint, float width) {
    ImGui::SetNextItemWidth(width);
    focus_.beginField();
    constexpr ImGuiInputTextFlags kFlags =
        ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackAlways;
    const std::string name = fmt::format("##{}", id);
    const std::string before = value;
    std::string& shown = shownTexts_[name];
    const std::string* replacement = frames_ > 0 && value != shown ? &before : nullptr;
    ImGui::InputTextWithHint(name.c_str(), hint, &value, kFlags, replaceEditedText, &replacement);
    if (imgui_compat::wasEscapePressed()) value = before;  // ImGui would take back what was typed
    shown = value;
    const bool changed = value != before;
    focus_.endControl();
    if (changed) error_.clear();
    return changed;
}

bool Form::choice(std::string_view name, int& chosen, std::span<const char* const> options) {
    const int before = chosen;
    const int count = static_cast<int>(options.size());
    label(name);
    focus_.beginControl();
    if (focus_.wasPressed("Right") || focus_.wasPressed("Space")) chosen = (chosen + 1) % count;
    if (focus_.wasPressed("Left")) chosen = (chosen + count - 1) % count;

    // The options share the room that their words leave.
    const float gap = em(0.125F);
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const char* option : options) spare -= ImGui::CalcTextSize(option).x + gap;
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int number = 0; number < count; ++number) {
        if (number > 0) ImGui::SameLine(0, gap);
        const float width = ImGui::CalcTextSize(options[number]).x + spare / static_cast<float>(count);
        const auto draw = [&] { return ImGui::Button(options[number], {width, 0}); };
        if (number == chosen ? accentedButton(draw) : draw()) chosen = number;
        if (ImGui::IsItemClicked()) focus_.take();
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    focus_.endControl();
    if (chosen != before) error_.clear();
    return chosen != before;
}

bool Form::checkbox(const char* words, bool& isOn) {
    const bool before = isOn;
    focus_.beginControl();
    if (focus_.wasPressed("Space")) isOn = !isOn;
    ImGui::Checkbox(words, &isOn);
    focus_.endControl();
    if (isOn != before) error_.clear();
    return isOn != before;
}

bool Form::button(const char* words) {
    const float width = std::max(em(6), ImGui::CalcTextSize(words).x + em(1.5F));
    focus_.beginControl();
    const bool clicked = ImGui::Button(words, {width, 0});
    focus_.endControl();
    const bool entered = focus_.hasKeyboard() && isEnterUnclaimed_;
    if (entered) isEnterUnclaimed_ = false;
    return clicked || entered || focus_.wasPressed("Space");
}

void Form::reopen(std::string error) {
    error_ = std::move(error);
    frames_ = 0;
    refocus();
    resume();
}

void Form::submit(const std::function<void()>& work) {
    const Dialog mine = std::exchange(shell_.dialog, nullptr);
    const std::uint64_t commandsBefore = shell_.commandsPosted();
    try {
        work();
        if (shell_.commandsPosted() != commandsBefore && returnsOnFailure()) shell_.reopenOnFailure(mine);
    } catch (const std::exception& error) {
        shell_.dialog = mine;
        error_ = error.what();
        focus_.renew();
    }
}

void Form::closeButton() {
    buttons(
        "Close", [] {}, nullptr, {}, nullptr);
}

void Form::buttons(const char* verb, const std::function<void()>& work, const char* otherVerb,
                   const std::function<void()>& otherWork, const char* dismissal) {
    endBody();
    const float footerTop = ImGui::GetCursorPosY();
    if (!error_.empty()) wrappedText(error_, kErrorText);
    ImGui::Spacing();
    const auto nextButton = [&](const char* words) {
        if (words == nullptr) return false;
        ImGui::SameLine();
        return button(words);
    };
    const bool chosen = accentedButton([&] { return button(verb); });
    if (nextButton(otherVerb)) submit(otherWork);
    if (nextButton(dismissal)) shell_.dialog = nullptr;
    if (chosen || isEnterUnclaimed_) submit(work);
    focus_.walkRow(1 + (otherVerb != nullptr ? 1 : 0) + (dismissal != nullptr ? 1 : 0));
    // The spacing after the buttons stands for that above the footer.
    footerHeight_ = ImGui::GetCursorPosY() - footerTop + ImGui::GetStyle().WindowPadding.y;
}

}  // namespace vida

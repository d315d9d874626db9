#include "window/menus.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "window/imgui_compat.h"
#include "window/panel_style.h"

namespace vida {
namespace {

/// The place among the menus of the one that a key such as Alt+F opens.
std::optional<int> menuOpenedBy(std::string_view key, const Keymap& keymap) {
    for (int menu = 0; menu < std::ssize(keymap.menus); ++menu) {
        if (key == fmt::format("Alt+{}", keymap.menus[menu].front())) return menu;
    }
    return std::nullopt;
}

/// A pointer that merely rests on an item must not undo the keys.
bool isPointedAt() {
    const ImVec2 motion = ImGui::GetIO().MouseDelta;
    return ImGui::IsItemHovered() && (motion.x != 0 || motion.y != 0);
}

float widthOfMenus(const Keymap& keymap) {
    constexpr float kRoomBesideWords = 4;  // in lines of text
    float widest = 0;
    for (const Binding& action : keymap.bindings) {
        if (!action.menu.empty())
            widest = std::max(widest, widthOf(action.label) + widthOf(action.firstKey()));
    }
    return std::ceil(std::min(widest + em(kRoomBesideWords), ImGui::GetIO().DisplaySize.x - em(2.5F)));
}

/// Over the last item.
void drawMenuRow(const Binding& action, const Shell& shell) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 first = ImGui::GetItemRectMin();
    const ImVec2 last = ImGui::GetItemRectMax();
    const float y = std::round((first.y + last.y - em(1)) / 2);
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    const ImU32 colour = shell.allows(action) ? ImGui::GetColorU32(ImGuiCol_Text) : dim;
    list.AddText({first.x + em(1.375F), y}, colour, std::string(action.label).c_str());
    list.AddText({last.x - widthOf(action.firstKey()) - em(0.5F), y}, dim,
                 std::string(action.firstKey()).c_str());
    if (!action.isOn(shell)) return;
    list.PathLineTo({first.x + em(0.35F), y + em(0.55F)});
    list.PathLineTo({first.x + em(0.55F), y + em(0.75F)});
    list.PathLineTo({first.x + em(0.95F), y + em(0.3F)});
    list.PathStroke(kAccent, 0, em(0.11F));
}

}  // namespace

void Menus::open() {
    isOpen_ = true;
    show(menu_);
}

void Menus::show(int menu) {
    menu_ = menu;
    row_ = 0;
    framesToReveal_ = kFramesToSettle;
}

bool Menus::takeKey(std::string_view key) {
    if (const auto menu = menuOpenedBy(key, shell_.keymap)) {
        menu_ = *menu;
        open();
    } else if (key != "F9" && key != "Menu") {
        return isOpen_ && walk(key);
    } else if (isOpen_) {
        close();
    } else {
        open();
    }
    return true;
}

bool Menus::walk(std::string_view key) {
    const auto rows = shownRows();
    const int rowCount = static_cast<int>(rows.size());
    const int menuCount = static_cast<int>(shell_.keymap.menus.size());
    if (key == "Right" || key == "Tab") {
        show((menu_ + 1) % menuCount);
    } else if (key == "Left" || key == "Shift+Tab") {
        show((menu_ + menuCount - 1) % menuCount);
    } else if (key == "Down") {
        row_ = (row_ + 1) % rowCount;
    } else if (key == "Up") {
        row_ = (row_ + rowCount - 1) % rowCount;
    } else if (key == "Home" || key == "PageUp") {
        row_ = 0;
    } else if (key == "End" || key == "PageDown") {
        row_ = rowCount - 1;
    } else if (key == "Enter" || key == "Space") {
        choose(*rows[row_]);
    } else if (key == "Esc") {
        close();
    } else {
        return false;
    }
    framesToReveal_ = kFramesToSettle;
    return true;
}

void Menus::choose(const Binding& action) {
    if (!shell_.allows(action)) return;
    close();
    action.perform(shell_);
}

void Menus::draw() {
    if (shell_.dialog != nullptr) close();
    if (!isOpen_ && !hasPopup_) return;
    if (!hasPopup_) ImGui::OpenPopup("menus");
    const float margin = em(0.4F);
    const float bottom = ImGui::GetIO().DisplaySize.y - (shell_.showsPanels ? barHeight() : 0) - margin;
    const float padding = std::round(em(0.375F));
    const float footer = ImGui::GetFrameHeight() + padding;
    const float width = widthOfMenus(shell_.keymap);
    const float pitch = std::round(em(1.4375F));
    const float wanted = pitch * static_cast<float>(shownRows().size());
    const float height = std::clamp(bottom - margin - 2 * padding - footer, pitch, wanted);
    ImGui::SetNextWindowPos({margin, bottom}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({width + 2 * padding, height + footer + 2 * padding});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ImGui::BeginPopup("menus", ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoMove)) {
        drawRows(pitch, height);
        ImGui::Dummy({0, padding});
        drawNames(width);
        if (!isOpen_) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    } else {
        close();  // by a click elsewhere
    }
    ImGui::PopStyleVar(2);
    hasPopup_ = isOpen_;
}

void Menus::drawRows(float pitch, float height) {
    const auto rows = shownRows();
    ImGui::BeginChild("rows", {0, height});
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_HeaderHovered));
    for (int row = 0; row < std::ssize(rows); ++row) {
        ImGui::PushID(row);
        ImGui::PushStyleColor(ImGuiCol_HeaderHovered, row == row_ ? ImGui::GetColorU32(ImGuiCol_Header) : 0);
        const bool clicked = ImGui::Selectable("", row == row_, imgui_compat::keepPopupOpen(), {0, pitch});
        ImGui::PopStyleColor();
        ImGui::PopID();
        if (isPointedAt() && framesToReveal_ == 0) row_ = row;
        if (row == row_ && framesToReveal_ > 0) ImGui::SetScrollHereY();
        drawMenuRow(*rows[row], shell_);
        if (clicked) choose(*rows[row]);
    }
    ImGui::PopStyleColor();
    ImGui::EndChild();
    framesToReveal_ = std::max(framesToReveal_ - 1, 0);
}

void Menus::drawNames(float width) {
    // The names share the room that their letters leave.
    float spare = width;
    for (const std::string_view name : shell_.keymap.menus) spare -= widthOf(name);
    const float padding = spare / static_cast<float>(shell_.keymap.menus.size());
    const int shown = menu_;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int menu = 0; menu < std::ssize(shell_.keymap.menus); ++menu) {
        if (menu > 0) ImGui::SameLine();
        const ImU32 fill = menu == shown ? kAccentFill : 0;
        ImGui::PushStyleColor(ImGuiCol_Button, fill);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, fill);
        const std::string name(shell_.keymap.menus[menu]);
        const bool clicked = ImGui::Button(name.c_str(), {std::floor(widthOf(name) + padding), 0});
        ImGui::PopStyleColor(2);
        if (menu != menu_ && (clicked || isPointedAt())) show(menu);
    }
    ImGui::PopStyleVar();
}

}  // namespace vida

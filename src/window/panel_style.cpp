#include "window/panel_style.h"

#include "core/encoding.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace vida {

float barHeight() {
    return std::round(em(2.25F));
}

float widthOf(std::string_view words) {
    return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

std::string fitted(std::string_view words, float width, bool keepsEnd) {
    if (widthOf(words) <= width) return std::string(words);

    const std::string ellipsis = "\u2026";
    const auto part = [&](std::size_t length) {
        std::size_t cut = keepsEnd ? words.size() - length : length;
        while (cut > 0 && cut < words.size() && continuesCharacter(words[cut])) --cut;
        return keepsEnd ? words.substr(cut) : words.substr(0, cut);
    };
    std::size_t fits = 0;
    std::size_t overflows = words.size();
    while (fits + 1 < overflows) {
        const std::size_t middle = (fits + overflows) / 2;
        (widthOf(part(middle)) + widthOf(ellipsis) <= width ? fits : overflows) = middle;
    }
    return keepsEnd ? ellipsis + std::string(part(fits)) : std::string(part(fits)) + ellipsis;
}

void keyedTooltip(std::string_view words, std::string_view keys) {
    ImGui::BeginTooltip();
    text(words);
    if (!keys.empty()) {
        ImGui::SameLine(0, em(1));
        dimText(keys);
    }
    ImGui::EndTooltip();
}

float bottomOfBanners(float left, float right) {
    float bottom = 0;
    for (const char* name : {"activity", "message"}) {
        const ImGuiWindow* banner = ImGui::FindWindowByName(name);
        if (banner == nullptr || !banner->WasActive || banner->Hidden) continue;
        const ImRect place = banner->Rect();
        if (place.Max.x > left && place.Min.x < right) bottom = std::max(bottom, place.Max.y);
    }
    return bottom;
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

void dimWrappedText(std::string_view words) {
    wrappedText(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

}  // namespace vida

#include "window/banners.h"

#include <algorithm>

#include "window/panel_style.h"

namespace vida {
namespace {

/// A box in the middle of `room`, `top` pixels down. Returns its bottom.
float drawBanner(const char* name, const std::string& words, ImU32 colour, float room, float top,
                 Progress done) {
    ImGui::SetNextWindowPos({room / 2, top}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(ImGui::CalcTextSize(words.c_str()).x + em(2), room - em(2)), 0});
    ImGui::Begin(name, nullptr, kFixedPanel | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
    wrappedText(words, colour);
    if (done) ImGui::ProgressBar(static_cast<float>(*done), {-FLT_MIN, em(0.3F)}, "");
    const float bottom = top + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

}  // namespace

void drawBanners(const std::optional<Activity>& activity, const Messages& messages, float room, float top) {
    if (activity) {
        const std::string words = activity->label + "...  Esc stops it";
        top = drawBanner("activity", words, 0, room, top, activity->done) + em(0.5F);
    }
    const auto& [words, isError, until] = messages.current();
    if (!words.empty()) drawBanner("message", words, isError ? kErrorText : 0, room, top, std::nullopt);
}

}  // namespace vida

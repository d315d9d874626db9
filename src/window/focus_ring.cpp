#include "window/focus_ring.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

#include "window/imgui_compat.h"
#include "window/panel_style.h"

namespace vida {

bool FocusRing::press(std::string_view key) {
    if (key == "Tab" || key == "Shift+Tab") {
        const int controls = std::max(drawn_, 1);
        move((focus_ + (key == "Tab" ? 1 : controls - 1)) % controls);
        isShown_ = true;
        return true;
    }
    key_ = key;
    return key.size() > 1;  // the key of a letter shares a frame with that letter
}

void FocusRing::move(int control) {
    constexpr int kFramesToMove = 3;
    focus_ = control;
    mustGrab_ = true;
    framesMoving_ = kFramesToMove;
}

void FocusRing::restart() {
    move(0);
    isShown_ = false;
}

void FocusRing::take() {
    focus_ = drawn_ - 1;
    isShown_ = false;
}

void FocusRing::walkRow(int count) {
    const int first = drawn_ - count;
    if (focus_ < first || (key_ != "Left" && key_ != "Right")) return;
    const int step = key_ == "Right" ? 1 : count - 1;
    move(first + (focus_ - first + step) % count);
    isShown_ = true;
}

void FocusRing::beginFrame() {
    drawn_ = 0;
}

void FocusRing::endFrame() {
    key_.clear();
    focus_ = std::min(focus_, std::max(drawn_ - 1, 0));
    framesMoving_ = std::max(framesMoving_ - 1, 0);
}

void FocusRing::beginField() {
    ++drawn_;
    isOnField_ = true;
    if (!hasKeyboard() || !mustGrab_) return;
    imgui_compat::focusNextItem();
    mustGrab_ = false;
}

void FocusRing::beginControl() {
    ++drawn_;
    isOnField_ = false;
    if (!hasKeyboard() || !mustGrab_) return;
    ImGui::ClearActiveID();
    if (isShown_) ImGui::SetScrollHereY();
    mustGrab_ = false;
}

void FocusRing::endControl() {
    if (ImGui::IsItemClicked()) take();
    const bool isOutlined = hasKeyboard() && (isOnField_ ? ImGui::IsItemActive() : isShown_);
    if (!isOutlined) return;
    const float gap = isOnField_ ? 0 : em(0.125F);
    const ImVec2 first = ImGui::GetItemRectMin();
    const ImVec2 last = ImGui::GetItemRectMax();
    // A control may touch the edge of a dialog's body, which would cut its outline off.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 clipFirst = list.GetClipRectMin();
    const ImVec2 clipLast = list.GetClipRectMax();
    list.PushClipRect({clipFirst.x - gap, clipFirst.y - gap}, {clipLast.x + gap, clipLast.y + gap});
    list.AddRect({first.x - gap, first.y - gap}, {last.x + gap, last.y + gap}, kAccent,
                 ImGui::GetStyle().FrameRounding + gap);
    list.PopClipRect();
}

}  // namespace vida

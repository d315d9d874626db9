#include "window/state_swatch.h"

#include <cmath>

#include "render/state_colours.h"
#include "window/credits_text.h"

namespace vida {

std::vector<ImU32> swatchColours(const Workspace& workspace) {
    std::vector<ImU32> colours;
    for (const Colour colour : stateColours(workspace.frame().ruleAndGrid.rule, workspace.board.look()))
        colours.push_back(IM_COL32(colour.red, colour.green, colour.blue, 255));
    return colours;
}

ImU32 penColour(const Workspace& workspace) {
    const Frame& frame = workspace.frame();
    const State state = frame.editing.drawingState;
    return frame.ruleAndGrid.rule.states() > 2 && state != 0 ? swatchColours(workspace)[state] : kAccent;
}

std::string nameOfState(const Rule& rule, int state) {
    constexpr std::size_t kLongest = 80;
    const std::vector<std::string>& names = rule.style().names;
    if (state < std::ssize(names) && !names[state].empty()) return readable(names[state].substr(0, kLongest));
    return state == 0 ? "empty" : fmt::format("state {}", state);
}

ImVec2 swatchSize() {
    return {std::round(em(1.875F)), std::round(em(1.25F))};
}

void drawSwatch(ImVec2 corner, int state, ImU32 colour, bool isChosen) {
    const ImVec2 size = swatchSize();
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    const float rounding = em(0.1875F);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, end, colour, rounding);
    list.AddRect(corner, end, ImGui::GetColorU32(ImGuiCol_Border), rounding);  // a colour may be the panel's
    if (isChosen) {
        const float gap = std::round(em(0.125F));
        list.AddRect({corner.x - gap, corner.y - gap}, {end.x + gap, end.y + gap},
                     ImGui::GetColorU32(ImGuiCol_Text), rounding + gap, 0, gap);
    }

    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(colour >> shift); };
    const Colour ground{channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT)};
    const std::string number = std::to_string(state);
    const ImVec2 at{std::round(corner.x + (size.x - widthOf(number)) / 2),
                    std::round(corner.y + (size.y - em(1)) / 2)};
    constexpr float kLeastUnderBlack = 0.3F;  // so that pure red and mid blue take white
    list.AddText(at, luminance(toLight(ground)) >= kLeastUnderBlack ? IM_COL32_BLACK : IM_COL32_WHITE,
                 number.c_str());
}

void chooseState(Workspace& workspace, int state) {
    workspace.editTools.isPicking = false;
    workspace.post([state](SessionState& session) { session.editor().setDrawingState(state); });
}

}  // namespace vida

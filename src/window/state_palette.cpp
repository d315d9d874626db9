#include "window/state_palette.h"

#include <algorithm>
#include <cmath>

#include "window/panels.h"
#include "window/state_swatch.h"

namespace vida {

/// In pixels.
struct StatePalette::Layout {
    int columns = 1;
    ImVec2 pitch;      ///< from one state to the next
    ImVec2 size;       ///< of those in sight, with any scroll bar
    float height = 0;  ///< of them all

    [[nodiscard]] bool isGrid() const { return columns > 1; }
    [[nodiscard]] ImVec2 cornerOf(int state) const {
        const int row = state / columns;
        return {static_cast<float>(state % columns) * pitch.x, static_cast<float>(row) * pitch.y};
    }
};

namespace {

/// Around a swatch, for the ring of the chosen one.
float swatchMargin() {
    return std::round(em(0.1875F));
}

}  // namespace

StatePalette::Layout StatePalette::arrange() const {
    constexpr int kMostNamedRows = 8;
    constexpr int kGridColumns = 6;
    constexpr float kLeastNameWidth = 5;  // in lines of text
    constexpr float kMostNameWidth = 11;
    constexpr float kMostShareOfHeight = 0.45F;

    const Rule& rule = workspace_.frame().ruleAndGrid.rule;
    Layout layout{.columns = rule.states() > kMostNamedRows ? kGridColumns : 1,
                  .pitch = {swatchSize().x + 2 * swatchMargin(), swatchSize().y + 2 * swatchMargin()}};
    if (!layout.isGrid()) {
        float widest = em(kLeastNameWidth);
        for (int state = 0; state < rule.states(); ++state)
            widest = std::max(widest, widthOf(nameOfState(rule, state)));
        layout.pitch.x += std::ceil(std::min(widest, em(kMostNameWidth)) + em(0.75F));
    }
    const auto rows = static_cast<float>(ceilDiv(rule.states(), layout.columns));
    const float rowsThatFit = std::floor(kMostShareOfHeight * ImGui::GetIO().DisplaySize.y / layout.pitch.y);
    const float rowsInSight = std::min(rows, std::clamp<float>(rowsThatFit, 1, kMostNamedRows));
    const float scrollBar = rowsInSight < rows ? ImGui::GetStyle().ScrollbarSize : 0;
    layout.size = {static_cast<float>(layout.columns) * layout.pitch.x + scrollBar,
                   rowsInSight * layout.pitch.y};
    layout.height = rows * layout.pitch.y;
    return layout;
}

void StatePalette::draw() {
    if (workspace_.frame().ruleAndGrid.rule.states() == 2) return;
    const Layout layout = arrange();
    const float padding = std::round(em(0.375F));
    const float heading = std::round(em(1.375F));
    ImGui::SetNextWindowPos({em(0.5F), em(0.5F)});
    ImGui::SetNextWindowSize({layout.size.x + 2 * padding, heading + layout.size.y + 2 * padding});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    ImGui::Begin("palette", nullptr, kFixedPanel);
    ImGui::PopStyleVar();
    drawHeading(layout);

    ImGui::SetCursorPos({padding, padding + heading});
    ImGui::SetNextWindowContentSize({0, layout.height});
    ImGui::BeginChild("states", layout.size);
    reveal(layout);
    drawStates(layout);
    ImGui::EndChild();
    ImGui::End();
}

void StatePalette::drawHeading(const Layout& layout) const {
    constexpr std::string_view kKeys = "W  E";
    const Frame& frame = workspace_.frame();
    const float left = ImGui::GetCursorPosX() + swatchMargin();
    const float room = layout.size.x - 2 * swatchMargin() - widthOf(kKeys);
    ImGui::SetCursorPosX(left);
    if (layout.isGrid()) {
        text(fitted(nameOfState(frame.ruleAndGrid.rule, frame.editing.drawingState), room - em(0.5F)));
    } else {
        dimText("Draw with");
    }
    ImGui::SameLine(left + room);
    dimText(kKeys);
    if (ImGui::IsItemHovered())
        keyedTooltip("The previous or next state", "F3 picks the one under the pointer; K lists them");
}

void StatePalette::drawStates(const Layout& layout) {
    const Frame& frame = workspace_.frame();
    const Rule& rule = frame.ruleAndGrid.rule;
    const std::vector<ImU32> colours = swatchColours(workspace_);
    const float margin = swatchMargin();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int state = 0; state < rule.states(); ++state) {
        ImGui::SetCursorPos(layout.cornerOf(state));
        ImGui::PushID(state);
        if (ImGui::InvisibleButton("state", layout.pitch)) chooseState(workspace_, state);
        ImGui::PopID();
        if (!ImGui::IsItemVisible()) continue;

        const ImVec2 first = ImGui::GetItemRectMin();
        const bool isChosen = state == frame.editing.drawingState;
        const bool isHovered = ImGui::IsItemHovered();
        if (isHovered)
            list.AddRectFilled(first, ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_HeaderHovered),
                               2 * margin);
        drawSwatch({first.x + margin, first.y + margin}, state, colours[state], isChosen);

        const std::string name = nameOfState(rule, state);
        const float nameLeft = swatchSize().x + 2 * margin + std::round(em(0.375F));
        const std::string shown = layout.isGrid() ? "" : fitted(name, layout.pitch.x - nameLeft);
        list.AddText({first.x + nameLeft, first.y + std::round((layout.pitch.y - em(1)) / 2)},
                     ImGui::GetColorU32(isChosen ? ImGuiCol_Text : ImGuiCol_TextDisabled), shown.c_str());
        if (isHovered && shown != name) keyedTooltip(name, "");
    }
}

void StatePalette::reveal(const Layout& layout) {
    const State chosen = workspace_.frame().editing.drawingState;
    if (chosen == revealed_) return;
    revealed_ = chosen;
    const float top = layout.cornerOf(chosen).y;
    ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top + layout.pitch.y - layout.size.y, top));
}

}  // namespace vida

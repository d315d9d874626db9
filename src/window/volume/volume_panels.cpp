#include "window/volume/volume_panels.h"

#include <array>

#include "window/panel_style.h"

namespace vida {
namespace {

std::string briefVolumeRule(const VolumeRule& rule) {
    static const std::vector<VolumeRule> kParsed = [] {
        std::vector<VolumeRule> rules;
        for (const NamedVolumeRule& named : namedVolumeRules())
            rules.push_back(VolumeRule::parse(named.rule));
        return rules;
    }();
    constexpr float kWidest = 12;  // in lines of text
    const auto found = std::ranges::find(kParsed, rule);
    if (found == kParsed.end()) return fitted(rule.name(), em(kWidest));
    return std::string(namedVolumeRules()[found - kParsed.begin()].name);
}

void drawAxisButtons(SolidView& solid) {
    for (int axis = 0; axis < Int3::length(); ++axis) {
        const bool isChosen = solid.slice.value().axis == axis;
        ImGui::PushStyleColor(ImGuiCol_Button, isChosen ? kAccentFill : ImGui::GetColorU32(ImGuiCol_Button));
        const std::string name(1, VolumeSlice{axis}.axisName());
        if (ImGui::Button(name.c_str(), {em(1.75F), 0})) solid.sliceAcross(axis);
        ImGui::PopStyleColor();
        ImGui::SameLine(0, em(0.125F));
    }
}

}  // namespace

std::vector<BarFigure> barFigures(VolumeWorkspace& workspace) {
    using enum BarFigure::Rank;
    const bool isRoomy = isBarRoomy();
    const VolumeStatus& status = workspace.status();
    std::vector<BarFigure> figures{
        speedFigure(workspace.player().speed()),
        generationFigure(status.generation),
        populationFigure(status.population),
        {.rank = Zoom,
         .value = fmt::format("{}×{}×{}", status.space.size.x, status.space.size.y, status.space.size.z),
         .key = "Shift+F",
         .explanation = status.space.wraps ? "The box, whose edges wrap. Click to fit it"
                                           : "The box, with all dead beyond it. Click to fit it"},
        {.rank = Rule,
         .label = isRoomy ? "Rule" : "",
         .value = briefVolumeRule(status.rule),
         .key = "U",
         .explanation = status.rule.name()},
        engineFigure(status.engineName, status.device),
    };
    if (workspace.isStack()) {
        std::erase_if(figures, [](const BarFigure& figure) {
            return figure.rank != Population && figure.rank != Zoom;
        });
        figures.insert(figures.begin(), {.rank = Generation,
                                         .label = "Stack up to generation",
                                         .value = withCommas(status.generation),
                                         .explanation = "Each layer is a generation, so it does not run"});
    }
    if (workspace.player().isRunning())
        figures.push_back(rateFigure(workspace.player().generationsPerSecond(), workspace.frameRate.rate()));

    if (workspace.solid.keepsFitting)
        figures.push_back(modeFigure("Fitting", "T", "The view follows the cells. Click to stop"));
    if (workspace.isLookOnly)
        figures.push_back(modeFigure("Look only", "F2", "A drag turns. Click to draw again"));
    static constexpr std::array<std::string_view, 3> kSliceKeys{"X", "Y", "Z"};
    const std::optional<VolumeSlice>& slice = workspace.solid.slice;
    figures.push_back(
        {.rank = Help,
         .value = "Slice",
         .key = kSliceKeys.at(slice.value_or(VolumeSlice()).axis),
         .explanation = slice ? "Close the solid" : "Cut the solid open, to look inside and to draw",
         .isAccented = slice.has_value(),
         .isOnTheRight = true});
    figures.push_back(patternsFigure());
    figures.push_back(helpFigure());
    return figures;
}

void drawSlicePanel(VolumeWorkspace& workspace, const std::optional<Int3>& underCursor) {
    constexpr float kWidth = 30;  // in lines of text
    constexpr float kWidthOfPlace = 6.5F;
    SolidView& solid = workspace.solid;
    if (!solid.slice) return;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float margin = em(0.5F);
    ImGui::SetNextWindowPos({display.x - margin, display.y - barHeight() - margin}, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({std::min(em(kWidth), display.x - 2 * margin), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.4F)});
    ImGui::Begin("slice", nullptr, kFixedPanel);
    ImGui::PopStyleVar();
    drawAxisButtons(solid);

    const VolumeSlice slice = solid.slice.value();
    int layer = slice.layer;
    ImGui::SameLine(0, em(0.5F));
    const float left = ImGui::GetCursorPosX();
    text(fmt::format("{} = {}", slice.axisName(), layer));
    ImGui::SameLine(left + widthOf(fmt::format("x = {}", solid.box().high[slice.axis])) + em(0.75F));
    ImGui::SetNextItemWidth(-em(kWidthOfPlace));
    ImGui::SliderInt("##layer", &layer, 0, solid.box().high[slice.axis] - 1, "", ImGuiSliderFlags_NoInput);
    solid.moveSliceTo(layer);

    ImGui::SameLine();
    if (underCursor) {
        text(fmt::format("{}, {}, {}", underCursor->x, underCursor->y, underCursor->z));
    } else {
        dimText("Shift+wheel");
    }
    ImGui::End();
}

}  // namespace vida

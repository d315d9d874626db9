#include "window/timeline_panel.h"

#include <algorithm>
#include <cmath>

#include "session/brief_numbers.h"
#include "window/cell_drawing.h"
#include "window/panels.h"

namespace vida {
namespace {

constexpr ImU32 kEditMark = kAmber;
constexpr ImU32 kUnmeasured = IM_COL32(255, 255, 255, 36);
constexpr ImU32 kTrack = IM_COL32(255, 255, 255, 50);

/// Where generations lie in the panel, in pixels.
struct TimeAxis {
    const RunTimeline& timeline;
    float left;
    float width;

    [[nodiscard]] float xOf(const BigInt& generation) const {
        const double share = shareOf(generation - timeline.first, timeline.last - timeline.first);
        return left + width * static_cast<float>(std::clamp(share, 0.0, 1.0));
    }

    /// An edit's mark draws the pointer to it, so that it can be hit in a long run.
    [[nodiscard]] BigInt generationAt(float x) const {
        BigInt nearest = timeline.at((x - left) / width);
        const bool hasPixelForEach = timeline.last - timeline.first < Rational(width);
        float reach = hasPixelForEach ? 0 : em(0.15F);
        if (x <= left || x >= left + width) return nearest;
        for (const auto& [generation, revision] : timeline.edits) {
            const float distance = std::abs(xOf(generation) - x);
            if (distance > reach) continue;
            reach = distance;
            nearest = generation;
        }
        return nearest;
    }
};

/// Returns the range that it covers, in words.
std::string drawPopulation(const std::vector<PopulationSample>& samples, const TimeAxis& axis, float top,
                           float bottom) {
    if (samples.empty()) return "";
    const auto [least, most] = std::ranges::minmax(samples, {}, &PopulationSample::population);
    const BigInt range = most.population - least.population;
    const auto pointOf = [&, lowest = least.population](const PopulationSample& sample) {
        const double share = range > 0 ? shareOf(sample.population - lowest, range) : 0.5;
        return ImVec2(axis.xOf(sample.generation), bottom - static_cast<float>(share) * (bottom - top));
    };
    // Segments are drawn one by one, since the joints of a polyline would shoot out at sharp peaks.
    for (std::size_t index = 1; index < samples.size(); ++index) {
        const ImVec2 from = pointOf(samples[index - 1]);
        const ImVec2 to = pointOf(samples[index]);
        const bool skipsGenerations = samples[index].generation - samples[index - 1].generation > 1;
        const bool isLeap = skipsGenerations && to.x - from.x > em(1);
        ImGui::GetWindowDrawList()->AddLine(from, to, isLeap ? kUnmeasured : kAccent, em(0.07F));
    }
    return briefRange(least.population, most.population) + (most.population == 1 ? " cell" : " cells");
}

void drawTrack(const TimeAxis& axis, const BigInt& present, float y, bool isLit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float half = std::round(em(0.07F));
    const float knob = axis.xOf(present);
    list.AddRectFilled({axis.left, y - half}, {axis.left + axis.width, y + half}, kTrack);
    list.AddRectFilled({axis.left, y - half}, {knob, y + half}, withAlpha(kAccent, 150));
    list.AddCircleFilled({knob, y}, em(isLit ? 0.3F : 0.22F), ImGui::GetColorU32(ImGuiCol_Text));
    for (const auto& [generation, revision] : axis.timeline.edits) {
        const float x = std::round(axis.xOf(generation));
        list.AddRectFilled({x - half, y - em(0.3F)}, {x + half, y + em(0.3F)}, kEditMark);
    }
}

}  // namespace

void TimelinePanel::draw(Workspace& workspace, float bottom) {
    const Frame& frame = workspace.frame();
    const RunTimeline& timeline = frame.timeline;
    if (timeline.last == timeline.first) return;

    const ImVec2 size{em(kInsetWidth), em(kHeight)};
    const ImVec2 corner{ImGui::GetIO().DisplaySize.x - size.x - em(0.5F), bottom - size.y};
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("timeline", nullptr, kFixedPanel);
    ImGui::PopStyleVar();
    ImGui::InvisibleButton("scrub", size);
    const bool isHeld = frame.canReplay && ImGui::IsItemActive();
    const bool isReleased = frame.canReplay && ImGui::IsItemDeactivated();
    const bool isLit = isHeld || (frame.canReplay && ImGui::IsItemHovered());

    const float margin = em(0.6F);
    const TimeAxis axis{timeline, corner.x + margin, size.x - 2 * margin};
    std::string words = drawPopulation(frame.samples, axis, corner.y + em(1.55F), bottom - em(1.15F));
    BigInt knob = frame.generation;
    if (isLit || isReleased) {
        const BigInt pointed = axis.generationAt(ImGui::GetIO().MousePos.x);
        const std::string number = briefCount(pointed);
        words = timeline.edits.contains(pointed) ? "Edited at generation " + number : "Generation " + number;
        if (isHeld) knob = pointed;
        if (isHeld || isReleased) scrubTo(workspace, pointed, isReleased);
    }
    if (frame.canReplay) drawTrack(axis, knob, std::round(bottom - em(0.6F)), isLit);
    ImGui::SetCursorPos({margin, em(0.25F)});
    dimText(words);
    ImGui::End();
}

/// The next seek waits for the last to be shown, or a quick drag would show nothing.
void TimelinePanel::scrubTo(Workspace& workspace, const BigInt& generation, bool isFinal) {
    const Frame& frame = workspace.frame();
    const bool isShown = frame.commandsDone >= command_ && !frame.replaying;
    if (sought_ != generation && (isShown || isFinal)) {
        command_ = workspace.post([generation](SessionState& session) { session.seek(generation); });
        sought_ = generation;
    }
    if (isFinal) sought_.reset();
}

}  // namespace vida

#include "window/census_marks.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <vector>

#include "window/cell_drawing.h"
#include "window/verdict_text.h"

namespace vida {
namespace {

/// Outlines that are large enough to be seen from afar. Where many fall together, one stands for them all.
class ObjectOutlines {
public:
    ObjectOutlines(const View& view, ImU32 alpha) : view_(view), alpha_(alpha) {}

    void draw(const Rect& box) {
        const auto [first, last] = onWholePixels(view_.boxAround(box), view_.size);
        const float width = std::max(last.x - first.x, last.y - first.y);
        const float margin = std::round(std::max(em(kMargin), (em(kLeastSide) - width) / 2));
        const Point spot{static_cast<int>(first.x / em(kSpotSide)),
                         static_cast<int>(first.y / em(kSpotSide))};
        if (width < em(kSpotSide) && !spots_.insert(spot).second) return;

        ImGui::GetBackgroundDrawList()->AddRect({first.x - margin, first.y - margin},
                                                {last.x + margin, last.y + margin},
                                                withAlpha(kLitObject, alpha_), 0, 0, em(kThickness));
    }

private:
    // In lines of text.
    static constexpr float kMargin = 0.19F;
    static constexpr float kLeastSide = 0.625F;
    static constexpr float kSpotSide = 0.5F;
    static constexpr float kThickness = 0.1F;

    View view_;
    ImU32 alpha_;
    std::unordered_set<Point, PointHash> spots_;
};

/// Whether the panel or the dialog that is being drawn hides all of the box.
bool isBehindPanel(const View& view, const Rect& box) {
    const auto [first, last] = onWholePixels(view.boxAround(box), view.size);
    const ImRect pixels(first, last);
    return ImGui::GetCurrentWindow()->RootWindow->Rect().Contains(pixels);
}

/// Before the objects have formed, they are shown where they will.
BigInt generationsSinceVerdict(const Verdict& verdict, const BigInt& generation) {
    return std::max<BigInt>(generation - verdict.generationOfObjects(), 0);
}

}  // namespace

std::string lightObjects(const Workspace& workspace, std::size_t row) {
    constexpr ImU32 kFaint = 120;
    constexpr ImU32 kOpaque = 255;
    const Frame& frame = workspace.frame();
    const Verdict& verdict = *frame.identification.verdict;
    const Topology& topology = frame.ruleAndGrid.topology;
    const BigInt& shown = frame.cells ? frame.cells->generation : frame.generation;
    const BigInt time = generationsSinceVerdict(verdict, shown);
    const bool isEarly = shown < verdict.generationOfObjects();
    const View view = workspace.board.navigator.view();
    const Rect cellsInView = view.cells();

    ObjectOutlines outlines(view, isEarly ? kFaint : kOpaque);
    std::vector<Rect> parts;
    std::uint64_t inView = 0;
    for (const Trajectory& trajectory : verdict.trajectories[row]) {
        foldOntoBoard(trajectory.boxAt(time, topology), topology, parts);
        std::erase_if(parts, [&](const Rect& part) {
            return !part.overlaps(cellsInView) || isBehindPanel(view, part);
        });
        for (const Rect& part : parts) outlines.draw(part);
        if (!parts.empty()) ++inView;
    }
    if (isEarly)
        return fmt::format("As at generation {}; J goes there", withCommas(verdict.generationOfObjects()));
    return fmt::format("{} of {} in view", withCommas(inView), withCommas(verdict.census[row].count));
}

void showObjects(Workspace& workspace, std::size_t row) {
    const Frame& frame = workspace.frame();
    const Verdict& verdict = *frame.identification.verdict;
    const Topology& topology = frame.ruleAndGrid.topology;
    const BigInt time = generationsSinceVerdict(verdict, frame.generation);
    Rect all;
    std::vector<Rect> parts;
    for (const Trajectory& trajectory : verdict.trajectories[row]) {
        foldOntoBoard(trajectory.boxAt(time, topology), topology, parts);
        for (const Rect& part : parts) all = all | part;
    }
    if (all.empty()) return workspace.messages.show("they have left the board; J goes back to them");
    if (frame.generation < verdict.generationOfObjects()) jumpToVerdict(workspace);

    // Empty cells on the right take up what the panel covers, unless that is most of the window.
    Rect region = withMargin(all);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const double covered = std::min(em(kVerdictWidth + 1), display.x / 2);
    const double cellsPerPixel = std::max(static_cast<double>(region.width()) / (display.x - covered),
                                          static_cast<double>(region.height()) / display.y);
    region.right += static_cast<Coord>(covered * cellsPerPixel);
    workspace.board.takeCamera();
    workspace.board.navigator.fit(region);
}

}  // namespace vida

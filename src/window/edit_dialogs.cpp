// The dialogs for random fill and for symmetric drawing.
#include "core/numbers.h"
#include "window/editing.h"
#include "window/form.h"
#include "window/symmetry_choice.h"
#include "window/typed_values.h"
#include "window/workspace.h"

namespace vida {
namespace {

constexpr const char* kFillDensityKey = "fill.density";
constexpr const char* kFillSymmetryKey = "fill.symmetry";
constexpr const char* kDrawingSymmetryKey = "drawing.symmetry";

int fillPercentIn(const Settings& settings) {
    const auto percent = parseCount(settings.typedOr(kFillDensityKey, ""));
    const bool isSound = percent && *percent >= 1 && *percent <= kFullPercent;
    return isSound ? static_cast<int>(percent->toInt64()) : kUsualPercent;
}

/// The mirrors that are on show, for drawing, hold for a fill too.
Symmetry fillSymmetryOf(const Workspace& workspace) {
    const Symmetry drawing = workspace.frame().editing.symmetry;
    return drawing.isNone() ? symmetryIn(workspace.settings, kFillSymmetryKey) : drawing;
}

class RandomFill final : public FormOn<Workspace> {
public:
    explicit RandomFill(Workspace& workspace)
        : FormOn(workspace, "Random fill", 27),
          percent_(fillPercentIn(workspace.settings)),
          symmetry_(static_cast<int>(symmetryIn(workspace.settings, kFillSymmetryKey).index())) {}

private:
    void drawContents() override {
        slider("Density", percent_, 1, kFullPercent, "%d%%");
        const Symmetry drawing = workspace_.frame().editing.symmetry;
        if (drawing.isNone()) {
            dropDown("Symmetry", symmetry_, symmetryLabels());
        } else {
            dimText(fmt::format("The symmetry is {}, as for drawing.", drawing.name()));
        }
        dimText("From now on, R fills the selection in this way.");
        const bool hasSelection = !workspace_.frame().editing.selection.empty();
        buttons(hasSelection ? "Fill" : "Keep", [this, hasSelection] {
            workspace_.settings.typed[kFillDensityKey] = std::to_string(percent_);
            workspace_.settings.typed[kFillSymmetryKey] = Symmetry::all()[symmetry_].name();
            if (hasSelection) fillAtRandom(workspace_);
        });
    }

    int percent_;
    int symmetry_;
};

class ChooseSymmetry final : public FormOn<Workspace> {
public:
    explicit ChooseSymmetry(Workspace& workspace) : FormOn(workspace, "Draw with a symmetry", 24) {
        const Symmetry last = symmetryIn(workspace.settings, kDrawingSymmetryKey, Symmetry::parse("D4_+1"));
        chosen_ = static_cast<int>(last.index());
    }

private:
    static void drawRow(int row) {
        const Symmetry symmetry = Symmetry::all()[row];
        const float left = ImGui::GetCursorPosX() + em(0.3F);
        ImGui::SetCursorPos({left, ImGui::GetCursorPosY() + em(0.15F)});
        text(symmetry.name());
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + em(4.5F));
        dimText(symmetry.description());
    }

    void drawContents() override {
        constexpr float kRowsInSight = 12;
        const float rowHeight = em(1.3F);
        const auto count = static_cast<int>(Symmetry::all().size());
        const auto useChosen = [this] { use(Symmetry::all()[std::max(chosen_, 0)]); };
        if (list("symmetries", chosen_, count, rowHeight, kRowsInSight * rowHeight, drawRow).isDoubleClicked)
            submit(useChosen);
        dimText("About the middle of the selection, or of the board.");
        buttons("Use", useChosen, "Turn off", [this] { use({}); });
    }

    void use(Symmetry symmetry) {
        if (!symmetry.isNone()) workspace_.settings.typed[kDrawingSymmetryKey] = symmetry.name();
        workspace_.postAndAwait(
            [symmetry](SessionState& session) { session.editor().setSymmetry(symmetry); });
    }

    int chosen_ = 0;
};

}  // namespace

void fillAtRandom(Workspace& workspace) {
    if (!mayEdit(workspace)) return;
    const Soup soup(static_cast<double>(fillPercentIn(workspace.settings)) / kFullPercent, freshSeed());
    const Symmetry symmetry = fillSymmetryOf(workspace);
    workspace.post(
        [soup, symmetry](SessionState& session) { session.editor().fillSelection(soup, symmetry); },
        "Filling");
}

std::unique_ptr<Form> randomFillDialog(Shell& shell) {
    return std::make_unique<RandomFill>(shell.as<Workspace>());
}

std::unique_ptr<Form> symmetryDialog(Shell& shell) {
    return std::make_unique<ChooseSymmetry>(shell.as<Workspace>());
}

}  // namespace vida

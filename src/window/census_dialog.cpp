#include <algorithm>
#include <cmath>

#include "window/census_marks.h"
#include "window/form.h"
#include "window/verdict_text.h"
#include "window/workspace.h"

namespace vida {
namespace {

/// Every kind of object in the verdict. The highlighted one is lit, and stays so after the dialog.
class CensusForm final : public FormOn<Workspace> {
public:
    explicit CensusForm(Workspace& workspace)
        : FormOn(workspace, "Census", kWidth, Place::Aside), askedIn_(workspace.commandsPosted()) {}

private:
    static constexpr float kWidth = 21;

    [[nodiscard]] bool makesWay() const override { return true; }

    void drawContents() override {
        const Frame& frame = workspace_.frame();
        const Identification& identification = frame.identification;
        // It could not be identified, and a message says why.
        if (!identification.isOpen && frame.commandsDone >= askedIn_) workspace_.dialog = nullptr;

        drawVerdictSentence(identification);
        if (identification.verdict && wasKeyPressed("J")) jumpToVerdict(workspace_);
        if (!identification.verdict || identification.verdict->census.empty()) return closeButton();

        const std::size_t row = drawKinds(identification.verdict->census);
        if (wasKeyPressed("Ctrl+C") || wasKeyPressed("Ctrl+F6")) copyApgcode(workspace_);
        const auto show = [this, row] { showObjects(workspace_, row); };
        const auto copy = [this] { copyApgcode(workspace_); };
        if (wantsShow_) submit(show);
        buttons("Show", show, "Copy", copy, "Close");
    }

    /// Returns the highlighted row.
    std::size_t drawKinds(std::span<const CensusEntry> census) {
        constexpr float kLinesUnderList = 4 + kLeastRoomForApgcode;
        constexpr float kFewestRows = 3;
        const float pitch = std::ceil(em(kCensusRowHeight));
        const float room = roomLeft() - em(kLinesUnderList);
        const float rows =
            std::min(std::max(std::floor(room / pitch), kFewestRows), static_cast<float>(census.size()));

        auto chosen = static_cast<int>(workspace_.verdictTools.chosenRow(workspace_.frame()).value_or(0));
        const auto drawRow = [&](int row) { drawCensusRow(census[row], census.front(), row == chosen); };
        wantsShow_ = list("kinds", chosen, static_cast<int>(census.size()), pitch, rows * pitch, drawRow)
                         .isDoubleClicked;
        const auto row = static_cast<std::size_t>(chosen);
        workspace_.verdictTools.choose(workspace_.frame(), row);

        ImGui::Separator();
        drawApgcode(census[row].apgcode, em(kLeastRoomForApgcode) + std::max(room - rows * pitch, 0.0F));
        dimWrappedText(lightObjects(workspace_, row));
        return row;
    }

    std::uint64_t askedIn_;  ///< a command
    bool wantsShow_ = false;
};

}  // namespace

std::unique_ptr<Form> censusDialog(Shell& shell) {
    return std::make_unique<CensusForm>(shell.as<Workspace>());
}

}  // namespace vida

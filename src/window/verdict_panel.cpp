#include <algorithm>
#include <cmath>

#include "window/census_marks.h"
#include "window/panels.h"
#include "window/verdict_text.h"

namespace vida {
namespace {

/// The pixels from the cursor down to the panel's last line, if that were just above the graph.
float roomAboveNote(const Workspace& workspace) {
    const float gap = em(0.5F);
    const float graph = workspace.showsGraph ? em(TimelinePanel::kHeight) + gap : 0;
    const float bottom = ImGui::GetIO().DisplaySize.y - barHeight() - gap - graph;
    const float note = ImGui::GetTextLineHeightWithSpacing() + ImGui::GetStyle().WindowPadding.y;
    return bottom - note - ImGui::GetCursorScreenPos().y;
}

/// How many lines of the census fit at the cursor, with the buttons and an apgcode under them.
std::size_t roomForCensus(const Workspace& workspace) {
    const float room =
        roomAboveNote(workspace) - ImGui::GetFrameHeightWithSpacing() - em(kLeastRoomForApgcode);
    return static_cast<std::size_t>(std::max(room / std::ceil(em(kCensusRowHeight)), 1.0F));
}

/// An empty line to point at and click, with the cursor left at its corner.
bool beginCensusLine(std::size_t line, ImVec2 first, bool isChosen) {
    const float pitch = std::ceil(em(kCensusRowHeight));
    const ImVec2 corner{first.x, first.y + static_cast<float>(line) * pitch};
    ImGui::SetCursorPos(corner);
    ImGui::PushID(static_cast<int>(line));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const bool clicked = ImGui::Selectable("", isChosen, 0, {0, pitch});
    ImGui::PopStyleVar();
    ImGui::PopID();
    ImGui::SetCursorPos(corner);
    return clicked;
}

/// Returns the row under the pointer, or else the chosen one.
std::optional<std::size_t> drawCommonestKinds(Workspace& workspace, std::span<const CensusEntry> census) {
    constexpr std::size_t kMostLines = 13;
    const std::size_t lines = std::min(kMostLines, roomForCensus(workspace));
    const std::size_t rows = census.size() <= lines ? census.size() : lines - 1;
    const std::optional<std::size_t> chosen = workspace.verdictTools.chosenRow(workspace.frame());
    const ImVec2 first = ImGui::GetCursorPos();

    std::optional<std::size_t> lit = chosen;
    for (std::size_t line = 0; line < rows; ++line) {
        // A row that was chosen in the dialog may be a rare one.
        const std::size_t row = line + 1 == rows ? std::max(line, chosen.value_or(0)) : line;
        const bool isChosen = row == chosen;
        if (beginCensusLine(line, first, isChosen))
            workspace.verdictTools.choose(workspace.frame(), isChosen ? std::nullopt : std::optional(row));
        const bool isHovered = ImGui::IsItemHovered();
        if (isHovered) lit = row;
        drawCensusRow(census[row], census.front(), isChosen || isHovered);
    }
    if (rows < census.size()) {
        if (beginCensusLine(rows, first, false)) workspace.dialog = censusDialog;
        ImGui::SetCursorPos(censusTextCorner());
        dimText(fmt::format("{} more kinds...", census.size() - rows));
    }
    return lit;
}

/// After the last one, with its key in its tooltip.
bool verdictButton(const char* words, std::string_view meaning, std::string_view key = {}) {
    ImGui::SameLine();
    const bool pressed = ImGui::Button(words);
    if (!ImGui::IsItemHovered()) return pressed;
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x + ImGui::GetWindowWidth(),
                             ImGui::GetWindowPos().y + ImGui::GetWindowHeight() + em(0.25F)},
                            ImGuiCond_Always, {1, 0});
    keyedTooltip(meaning, key);
    return pressed;
}

/// Only those that would do something.
void drawVerdictButtons(Workspace& workspace, const Verdict& verdict) {
    const auto chosen = workspace.verdictTools.chosenRow(workspace.frame());
    const bool canCopy =
        (chosen || verdict.census.size() == 1) && verdict.census[chosen.value_or(0)].hasApgcode();
    const bool isEarly =
        verdict.outcome != Outcome::Unknown && workspace.frame().generation < verdict.generationOfObjects();
    if (canCopy && verdictButton("Copy", "Copy the apgcode", "Ctrl+F6")) copyApgcode(workspace);
    if (chosen && verdictButton("Show", "Bring them into view")) showObjects(workspace, *chosen);
    if (isEarly &&
        verdictButton("Go there", "Go to generation " + withCommas(verdict.generationOfObjects()), "J"))
        jumpToVerdict(workspace);
}

}  // namespace

float drawVerdict(Workspace& workspace) {
    if (workspace.dialog == censusDialog) return ImGui::GetIO().DisplaySize.y;  // that takes its place
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - em(0.5F), em(0.5F)}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({em(kVerdictWidth), 0});
    ImGui::Begin("verdict", nullptr, kFixedPanel);
    const Identification& identification = workspace.frame().identification;
    const auto& verdict = identification.verdict;
    drawVerdictSentence(identification);
    const auto lit = verdict ? drawCommonestKinds(workspace, verdict->census) : std::nullopt;
    if (ImGui::Button("Close")) workspace.post([](SessionState& session) { session.identifier().close(); });
    if (verdict) drawVerdictButtons(workspace, *verdict);
    const bool isUnnamedAndAlone = verdict && verdict->census.size() == 1 && !verdict->census.front().name;
    if (lit || isUnnamedAndAlone)
        drawApgcode(verdict->census[lit.value_or(0)].apgcode, roomAboveNote(workspace));
    if (lit) dimWrappedText(lightObjects(workspace, *lit));
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

}  // namespace vida

#include "window/cursor_note.h"

#include "window/credits_text.h"
#include "window/editing.h"
#include "window/panels.h"

namespace vida {
namespace {

/// Each call in a frame adds a line to the same panel.
void addToNote(std::string_view words, std::string_view detail) {
    constexpr ImGuiWindowFlags kNote =
        kFixedPanel | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs;
    const ImVec2 corner{em(0.5F), ImGui::GetIO().DisplaySize.y - barHeight() - em(0.5F)};
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.3F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.2F)});
    ImGui::Begin("cursor", nullptr, kNote);
    if (!words.empty()) text(words);
    if (!words.empty() && !detail.empty()) ImGui::SameLine();
    if (!detail.empty()) dimText(detail);
    ImGui::End();
    ImGui::PopStyleVar(2);
}

std::string inWords(const CellNote& note, const Rule& rule) {
    if (rule.states() > 2) {
        const std::vector<std::string>& names = rule.style().names;
        const std::string name = note.state < names.size() ? readable(names[note.state]) : "";
        return fmt::format("state {}{}{}", note.state, name.empty() ? "" : ": ", name);
    }
    const char* life = note.state != 0 ? "live" : "dead";
    if (!note.neighbours) return life;
    return fmt::format("{}, {} neighbour{}", life, *note.neighbours, note.neighbours == 1 ? "" : "s");
}

}  // namespace

void drawToolNote(const Workspace& workspace) {
    const EditorView& editing = workspace.frame().editing;
    const bool isLookOnly = workspace.editTools.isLookOnly;
    if (editing.paste) {
        addToNote(fmt::format("Paste: {}", nameOf(editing.pasteMode)),
                  "Click or Enter places;  Shift+click stamps;  Shift+M: mode");
        addToNote("", "Alt+arrows nudge;  Ctrl+Space steps;  < > X Y turn;  Esc cancels");
        return;
    }
    if (isLookOnly) {
        addToNote("Only looking", "F2 draws again");
    } else if (!editing.symmetry.isNone()) {
        addToNote(fmt::format("Symmetry {}", editing.symmetry.name()), editing.symmetry.description());
    }
    if (const auto& line = workspace.editTools.line) {
        const Rect span = Rect::at(line->from, 1, 1) | Rect::at(line->to, 1, 1);
        addToNote(fmt::format("Line of {} \u00d7 {}", span.width(), span.height()), "");
    } else if (editing.carried) {
        addToNote(fmt::format("Moved by {}, {}", editing.carriedBy.x, editing.carriedBy.y), "");
    } else if (!editing.selection.empty()) {
        addToNote(fmt::format("{} \u00d7 {} selected", editing.selection.width(), editing.selection.height()),
                  isLookOnly ? "" : "Alt+arrows nudge;  Ctrl+Space steps");
    }
}

void drawCursorNote(Workspace& workspace) {
    const Frame& frame = workspace.frame();
    const Point cell = workspace.board.cellUnder(workspace.cursor);
    if (!frame.ruleAndGrid.topology.extent().contains(cell)) return;

    const Coord brush = brushFor(workspace.board.navigator.view());
    std::string detail;
    if (brush > 1 && !workspace.editTools.isLookOnly && !frame.editing.paste) {
        detail = fmt::format("brush {0} \u00d7 {0}", brush);
    } else if (const auto& note = frame.underCursor) {
        detail = inWords(*note, frame.ruleAndGrid.rule);
    }
    addToNote(fmt::format("{}, {}", cell.x, cell.y), detail);
}

}  // namespace vida

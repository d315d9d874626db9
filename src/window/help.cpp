#include <algorithm>
#include <cmath>

#include "window/dialogs.h"

namespace vida {
namespace {

struct HelpSection {
    std::string_view name;
    std::vector<HelpRow> rows;
};

HelpRow helpRowFor(const Binding& action) {
    return {action.label.substr(0, action.label.find("...")), action.firstKey()};
}

std::vector<HelpSection> helpSections(const Keymap& keymap) {
    std::vector<HelpSection> sections{{"Mouse", keymap.mouse}};
    for (const std::string_view menu : keymap.menusInHelp) {
        HelpSection section{menu};
        for (const Binding* action : keymap.rowsOf(menu)) section.rows.push_back(helpRowFor(*action));
        sections.push_back(section);
    }
    sections.push_back({"More keys", keymap.moreKeys});
    return sections;
}

class Help final : public Form {
public:
    explicit Help(Shell& shell) : Form(shell, "Keys and mouse", 68) {}

private:
    static constexpr float kGutter = 1;  // in lines of text

    [[nodiscard]] int columnsThatFit() const {
        constexpr int kMostColumns = 4;
        float widest = 0;
        for (const HelpSection& section : sections_) {
            for (const auto& [what, how] : section.rows)
                widest = std::max(widest, widthOf(what) + widthOf(how));
        }
        const float room = ImGui::GetWindowWidth() + em(kGutter) - ImGui::GetStyle().ScrollbarSize;
        return std::clamp(static_cast<int>(room / (widest + em(kGutter + 0.5F))), 1, kMostColumns);
    }

    /// Each section goes at the foot of the column that is shortest so far.
    [[nodiscard]] std::vector<std::vector<const HelpSection*>> arrange(int columnCount) const {
        constexpr std::size_t kRowsForHeading = 2;
        std::vector<std::vector<const HelpSection*>> columns(columnCount);
        std::vector<std::size_t> lengths(columnCount);
        for (const HelpSection& section : sections_) {
            const auto shortest = std::ranges::min_element(lengths);
            *shortest += kRowsForHeading + section.rows.size();
            columns[shortest - lengths.begin()].push_back(&section);
        }
        return columns;
    }

    static void drawSection(const HelpSection& section, float left, float width) {
        text(section.name, kAccent);
        for (const auto& [what, how] : section.rows) {
            text(what);
            ImGui::SameLine();
            ImGui::SetCursorPosX(left + width - widthOf(how));
            dimText(how);
        }
        ImGui::Dummy({0, em(0.3F)});
    }

    [[nodiscard]] bool makesWay() const override { return true; }

    void drawContents() override {
        const int columnCount = columnsThatFit();
        const float room = ImGui::GetContentRegionAvail().x - em(0.25F);
        const float pitch = std::floor((room + em(kGutter)) / static_cast<float>(columnCount));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.19F)});
        float left = 0;
        for (const auto& column : arrange(columnCount)) {
            ImGui::SetCursorPos({left, 0});
            ImGui::BeginGroup();
            for (const HelpSection* section : column) drawSection(*section, left, pitch - em(kGutter));
            ImGui::EndGroup();
            left += pitch;
        }
        ImGui::PopStyleVar();
        closeButton();
    }

    std::vector<HelpSection> sections_ = helpSections(shell_.keymap);
};

}  // namespace

std::unique_ptr<Form> helpDialog(Shell& shell) {
    return std::make_unique<Help>(shell);
}

}  // namespace vida

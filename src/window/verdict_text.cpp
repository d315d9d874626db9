#include "window/verdict_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace vida {
namespace {

constexpr float kCensusIndent = 0.25F;  // in lines of text

/// With "..." for as much of its middle as does not fit so many pixels. It must be ASCII.
std::string elidedInMiddle(std::string_view words, float width) {
    if (widthOf(words) <= width) return std::string(words);
    std::string best = "...";
    for (std::size_t kept = 1; 2 * kept < words.size(); ++kept) {
        std::string longer = fmt::format("{}...{}", words.substr(0, kept), words.substr(words.size() - kept));
        if (widthOf(longer) > width) break;
        best = std::move(longer);
    }
    return best;
}

}  // namespace

void drawVerdictSentence(const Identification& identification) {
    if (!identification.verdict) return dimWrappedText("Running a copy to see what becomes of it...");
    if (identification.isOfPart) dimWrappedText("The selection, if it were alone:");
    const Verdict& verdict = *identification.verdict;
    wrappedText(describe(verdict));
    if (verdict.censusNotice) dimWrappedText(describeMissingCensus(verdict));
    if (verdict.censusGeneration) dimWrappedText(describeWake(verdict));
}

ImVec2 censusTextCorner() {
    return {ImGui::GetCursorPosX() + std::round(em(kCensusIndent)),
            ImGui::GetCursorPosY() + std::floor(em(kCensusRowHeight - 1) / 2)};
}

void drawCensusRow(const CensusEntry& entry, const CensusEntry& commonest, bool isLit) {
    const ImVec2 corner = censusTextCorner();
    const float widestCount = widthOf(withCommas(commonest.count));
    ImGui::SetCursorPos(corner);
    text(withCommas(entry.count), isLit ? kLitObject : kAccent);
    ImGui::SetCursorPos({corner.x + std::max(widestCount + em(1), em(2.5F)), corner.y});
    const float room = ImGui::GetContentRegionAvail().x - em(kCensusIndent);
    text(elidedInMiddle(entry.name.value_or(entry.apgcode), room),
         ImGui::GetColorU32(isLit ? ImGuiCol_Text : ImGuiCol_TextDisabled));
}

void drawApgcode(const std::string& apgcode, float height) {
    if (apgcode == kPathological) return dimWrappedText("It does not repeat alone, so it has no apgcode.");
    const auto mostLines = static_cast<int>(height / ImGui::GetTextLineHeight());
    const float width = ImGui::GetContentRegionAvail().x;
    std::string lines;
    std::string_view rest = apgcode;
    for (int line = 1; line < mostLines && widthOf(rest) > width; ++line) {
        std::size_t length = 1;
        while (widthOf(rest.substr(0, length + 1)) <= width) ++length;
        lines += fmt::format("{}\n", rest.substr(0, length));
        rest.remove_prefix(length);
    }
    text(lines + elidedInMiddle(rest, width));
}

}  // namespace vida

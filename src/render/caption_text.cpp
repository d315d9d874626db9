#include "render/caption_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/encoding.h"
#include "render/font.h"

namespace vida {
namespace {

using Gap = CaptionWord::Gap;

/// As long as the longest count, with its commas.
constexpr std::size_t kLongestWord = 32;

bool isLineBreak(char32_t character) {
    constexpr std::u32string_view kLineBreaks = U"\n\v\f\r\u0085\u2028\u2029";
    return kLineBreaks.find(character) != std::u32string_view::npos;
}

bool isControl(char32_t character) {
    return character < ' ' || (character >= U'\x7F' && character <= U'\x9F');
}

void append(std::vector<CaptionWord>& words, char32_t character) {
    if (isLineBreak(character)) return words.push_back({Gap::LineBreak});
    if (character == ' ' || character == '\t') return words.push_back({Gap::Space});
    if (isControl(character)) return;
    if (words.empty() || words.back().characters.size() == kLongestWord) words.push_back({Gap::None});
    words.back().characters += character;
}

void trimBlanks(std::vector<CaptionWord>& words) {
    const auto isBlank = [](const CaptionWord& word) { return word.characters.empty(); };
    while (!words.empty() && isBlank(words.back())) words.pop_back();
    words.erase(words.begin(), std::ranges::find_if_not(words, isBlank));
    if (!words.empty()) words.front().gap = Gap::None;
}

/// Calls `visit` with each character and its bytes, or with nothing and a byte that is not UTF-8.
void forEachCharacter(std::string_view text, const auto& visit) {
    while (!text.empty()) {
        if (text.starts_with("\r\n")) text.remove_prefix(1);
        const std::string_view before = text;
        const std::optional<char32_t> character = takeCharacter(text);
        visit(character, before.substr(0, before.size() - text.size()));
    }
}

}  // namespace

CaptionText CaptionText::parse(std::string_view text) {
    CaptionText parsed;
    std::set<std::string> named;
    const auto miss = [&](const std::string& name) {
        if (named.insert(name).second) parsed.missing.push_back(name);
    };
    forEachCharacter(text, [&](std::optional<char32_t> character, std::string_view spelling) {
        if (!character) return miss(describeCharacter(spelling));
        if (isControl(*character) || isLineBreak(*character) || Font::has(*character))
            return append(parsed.words, *character);
        miss(fmt::format("{} (U+{:04X})", spelling, static_cast<std::uint32_t>(*character)));
    });
    trimBlanks(parsed.words);
    return parsed;
}

std::string listOfMissing(std::span<const std::string> missing) {
    constexpr std::size_t kMostNamed = 12;
    const std::span named = missing.first(std::min(missing.size(), kMostNamed));
    const std::size_t others = missing.size() - named.size();
    return fmt::format("{}{}", fmt::join(named, ", "),
                       others == 0 ? "" : fmt::format(" and {} more", others));
}

std::optional<std::string> noticeForLabels(std::string_view text) {
    const std::vector<std::string> missing = CaptionText::parse(text).missing;
    if (missing.empty()) return std::nullopt;
    return "the labels leave out what their typeface cannot show: " + listOfMissing(missing);
}

std::string printableText(std::string_view text) {
    constexpr char32_t kLastCharacter = 0x10FFFF;
    constexpr std::u32string_view kNotInXml = U"\uFFFE\uFFFF";
    std::string printable;
    forEachCharacter(text, [&](std::optional<char32_t> character, std::string_view spelling) {
        if (!character || character > kLastCharacter ||
            kNotInXml.find(*character) != std::u32string_view::npos)
            return;
        if (isLineBreak(*character)) {
            printable += '\n';
        } else if (character == '\t') {
            printable += ' ';
        } else if (!isControl(*character)) {
            printable += spelling;
        }
    });
    return printable;
}

}  // namespace vida

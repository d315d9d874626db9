#include "render/caption_text.h"

#include <fmt/format.h>

#include <algorithm>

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

}  // namespace

CaptionText CaptionText::parse(std::string_view text) {
    CaptionText parsed;
    const auto miss = [&](const std::string& name) {
        if (std::ranges::count(parsed.missing, name) == 0) parsed.missing.push_back(name);
    };
    Transcoder decoder("UTF-8", "WCHAR_T");
    while (!text.empty()) {
        if (text.starts_with("\r\n")) text.remove_prefix(1);
        const std::string_view before = text;
        char32_t character = 0;
        if (decoder.convert(text, {reinterpret_cast<char*>(&character), sizeof character}) == 0) {
            miss(describeCharacter(text));
            text.remove_prefix(1);
        } else if (isControl(character) || isLineBreak(character) || Font::has(character)) {
            append(parsed.words, character);
        } else {
            const std::string_view spelling = before.substr(0, before.size() - text.size());
            miss(fmt::format("{} (U+{:04X})", spelling, static_cast<std::uint32_t>(character)));
        }
    }
    trimBlanks(parsed.words);
    return parsed;
}

}  // namespace vida

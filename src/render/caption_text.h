#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vida {

/// Characters that stay on one line.
struct CaptionWord {
    /// What lies between it and the word before. A line may break at any of them.
    enum class Gap { None, Space, LineBreak };

    Gap gap = Gap::None;
    std::u32string characters;
};

/// What can be drawn of some UTF-8.
struct CaptionText {
    /// A very long word comes in pieces.
    std::vector<CaptionWord> words;
    /// The characters that the typeface lacks and the bytes that are not UTF-8, each named once. The words
    /// leave them out.
    std::vector<std::string> missing;

    /// A tab is a space. Other control characters are dropped, as are blanks at the ends.
    [[nodiscard]] static CaptionText parse(std::string_view text);
};

/// The first few of CaptionText::missing, for a notice.
[[nodiscard]] std::string listOfMissing(std::span<const std::string> missing);

/// Names what the typeface lacks of the text of some labels, if anything.
[[nodiscard]] std::optional<std::string> noticeForLabels(std::string_view text);

/// Valid UTF-8 that XML can hold. Every line break is \n, a tab is a space, and other control characters are
/// dropped.
[[nodiscard]] std::string printableText(std::string_view text);

}  // namespace vida

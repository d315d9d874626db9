#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text helpers that know only ASCII, and so do not depend on the locale.
namespace vida {

[[nodiscard]] constexpr bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}
[[nodiscard]] constexpr bool isLowerCase(char letter) {
    return letter >= 'a' && letter <= 'z';
}
[[nodiscard]] constexpr bool isSpace(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}
[[nodiscard]] constexpr char toLower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
[[nodiscard]] constexpr bool isLetter(char letter) {
    return isLowerCase(toLower(letter));
}

[[nodiscard]] std::string toLower(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] bool startsWithAnyCase(std::string_view text, std::string_view prefix);
/// Whether it starts with the lower-case letter, in either case, and a digit.
[[nodiscard]] constexpr bool startsWithNumbered(std::string_view text, char letter) {
    return text.size() > 1 && toLower(text[0]) == letter && isDigit(text[1]);
}
[[nodiscard]] bool endsWithAnyCase(std::string_view text, std::string_view suffix);
[[nodiscard]] bool contains(std::string_view text, std::string_view part);
[[nodiscard]] bool consistsOf(std::string_view text, std::string_view letters);
[[nodiscard]] std::string without(std::string_view text, std::string_view letters);

/// The pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
/// The non-empty pieces between any of `separators`.
[[nodiscard]] std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t");
/// Takes the first of those pieces from the front of `text`. It is empty if there is none.
std::string_view takeWord(std::string_view& text, std::string_view separators = " \t");

/// How many letters must be added, dropped, changed or swapped with the next to make one text the other.
[[nodiscard]] std::size_t editDistance(std::string_view first, std::string_view second);

/// Users' text made fit for a one-line message: in quotes, shortened, without control characters.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// As one word of a command that is shown for a POSIX shell, quoted only if need be.
[[nodiscard]] std::string asShellWord(std::string_view text);

}  // namespace vida

#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text helpers that know only ASCII, and so do not depend on the locale.
namespace vida {

[[nodiscard]] constexpr bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}
[[nodiscard]] constexpr bool isSpace(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}
[[nodiscard]] constexpr char toLower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

[[nodiscard]] std::string toLower(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] bool startsWithAnyCase(std::string_view text, std::string_view prefix);
[[nodiscard]] bool endsWithAnyCase(std::string_view text, std::string_view suffix);
[[nodiscard]] bool contains(std::string_view text, std::string_view part);
[[nodiscard]] bool consistsOf(std::string_view text, std::string_view letters);
[[nodiscard]] std::string without(std::string_view text, std::string_view letters);

/// The pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
/// The non-empty pieces between any of `separators`.
[[nodiscard]] std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t");

/// Users' text made fit for a one-line message: in quotes, shortened, without control characters.
[[nodiscard]] std::string inQuotes(std::string_view text);

}  // namespace vida

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <numeric>

namespace vida {
namespace {

/// Quicker than a search of the letters, which matters on lines of many megabytes.
class LetterSet {
public:
    explicit LetterSet(std::string_view letters) {
        for (const char letter : letters) members_[static_cast<unsigned char>(letter)] = true;
    }
    bool operator()(char letter) const { return members_[static_cast<unsigned char>(letter)]; }

private:
    std::bitset<256> members_;
};

}  // namespace

std::string toLower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = toLower(letter);
    return lower;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
    return text;
}

bool startsWithAnyCase(std::string_view text, std::string_view prefix) {
    return text.size() >= prefix.size() &&
           std::equal(prefix.begin(), prefix.end(), text.begin(),
                      [](char first, char second) { return toLower(first) == toLower(second); });
}

bool endsWithAnyCase(std::string_view text, std::string_view suffix) {
    return text.size() >= suffix.size() &&
           startsWithAnyCase(text.substr(text.size() - suffix.size()), suffix);
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool consistsOf(std::string_view text, std::string_view letters) {
    return std::ranges::all_of(text, LetterSet(letters));
}

std::string without(std::string_view text, std::string_view letters) {
    std::string rest(text);
    std::erase_if(rest, LetterSet(letters));
    return rest;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (auto word = takeWord(text, separators); !word.empty(); word = takeWord(text, separators)) {
        pieces.push_back(word);
    }
    return pieces;
}

std::string_view takeWord(std::string_view& text, std::string_view separators) {
    const LetterSet isSeparator(separators);
    const auto* start = std::ranges::find_if_not(text, isSeparator);
    const auto* end = std::find_if(start, text.end(), isSeparator);
    text = {end, text.end()};
    return {start, end};
}

std::size_t editDistance(std::string_view first, std::string_view second) {
    // Entry j of row i is the distance between the first i letters of one and the first j of the other.
    std::vector<std::vector<std::size_t>> rows(first.size() + 1, std::vector<std::size_t>(second.size() + 1));
    std::iota(rows[0].begin(), rows[0].end(), 0);
    for (std::size_t i = 1; i <= first.size(); ++i) {
        rows[i][0] = i;
        for (std::size_t j = 1; j <= second.size(); ++j) {
            const std::size_t change = first[i - 1] == second[j - 1] ? 0 : 1;
            rows[i][j] = std::min({rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + change});
            const bool swapped =
                i > 1 && j > 1 && first[i - 1] == second[j - 2] && first[i - 2] == second[j - 1];
            if (swapped) rows[i][j] = std::min(rows[i][j], rows[i - 2][j - 2] + 1);
        }
    }
    return rows.back().back();
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t kLongest = 100;
    std::string shown(text.substr(0, kLongest));
    std::ranges::replace_if(
        shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
    return "'" + shown + (text.size() > kLongest ? "...'" : "'");
}

std::string asShellWord(std::string_view text) {
    const auto isPlain = [](char letter) {
        return isLetter(letter) || isDigit(letter) || contains("%+,-./:_", {&letter, 1});
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) return std::string(text);
    return fmt::format("'{}'", fmt::join(split(text, '\''), R"('\'')"));
}

}  // namespace vida

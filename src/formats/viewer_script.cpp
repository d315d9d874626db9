#include "formats/viewer_script.h"

#include <algorithm>
#include <array>

#include "core/text.h"

namespace vida {
namespace {

constexpr std::string_view kScriptBlanks = " \t\r\n";
constexpr std::string_view kBlockOpening = "[[";
constexpr std::string_view kBlockClosing = "]]";

/// The place of the first quote that ends a word and is not escaped.
std::optional<std::size_t> closingQuoteIn(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"' && (i + 1 == text.size() || isSpace(text[i + 1]))) return i;
        if (text[i] == '\\') ++i;
    }
    return std::nullopt;
}

bool closesBlock(std::string_view text) {
    while (!text.empty()) {
        if (takeWord(text, kScriptBlanks) == kBlockClosing) return true;
    }
    return false;
}

}  // namespace

bool ScriptWords::takeLine() {
    if (lines_.empty()) return false;
    // A script that is copied from a web page often has these for its spaces.
    constexpr std::string_view kNoBreakSpace = "\u00A0";
    line_.clear();
    for (std::string_view text = lines_.front(); !text.empty();) {
        const bool isBlank = text.starts_with(kNoBreakSpace);
        line_ += isBlank ? ' ' : text.front();
        text.remove_prefix(isBlank ? kNoBreakSpace.size() : 1);
    }
    rest_ = line_;
    lines_ = lines_.subspan(1);
    return true;
}

// Text may go on in the next line, but not in the next block.
ScriptWords::Word ScriptWords::takeQuoted() {
    rest_.remove_prefix(1);
    Word word{.isQuoted = true};
    while (true) {
        if (const auto end = closingQuoteIn(rest_)) {
            word.text += rest_.substr(0, *end);
            rest_.remove_prefix(*end + 1);
            return word;
        }
        word.text += rest_;
        isInBlock_ = !closesBlock(rest_);
        rest_ = {};
        if (!isInBlock_ || !takeLine()) break;
        word.text += ' ';
    }
    if (!fault_) fault_ = "the text " + inQuotes(word.text) + " has no closing quote";
    return word;
}

std::optional<ScriptWords::Word> ScriptWords::next() {
    do {
        while (!rest_.empty()) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(kScriptBlanks), rest_.size()));
            if (isInBlock_ && rest_.starts_with('"')) return takeQuoted();
            const std::string_view word = takeWord(rest_, kScriptBlanks);
            if (word == kBlockOpening) {
                if (isInBlock_ && !fault_) fault_ = "a [[ comes before the last one has its ]]";
                isInBlock_ = true;
                foundScript_ = true;
            } else if (word == kBlockClosing) {
                isInBlock_ = false;
            } else if (isInBlock_ && !word.empty()) {
                return Word{std::string(word)};
            }
        }
    } while (takeLine());
    if (isInBlock_ && !fault_) fault_ = "a [[ has no ]], with a space before it, to close it";
    return std::nullopt;
}

std::optional<std::string_view> commandThatChangesCells(std::span<const std::string> comments) {
    constexpr auto kCommands = std::to_array<std::string_view>({"PASTE", "RANDOMIZE", "KILLGLIDERS"});
    ScriptWords script(comments);
    while (const auto word = script.next()) {
        if (word->isQuoted) continue;
        for (const std::string_view command : kCommands) {
            if (word->text.size() == command.size() && startsWithAnyCase(word->text, command)) return command;
        }
    }
    return std::nullopt;
}

}  // namespace vida

#include "window/credits_text.h"

#include <fmt/format.h>

#include <array>
#include <deque>
#include <map>

#include "core/encoding.h"
#include "core/text.h"

namespace vida {
namespace {

/// The length of the character that `text` starts with, or 0 if that is not UTF-8.
std::size_t lengthOfCharacter(std::string_view text) {
    std::string_view rest = text;
    return takeCharacter(rest) ? text.size() - rest.size() : 0;
}

std::string fromLatin1(unsigned char byte) {
    return {static_cast<char>(0xC0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
}

std::vector<std::string> commentsFromLines(std::string_view text, const std::vector<std::string>& originals) {
    // Different bytes may look the same, so those are taken in their order.
    std::map<std::string, std::deque<const std::string*>, std::less<>> byLooks;
    for (const std::string& comment : originals) byLooks[readable(comment)].push_back(&comment);

    std::vector<std::string> comments;
    if (text.empty()) return comments;
    for (const std::string_view line : split(text, '\n')) {
        const auto found = byLooks.find(line);
        if (found == byLooks.end() || found->second.empty()) {
            comments.emplace_back(line);
            continue;
        }
        comments.push_back(*found->second.front());
        found->second.pop_front();
    }
    return comments;
}

}  // namespace

std::string readable(std::string_view text) {
    constexpr unsigned char kDelete = 0x7F;
    constexpr std::size_t kLongestInField = 3;  // bytes, for U+FFFF
    std::string shown;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        const std::size_t length = byte <= kDelete ? 1 : lengthOfCharacter(text);
        const bool isControl = (byte < ' ' && byte != '\t') || byte == kDelete;
        if (isControl || length > kLongestInField) {
            shown += '?';
        } else if (length == 0) {
            shown += fromLatin1(byte);
        } else {
            shown += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown;
}

std::string sizeInWords(const BigRect& bounds) {
    return fmt::format("{} \u00d7 {}", withCommas(bounds.width), withCommas(bounds.height));
}

CreditsText CreditsText::of(const Credits& credits) {
    std::vector<std::string> lines;
    for (const std::string& comment : credits.comments) lines.push_back(readable(comment));
    return {readable(credits.name), readable(credits.author), fmt::format("{}", fmt::join(lines, "\n"))};
}

Credits CreditsText::appliedTo(const Credits& original) const {
    const CreditsText before = of(original);
    Credits credits = original;
    if (name != before.name) credits.name = trim(name);
    if (author != before.author) credits.author = trim(author);
    if (comments != before.comments) credits.comments = commentsFromLines(comments, original.comments);
    return credits;
}

}  // namespace vida

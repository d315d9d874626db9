#include "formats/lines.h"

#include <algorithm>
#include <array>
#include <optional>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr std::size_t kPreviewBytes = 4 << 20;
constexpr std::uint64_t kMostBlanksInARow = 1 << 24;

constexpr auto kLookalikes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\u00A0", " "},
    {"\u2002", " "},
    {"\u2003", " "},
    {"\u2007", " "},
    {"\u2009", " "},
    {"\u202F", " "},
    {"\u3000", " "},
    {"\u200B", ""},
    {"\u200E", ""},
    {"\u2060", ""},
    {"\uFEFF", ""},
    {"\u00AD", ""},
    {"\u2212", "-"},
});

void replaceLookalikes(std::string& text) {
    unsigned allBits = 0;
    for (const char letter : text) allBits |= static_cast<unsigned char>(letter);
    if (allBits < 0x80) return;
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
        const auto* match =
            std::ranges::find_if(kLookalikes, [&](const auto& pair) { return rest.starts_with(pair.first); });
        const bool found = match != kLookalikes.end();
        const bool latin1Space = rest[0] == '\xA0' && (plain.empty() || (plain.back() & 0x80) == 0);
        plain += found ? match->second : latin1Space ? " " : rest.substr(0, 1);
        rest.remove_prefix(found ? match->first.size() : 1);
    }
    text = std::move(plain);
}

void trimEnd(std::string& text) {
    constexpr char kDosEndOfFile = 0x1A;
    while (!text.empty() && (isSpace(text.back()) || text.back() == kDosEndOfFile)) text.pop_back();
}

void refuseBinary(Input& input) {
    const std::string_view start = input.peek(4096).substr(0, 4096);
    const auto refuse = [&](std::string_view what) {
        throw InputError("{}: this is {}, not a pattern", input.name(), what);
    };
    if (start.starts_with("\x89PNG")) refuse("a PNG image");
    if (start.starts_with("GIF8") || start.starts_with("\xFF\xD8\xFF")) refuse("an image");
    if (start.starts_with("PK\3\4")) refuse("a zip archive");
    if (start.find('\0') != std::string_view::npos) refuse("binary data");
}

std::size_t quoteDepthOf(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text.substr(0, text.find_first_not_of("> ")), '>'));
}

bool isComment(std::string_view text) {
    return text.starts_with('#') || text.starts_with('!');
}

/// Where the code starts, if a Markdown fence, a [code] tag or a backtick opens a block on this line.
std::optional<std::size_t> findOpening(std::string_view text) {
    if (isComment(text)) return std::nullopt;
    if (const std::size_t fence = std::min(text.find("```"), text.find("~~~"));
        fence != std::string_view::npos) {
        const std::size_t code = std::min(text.find_first_not_of("`~", fence), text.size());
        const bool namesLanguage = text.find_first_of("=$!#.*[", code) == std::string_view::npos;
        return namesLanguage ? text.size() : code;
    }
    if (text.starts_with('`')) return 1;
    if (!contains(text, "[")) return std::nullopt;
    const std::size_t close = text.find(']', toLower(text).find("[code"));
    return close != std::string_view::npos ? std::optional(close + 1) : std::nullopt;
}

std::size_t findClosing(std::string_view text) {
    const std::size_t fence = isComment(text) ? text.find("```") : std::min(text.find('`'), text.find("~~~"));
    return contains(text, "[/") ? std::min(fence, toLower(text).find("[/code]")) : fence;
}

}  // namespace

Lines::Lines(Input input, std::size_t longest) : input_(std::move(input)), longest_(longest) {
    refuseBinary(input_);
    Line line;
    for (std::size_t bytes = 0; bytes < kPreviewBytes && read(line);) {
        bytes += line.text.size() + sizeof(Line);
        ahead_.push_back(std::move(line));
    }
    findWrapping();
}

void Lines::findWrapping() {
    std::optional<std::size_t> leastDepth;
    for (const Line& line : ahead_) {
        if (!line.text.empty()) leastDepth = std::min(leastDepth.value_or(SIZE_MAX), quoteDepthOf(line.text));
    }
    quoteDepth_ = leastDepth.value_or(0);
    for (Line& line : ahead_) unwrap(line);
    const std::size_t depth = std::exchange(quoteDepth_, 0);

    // A block that opens after the "!" of an RLE body is part of its closing comment.
    for (auto line = ahead_.begin(); line != ahead_.end(); ++line) {
        if (const auto code = findOpening(line->text)) {
            line->text.erase(0, *code);
            ahead_.erase(ahead_.begin(), line->text.empty() ? line + 1 : line);
            inBlock_ = true;
            break;
        }
        if (!isComment(line->text) && contains(line->text, "$") && contains(line->text, "!")) break;
    }
    std::deque<Line> kept;
    for (Line& line : ahead_) {
        if (unwrap(line)) kept.push_back(std::move(line));
    }
    ahead_ = std::move(kept);
    quoteDepth_ = depth;
}

/// False for a line past the end of the code block.
bool Lines::unwrap(Line& line) {
    std::size_t start = 0;
    for (std::size_t mark = std::min(quoteDepth_, quoteDepthOf(line.text)); mark > 0; --mark) {
        start = line.text.find('>', start) + 1;
    }
    if (start > 0) line.text.erase(0, line.text[start] == ' ' ? start + 1 : start);
    if (blockEnded_) {
        skippedBlocks_ = skippedBlocks_ || findOpening(line.text).has_value();
        return false;
    }
    if (const std::size_t end = inBlock_ ? findClosing(line.text) : std::string::npos;
        end != std::string::npos) {
        line.text.resize(end);
        trimEnd(line.text);
        blockEnded_ = true;
    }
    return true;
}

bool Lines::read(Line& line) {
    line.text.clear();
    line.number = linesRead_ + 1;
    if (input_.peek().empty()) return false;
    for (std::string_view bytes = input_.peek(); !bytes.empty(); bytes = input_.peek()) {
        const auto* end =
            std::ranges::find_if(bytes, [](char letter) { return letter == '\n' || letter == '\r'; });
        line.text.append(bytes.begin(), end);
        input_.skip(static_cast<std::size_t>(end - bytes.begin()));
        if (line.text.size() > longest_) {
            throw InputError("{}:{}: the line is longer than the limit of {}", input_.name(), line.number,
                             formatBytes(static_cast<double>(longest_)));
        }
        if (end != bytes.end()) break;
    }
    for (const std::string_view ending : {"\r\r\n", "\r\n", "\n", "\r"}) {
        if (!input_.peek(3).starts_with(ending)) continue;
        input_.skip(ending.size());
        break;
    }
    replaceLookalikes(line.text);
    trimEnd(line.text);
    blanksInARow_ = line.text.empty() ? blanksInARow_ + 1 : 0;
    if (blanksInARow_ > kMostBlanksInARow) {
        throw InputError("{}:{}: more than {} empty lines in a row", input_.name(), line.number,
                         kMostBlanksInARow);
    }
    ++linesRead_;
    return true;
}

bool Lines::next() {
    if (!ahead_.empty()) {
        current_ = std::move(ahead_.front());
        ahead_.pop_front();
        return true;
    }
    const std::uint64_t last = current_.number;
    while (read(current_)) {
        if (unwrap(current_)) return true;
    }
    current_.number = last;  // where errors about the end of the text point
    return false;
}

}  // namespace vida

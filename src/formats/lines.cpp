#include "formats/lines.h"

#include <algorithm>
#include <optional>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "formats/lookalikes.h"

namespace vida {
namespace {

constexpr std::uint64_t kLongestPatternLine = 256 << 20;
constexpr std::uint64_t kMostBlanksInARow = 1 << 24;
constexpr std::size_t kSampleBytes = 1 << 20;

void trimEnd(std::string& text) {
    while (!text.empty() && (isSpace(text.back()) || text.back() == Lines::kDosEndOfFile)) text.pop_back();
}

bool isAscii(std::string_view text) {
    unsigned allBits = 0;
    for (const char letter : text) allBits |= static_cast<unsigned char>(letter);
    return allBits < 0x80;
}

/// Where the letter at `offset` of the cleaned text stands in `written`.
std::size_t offsetInWritten(std::string_view written, std::size_t offset) {
    std::string_view rest = written;
    while (offset > 0 && !rest.empty()) {
        const Lookalike first = firstLookalike(rest);
        offset -= first.plain.size();
        rest.remove_prefix(first.written.size());
    }
    return written.size() - rest.size();
}

/// GIF, TIFF, WebP, or the container of HEIC, AVIF and MP4.
bool isOtherImage(std::string_view start) {
    using namespace std::string_view_literals;
    const auto hasAt = [&](std::size_t offset, std::string_view mark) {
        return start.substr(std::min(offset, start.size())).starts_with(mark);
    };
    return hasAt(0, "GIF8") || hasAt(0, "II*\0"sv) || hasAt(0, "MM\0*"sv) ||
           (hasAt(0, "RIFF") && hasAt(8, "WEBP")) || (hasAt(0, "\0"sv) && hasAt(4, "ftyp"));
}

void refuseBinary(Input& input) {
    const std::string_view start = input.peek(4096).substr(0, 4096);
    const auto refuse = [&](std::string_view what) {
        throw InputError("{}: this is {}, not a pattern", input.name(), what);
    };
    if (isOtherImage(start))
        throw InputError("{}: this kind of image or video is not read; save it as PNG or JPEG", input.name());
    const bool isPickle = start.size() > 1 && start[0] == '\x80' && contains(start, "numpy");
    if (isPickle)
        throw InputError("{}: this is a pickled array, which is not read; use numpy.save", input.name());
    const bool isZip = start.starts_with("PK\3\4");
    if (isZip && contains(start, ".npy"))
        throw InputError("{}: this is a .npz archive of arrays; unzip it, or save one with numpy.save",
                         input.name());
    if (isZip) refuse("a zip archive (or a workbook, which must be saved as CSV)");
    if (start.find('\0') != std::string_view::npos) refuse("binary data (or UTF-16 with no byte order mark)");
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
    text = text.substr(0, kSampleBytes);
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

std::string_view Lines::Line::writtenFrom(std::string_view part) const {
    const auto offset = static_cast<std::size_t>(part.data() - text.data());
    if (written.empty()) return std::string_view(text).substr(offset);
    return std::string_view(written).substr(offsetInWritten(written, offset));
}

std::string_view Lines::Line::sample() const {
    return trim(text).substr(0, kSampleBytes);
}

void Lines::Line::dropFront(std::size_t count) {
    written.erase(0, offsetInWritten(written, count));
    text.erase(0, count);
}

void Lines::Line::cutAt(std::size_t size) {
    written.resize(offsetInWritten(written, size));
    text.resize(size);
    trimEnd(written);
    trimEnd(text);
}

Lines::Lines(Input input, std::size_t longest) : input_(std::move(input)), longest_(longest) {
    refuseBinary(input_);
    lookAhead();
    if (!input_.peek().empty()) firstUnseenLine_ = linesRead_ + 1;
    findWrapping();
}

Lines::Lines(Input input, const Limits& limits)
    : Lines(std::move(input), std::min(kLongestPatternLine, limits.memory / 4)) {}

void Lines::lookAhead() {
    std::size_t bytes = 0;
    for (const Line& line : ahead_) bytes += line.text.size();
    for (Line line; bytes < kPreviewBytes && ahead_.size() < kPreviewLines && read(line); line = {}) {
        if (!unwrap(line)) continue;
        bytes += std::max(line.text.size(), line.written.size());
        ahead_.push_back(std::move(line));
    }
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
        if (line->text.starts_with("@RULE ")) break;  // its icons may hold any mark
        if (const auto code = findOpening(line->text)) {
            line->dropFront(*code);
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
    if (start > 0) line.dropFront(line.text[start] == ' ' ? start + 1 : start);
    if (blockEnded_) {
        skippedBlocks_ = skippedBlocks_ || findOpening(line.text).has_value();
        return false;
    }
    if (const std::size_t end = inBlock_ ? findClosing(line.text) : std::string::npos;
        end != std::string::npos) {
        line.cutAt(end);
        blockEnded_ = true;
    }
    return true;
}

void Lines::replaceLookalikes(Line& line) const {
    constexpr unsigned kCharactersPerPoll = 1 << 20;
    if (isAscii(line.text)) return;
    std::string plain;
    unsigned characters = 0;
    for (std::string_view rest = line.text; !rest.empty();) {
        if (++characters % kCharactersPerPoll == 0) input_.poll();
        const Lookalike first = firstLookalike(rest);
        plain += first.plain;
        rest.remove_prefix(first.written.size());
    }
    if (plain.size() == line.text.size()) return;
    trimEnd(plain);
    line.written = std::move(line.text);
    line.text = std::move(plain);
}

bool Lines::read(Line& line) {
    line.text.clear();
    line.written.clear();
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
    trimEnd(line.text);
    replaceLookalikes(line);
    blanksInARow_ = line.text.empty() ? blanksInARow_ + 1 : 0;
    if (blanksInARow_ > kMostBlanksInARow) {
        throw InputError("{}:{}: the empty lines in a row pass the limit of {}", input_.name(), line.number,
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

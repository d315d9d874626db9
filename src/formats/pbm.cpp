#include "formats/pbm.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "core/numbers.h"
#include "core/text.h"
#include "formats/comments.h"
#include "formats/life.h"

namespace vida {
namespace {

/// PBM has the leftmost pixel in a byte's highest bit, and we have it in the lowest.
constexpr std::uint64_t reverseEachByte(std::uint64_t bits) {
    bits = (bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    return (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
}

void skipSpaces(Input& input) {
    while (!input.peek().empty() && isSpace(input.peek()[0])) input.skip(1);
}

/// Reads the numbers of a header, and the comments among them.
class PbmHeaderReader {
public:
    PbmHeaderReader(Input& input, DocumentBuilder& builder) : input_(input), builder_(builder) {}

    void skipSpacesAndComments() {
        for (skipSpaces(input_); input_.peek().starts_with('#'); skipSpaces(input_)) {
            input_.skip(1);
            const std::string text = takeWhile([](char letter) { return letter != '\n' && letter != '\r'; });
            if (!readSetting(text)) readComment(text, Labels::Credits, builder_);
        }
    }

    std::int64_t readSide() {
        skipSpacesAndComments();
        const auto side = parseInteger(takeWhile(isDigit));
        if (!side || *side > Topology::kMaxSide)
            builder_.fail("the PBM header needs a width and a height up to 2e9");
        return *side;
    }

private:
    template <typename Predicate>
    std::string takeWhile(Predicate belongs) {
        std::string text;
        for (std::string_view bytes = input_.peek(); !bytes.empty(); bytes = input_.peek()) {
            const auto* end = std::ranges::find_if_not(bytes, belongs);
            text.append(bytes.begin(), end);
            input_.skip(static_cast<std::size_t>(end - bytes.begin()));
            if (end != bytes.end()) break;
            builder_.checkText(text.size());
        }
        return text;
    }

    /// Only the first line of each kind is a setting. We write all three ahead of the user's comments, so
    /// those can say anything.
    bool readSetting(std::string_view text) {
        if (takeWord(text) != "vida") return false;
        const std::string key(takeWord(text));
        const std::string_view value = trim(text);
        if (keysRead_.contains(key)) return false;
        const std::string_view rule = value.substr(0, value.find(':'));
        if (key == "rule" && (words(rule).size() == 1 || looksLikeRule(rule))) {
            builder_.setRule(value);
        } else if (key == "generation" && !value.empty() && isDigit(value[0])) {
            builder_.setGeneration(value);
        } else if (key == "position" && !value.empty() && !isLetter(value[0])) {
            readPosition(value, builder_);
        } else {
            if (key == "rule") builder_.suspectRule(value);
            return false;
        }
        keysRead_.insert(key);
        return true;
    }

    Input& input_;
    DocumentBuilder& builder_;
    std::set<std::string> keysRead_;
};

void readPackedRow(Input& input, std::int64_t width, std::int64_t y, DocumentBuilder& builder) {
    for (std::int64_t x = 0; x < width; x += 64) {
        const auto size =
            static_cast<std::size_t>(std::min<std::int64_t>(8, ceilDiv<std::int64_t>(width - x, 8)));
        const std::string_view bytes = input.peek(size);
        if (bytes.size() < size) builder.fail("the PBM picture is cut short in row {}", y + 1);
        std::uint64_t bits = 0;
        std::memcpy(&bits, bytes.data(), size);
        input.skip(size);
        builder.addWord({x, y}, reverseEachByte(bits) & bitRange(0, width - x));
    }
}

void readDigitRow(Input& input, std::int64_t width, std::int64_t y, DocumentBuilder& builder) {
    for (std::int64_t x = 0; x < width; ++x) {
        skipSpaces(input);
        const std::string_view text = input.peek(4);
        if (text.empty()) builder.fail("the PBM picture is cut short in row {}", y + 1);
        if (text[0] != '0' && text[0] != '1') builder.failOnCharacter(text);
        if (text[0] == '1') builder.addRun({x, y}, 1);
        input.skip(1);
    }
}

}  // namespace

bool isPbm(std::string_view start) {
    return (start.starts_with("P1") || start.starts_with("P4")) && start.size() > 2 &&
           (isSpace(start[2]) || start[2] == '#') &&
           // A title such as "P4 oscillators" goes on with a word.
           consistsOf(trim(start.substr(2, 20)).substr(0, 1), "#0123456789");
}

Rect readPbmHeader(Input& input, DocumentBuilder& builder) {
    const bool packed = input.peek(2)[1] == '4';
    input.skip(2);
    PbmHeaderReader header(input, builder);
    const std::int64_t width = header.readSide();
    const std::int64_t height = header.readSide();
    if (!packed) header.skipSpacesAndComments();
    if (packed && !input.peek().empty()) input.skip(1);
    builder.placePicture(width, height);
    return Rect::at(builder.origin(), width, height);
}

void readPbm(Input& input, DocumentBuilder& builder) {
    const bool packed = input.peek(2)[1] == '4';
    const Rect region = readPbmHeader(input, builder);
    const auto width = static_cast<std::int64_t>(region.width());
    const auto height = static_cast<std::int64_t>(region.height());
    builder.allowPieces();
    for (std::int64_t y = 0; y < height && width > 0; ++y)
        (packed ? readPackedRow : readDigitRow)(input, width, y, builder);
    skipSpaces(input);
    if (!input.peek().empty())
        builder.fail("there is more data than the PBM header's {} by {} pixels", width, height);
}

Pattern pbmCells(std::string_view pixels, const Rect& region) {
    const auto rowBytes = static_cast<std::size_t>(ceilDiv<Coord>(region.width(), 8));
    const auto height = static_cast<std::size_t>(region.height());
    Pattern pattern;
    for (std::size_t top = 0; top < height; top += 64) {
        for (std::size_t left = 0; left < rowBytes; left += 8) {
            Block block{};
            for (std::size_t y = 0; y < std::min<std::size_t>(64, height - top); ++y) {
                std::memcpy(&block[y], &pixels[(top + y) * rowBytes + left],
                            std::min<std::size_t>(8, rowBytes - left));
                block[y] = reverseEachByte(block[y]) & bitRange(0, region.width() - Coord{8} * left);
            }
            pattern.addBlock(region.corner() + Point{Coord{8} * left, top}, block);
        }
    }
    return pattern;
}

std::string pbmHeader(const Description& description, const Rect& region) {
    std::string header =
        fmt::format("P4\n# vida rule {}\n# vida position {} {}\n# vida generation {}\n",
                    description.ruleAndGrid.name(), region.left, region.top, description.generation);
    for (const std::string& comment : labelledComments(description.credits, Labels::Credits)) {
        header += fmt::format("#{}{}\n", comment.empty() ? "" : " ", comment);
    }
    return header + fmt::format("{} {}\n", region.width(), region.height());
}

std::string pbmRows(const Pattern& pattern, const Rect& region) {
    const auto rowBytes = static_cast<std::size_t>(ceilDiv<Coord>(region.width(), 8));
    const auto height = static_cast<std::size_t>(region.height());
    std::string pixels(rowBytes * height, '\0');
    const Pattern local = pattern.moved(-region.corner());
    for (const auto& [key, block] : local.blocks()) {
        const auto top = static_cast<std::size_t>(key.row) * 64;
        const auto left = static_cast<std::size_t>(key.column) * 8;
        for (std::size_t y = top; y < std::min(top + 64, height); ++y) {
            const std::uint64_t bits = reverseEachByte(block[y - top]);
            std::memcpy(&pixels[y * rowBytes + left], &bits, std::min<std::size_t>(8, rowBytes - left));
        }
    }
    return pixels;
}

void writePbm(Output& output, const Description& description, const CellSource& cells) {
    Rect region = drawnRegion(description.ruleAndGrid.topology, cells);
    if (region.empty()) region = {0, 0, 1, 1};
    checkDrawable(region);
    output.write(pbmHeader(description, region));
    forEachBand(region, [&](const Rect& band) { output.write(pbmRows(cells.read(band), band)); });
}

}  // namespace vida

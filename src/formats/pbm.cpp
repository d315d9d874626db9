#include "formats/pbm.h"

#include <cstring>

#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr std::size_t kLongestHeaderLine = 16 << 20;

/// PBM has the leftmost pixel in a byte's highest bit, and we have it in the lowest.
constexpr std::uint64_t reverseEachByte(std::uint64_t bits) {
    bits = (bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    return (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
}

template <typename Predicate>
std::string takeWhile(Input& input, Predicate belongs) {
    std::string text;
    for (; text.size() < kLongestHeaderLine && !input.peek().empty() && belongs(input.peek()[0]);
         input.skip(1)) {
        text += input.peek()[0];
    }
    return text;
}

void readComment(std::string_view text, DocumentBuilder& builder) {
    const auto fields = words(text);
    const std::string_view key = fields.size() >= 3 && fields[0] == "vida" ? fields[1] : "";
    if (key == "rule") return builder.setRule(fields[2]);
    if (key == "generation") return builder.setGeneration(fields[2]);
    if (key != "position") return builder.addLabelledComment(text);
    const auto x = parseInteger(fields[2]);
    const auto y = parseInteger(fields.back());
    if (fields.size() != 4 || !x || !y)
        builder.fail("the position {} is not two whole numbers", inQuotes(text));
    builder.setOrigin({*x, *y});
    builder.markPositioned();
}

void skipSpacesAndComments(Input& input, DocumentBuilder& builder) {
    for (takeWhile(input, isSpace); input.peek().starts_with('#'); takeWhile(input, isSpace)) {
        readComment(takeWhile(input, [](char letter) { return letter != '\n' && letter != '\r'; }).substr(1),
                    builder);
    }
}

std::int64_t readSide(Input& input, DocumentBuilder& builder) {
    skipSpacesAndComments(input, builder);
    const auto side = parseInteger(takeWhile(input, isDigit));
    if (!side || *side > Topology::kMaxSide)
        builder.fail("the PBM header needs a width and a height up to 2e9");
    return *side;
}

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
        takeWhile(input, isSpace);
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
    const std::int64_t width = readSide(input, builder);
    const std::int64_t height = readSide(input, builder);
    if (!packed) skipSpacesAndComments(input, builder);
    if (packed && !input.peek().empty()) input.skip(1);
    if (!builder.isPositioned() && builder.topology().isBounded()) {
        builder.setOrigin(Rect::centred(width, height).corner());
    }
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
    takeWhile(input, isSpace);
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
    for (const std::string& comment : description.credits.labelled()) {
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
    const Topology& topology = description.ruleAndGrid.topology;
    Rect region = topology.isBounded() ? topology.extent() : cells.bounds();
    if (region.empty()) region = {0, 0, 1, 1};
    checkDrawable(region);
    output.write(pbmHeader(description, region));
    forEachBand(region, [&](const Rect& band) { output.write(pbmRows(cells.read(band), band)); });
}

}  // namespace vida

// Tells the formats apart.
#include "formats/read.h"

#include <algorithm>

#include "core/text.h"
#include "formats/apgcode.h"
#include "formats/image/image.h"
#include "formats/life.h"
#include "formats/macrocell.h"
#include "formats/mcell.h"
#include "formats/npy.h"
#include "formats/pbm.h"
#include "formats/plaintext.h"
#include "formats/rle.h"
#include "formats/third_dimension.h"

namespace vida {
namespace {

using Reader = void (*)(Lines&, DocumentBuilder&);
using BinaryReader = void (*)(Input&, DocumentBuilder&);

bool isWebPage(std::string_view firstLine) {
    return std::ranges::any_of(std::array{"<!doctype", "<html", "<head", "<body", "<?xml", "<!--"},
                               [&](const char* tag) { return startsWithAnyCase(firstLine, tag); });
}

BinaryReader binaryReaderFor(std::string_view start) {
    if (isPbm(start)) return readPbm;
    if (isImage(start)) return readImage;
    if (isNpy(start)) return readNpy;
    return nullptr;
}

/// The reader for a line that announces its format.
Reader readerNamedBy(std::string_view line) {
    if (startsWithAnyCase(line, "[M2]")) return readMacrocell;
    if (startsWithAnyCase(line, "#MCell")) return readMCell;
    if (isLifeHeader(line)) return readLife;
    return nullptr;
}

/// The reader for text that does not announce itself. `data` is its first line that is not a comment.
Reader readerGuessedFrom(const Lines& lines, std::string_view data) {
    if (isApgcode(data)) return readApgcode;
    if (isHeaderlessLife(lines)) return readLife;
    if (data.empty() && std::ranges::any_of(lines.preview(), [](const Lines::Line& line) {
            return startsWithAnyCase(line.text, "#C") || startsWithAnyCase(line.text, "#N");
        })) {
        return readRle;
    }
    return isHeaderlessRle(lines) ? readRle : readPlaintext;
}

void readText(Lines& lines, DocumentBuilder& builder) {
    std::string_view firstLine;
    std::string_view firstData;
    for (const Lines::Line& line : lines.preview()) {
        const std::string_view text = line.sample();
        if (firstLine.empty()) firstLine = text;
        if (isWebPage(firstLine)) builder.fail("this is a web page (HTML), not a pattern; save the raw file");
        const Reader named = readerNamedBy(text);
        if (named != nullptr || isRleHeader(text)) {
            if (named == nullptr && isHeaderlessRle(lines, line.number)) break;
            if (named == nullptr) expectRuleFiles(lines, builder);
            // What stands above is a title, or RLE's own comments.
            for (const std::uint64_t start = line.number; lines.preview().front().number < start;) {
                lines.next();
                readRleComment(lines.current(), trim(lines.current().text), builder);
            }
            return named != nullptr ? named(lines, builder) : readRle(lines, builder);
        }
        if (firstData.empty() && !text.starts_with('#')) firstData = text;
    }
    if (firstLine.empty() && lines.firstUnseenLine()) builder.failOnLongPreamble();
    if (firstLine.empty()) builder.fail("the file is empty");
    readerGuessedFrom(lines, firstData)(lines, builder);
}

}  // namespace

Document readDocument(Input input, const ReadOptions& options) {
    input.watch(options.limits);
    input = decoded(std::move(input));
    if (holdsVolume(input)) throw VolumeFound(std::move(input));
    DocumentBuilder builder(input.name(), options, input.folder());
    if (const BinaryReader read = binaryReaderFor(input.peek(32))) {
        read(input, builder);
        return builder.finish();
    }
    Lines lines(std::move(input), options.limits);
    builder.follow(&lines);
    readText(lines, builder);
    if (lines.skippedBlocks()) builder.notice("only the first code block was read");
    return builder.finish();
}

}  // namespace vida

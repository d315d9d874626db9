#include "formats/image/image.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/image/dither.h"
#include "formats/image/exif.h"
#include "formats/image/jpeg.h"
#include "formats/image/png.h"
#include "formats/write.h"

namespace vida {
namespace {

std::string readWhole(Input& input, const DocumentBuilder& builder) {
    constexpr double kCopiesWhileGrowing = 2;
    std::string file;
    for (std::string_view bytes = input.peek(); !bytes.empty(); bytes = input.peek()) {
        builder.checkMemory(kCopiesWhileGrowing * static_cast<double>(file.size() + bytes.size()));
        file += bytes;
        input.skip(bytes.size());
    }
    return file;
}

Orientation orientationOf(const DecodedImage& image, DocumentBuilder& builder) {
    const std::optional<Orientation> orientation = readOrientation(image.exif);
    if (!orientation) builder.notice("its EXIF data is damaged, so it may lie on its side or be mirrored");
    return orientation.value_or(Orientation{});
}

/// Row `y` of the picture when it stands upright.
void readInk(const Pixels& pixels, Orientation orientation, int y, std::vector<Ink>& row) {
    const Extent size = orientation.upright(pixels.size);
    const int line = orientation.upsideDown ? size.height - 1 - y : y;
    for (int x = 0; x < size.width; ++x) {
        const int place = orientation.mirrored ? size.width - 1 - x : x;
        row[x] = inkOf(orientation.transposed ? pixels.at(line, place) : pixels.at(place, line));
    }
}

void addDithered(const Pixels& pixels, Orientation orientation, DocumentBuilder& builder) {
    constexpr Ink kNearlyBlack = kFullInk / 50 * 49;
    constexpr Coord kCellsInWord = 64;
    const Extent size = orientation.upright(pixels.size);
    builder.placePicture(size.width, size.height);
    Ditherer ditherer(size.width);
    std::vector<Ink> row(size.width);
    std::size_t nearlyBlack = 0;
    bool hasCells = false;
    for (int y = 0; y < size.height; ++y) {
        readInk(pixels, orientation, y, row);
        nearlyBlack += std::ranges::count_if(row, [](Ink ink) { return ink >= kNearlyBlack; });
        Point start{0, y};
        for (const std::uint64_t word : ditherer.cellsOf(row)) {
            builder.addWord(start, word);
            start.x += kCellsInWord;
            hasCells = hasCells || word != 0;
        }
    }
    if (!hasCells)
        builder.notice("dark is live, and the picture is all light or transparent, so it has no cells");
    if (nearlyBlack > size.area() / 2)
        builder.notice("dark is live, and most of the picture is dark; invert it if that is its background");
}

}  // namespace

bool isImage(std::string_view start) {
    return isPng(start) || isJpeg(start);
}

void readImage(Input& input, DocumentBuilder& builder) {
    // More likely a download that went wrong than a picture that is meant as cells.
    if (hasPatternExtension(input.name()))
        builder.fail(
            "this is an image, though it is named as a pattern; to read its pixels as cells, end its name in .png or .jpg");
    const std::string file = readWhole(input, builder);
    const DecodedImage image = isPng(file) ? decodePng(file, builder) : decodeJpeg(file, builder);
    addDithered(image.pixels, orientationOf(image, builder), builder);
}

}  // namespace vida

// The checks that stb_image leaves out of a PNG file.
#include "formats/image/png.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/text.h"
#include "formats/image/bytes.h"
#include "formats/image/decoder.h"

namespace vida {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

/// A chunk has three such fields: its length and its type before its data, and a CRC after.
constexpr std::size_t kChunkField = 4;

constexpr std::size_t kPaletteColours = 256;
constexpr std::size_t kBytesPerColour = 3;

struct PngChunk {
    std::string_view whole;
    std::string_view type;
    std::string_view data;

    /// Whether a reader may not skip it.
    [[nodiscard]] bool isCritical() const { return !isLowerCase(type[0]); }
};

PngChunk takeChunk(std::string_view& rest, const DocumentBuilder& builder) {
    constexpr std::size_t kBytesPerPoll = 1 << 20;
    const std::size_t length = bigEndian(rest.substr(0, kChunkField));
    const std::string_view whole = rest.substr(0, length + 3 * kChunkField);
    if (whole.size() < length + 3 * kChunkField) builder.fail("the PNG picture is cut short");
    rest.remove_prefix(whole.size());

    const std::string_view covered = whole.substr(kChunkField, kChunkField + length);
    uLong crc = 0;
    for (std::size_t start = 0; start < covered.size(); start += kBytesPerPoll) {
        builder.limits().poll();
        const std::string_view bytes = covered.substr(start, kBytesPerPoll);
        crc = crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    }
    const std::string_view type = covered.substr(0, kChunkField);
    if (crc != bigEndian(whole.substr(whole.size() - kChunkField)) || !std::ranges::all_of(type, isLetter))
        builder.fail("the PNG picture is damaged: a chunk does not match its checksum");
    return {whole, type, covered.substr(kChunkField)};
}

class PngHeader {
public:
    PngHeader(const PngChunk& chunk, const DocumentBuilder& builder) {
        constexpr std::size_t kLength = 13;
        constexpr std::size_t kDepthAt = 8;
        constexpr std::size_t kColourTypeAt = 9;
        constexpr std::size_t kInterlaceAt = 12;
        constexpr std::array kChannelsOfType{1, 0, 3, 1, 2, 0, 4};
        constexpr int kPaletteType = 3;
        if (chunk.type == "CgBI") builder.fail("this is Apple's own kind of PNG; save it as a standard one");
        if (chunk.type != "IHDR" || chunk.data.size() != kLength)
            builder.fail("the PNG picture is damaged: it has no header");
        width_ = bigEndian(chunk.data.substr(0, kChunkField));
        height_ = bigEndian(chunk.data.substr(kChunkField, kChunkField));
        depth_ = byteAt(chunk.data, kDepthAt);
        const std::size_t type = byteAt(chunk.data, kColourTypeAt);
        channels_ = type < kChannelsOfType.size() ? kChannelsOfType[type] : 0;
        hasPalette_ = type == kPaletteType;
        isInterlaced_ = byteAt(chunk.data, kInterlaceAt) != 0;
        const bool isWholeBytes = depth_ == 8 || depth_ == 16;
        const bool isPacked = channels_ == 1 && (depth_ == 1 || depth_ == 2 || depth_ == 4);
        if (width_ == 0 || height_ == 0 || channels_ == 0 || !(isWholeBytes || isPacked))
            builder.fail("the PNG picture is damaged: its header makes no sense");
    }

    [[nodiscard]] bool hasPalette() const { return hasPalette_; }

    /// Of the pixel data, unpacked.
    [[nodiscard]] double dataBytes() const {
        struct Pass {
            Coord left, top, stepX, stepY;
        };
        constexpr auto kAdam7 = std::to_array<Pass>({{0, 0, 8, 8},
                                                     {4, 0, 8, 8},
                                                     {0, 4, 4, 8},
                                                     {2, 0, 4, 4},
                                                     {0, 2, 2, 4},
                                                     {1, 0, 2, 2},
                                                     {0, 1, 1, 2}});
        if (!isInterlaced_) return bytesOfRows(width_, height_);
        double bytes = 0;
        for (const auto& [left, top, stepX, stepY] : kAdam7)
            bytes += bytesOfRows(ceilDiv(width_ - left, stepX), ceilDiv(height_ - top, stepY));
        return bytes;
    }

    /// The decoder holds the packed data beside the file, the unpacked data, whose room it doubles if it
    /// guessed too little, and the pixels. It may hold those in a second form, of up to half the size.
    [[nodiscard]] ImageCost cost(std::size_t fileBytes, bool hasTransparency) const {
        const int channels =
            (hasPalette_ ? static_cast<int>(kBytesPerColour) : channels_) + (hasTransparency ? 1 : 0);
        const double bytesPerPixel = channels * ceilDiv(depth_, 8);
        const double pixelBytes = bytesPerPixel * width_ * height_;
        const bool isCopied = hasPalette_ || isInterlaced_ || depth_ > 8;
        const double unpacked = isInterlaced_ ? 2 * dataBytes() : dataBytes();
        const double packed = 2 * static_cast<double>(fileBytes);
        const double copy = isCopied ? pixelBytes / 2 : 0;
        return {width_, height_, bytesPerPixel, packed + unpacked + pixelBytes + copy};
    }

private:
    /// Each starts with a byte that names its filter.
    [[nodiscard]] double bytesOfRows(Coord width, Coord height) const {
        if (width <= 0 || height <= 0) return 0;
        return static_cast<double>(height * (1 + ceilDiv<Coord>(width * channels_ * depth_, 8)));
    }

    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
    int depth_ = 0;
    int channels_ = 0;
    bool hasPalette_ = false;
    bool isInterlaced_ = false;
};

/// Unpacks the pixel data and keeps none of it, to see that it is sound and as long as the header says.
class PixelDataCheck {
public:
    PixelDataCheck(double expectedBytes, const DocumentBuilder& builder)
        : expectedBytes_(expectedBytes), builder_(builder) {
        if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
    }
    PixelDataCheck(const PixelDataCheck&) = delete;
    PixelDataCheck& operator=(const PixelDataCheck&) = delete;
    ~PixelDataCheck() { inflateEnd(&stream_); }

    void add(std::string_view packed) {
        stream_.next_in = reinterpret_cast<const Bytef*>(packed.data());
        stream_.avail_in = static_cast<uInt>(packed.size());
        while (!hasEnded_ && stream_.avail_in > 0) {
            builder_.limits().poll();
            stream_.next_out = scratch_.data();
            stream_.avail_out = static_cast<uInt>(scratch_.size());
            const int status = inflate(&stream_, Z_NO_FLUSH);
            hasEnded_ = status == Z_STREAM_END;
            if (status != Z_OK && !hasEnded_)
                builder_.fail("the PNG picture is damaged: its pixels cannot be unpacked");
            if (static_cast<double>(stream_.total_out) > expectedBytes_)
                builder_.fail("the PNG picture is damaged: it has more pixels than its header says");
        }
    }

    void finish() const {
        if (!hasEnded_ || static_cast<double>(stream_.total_out) < expectedBytes_)
            builder_.fail("the PNG picture is damaged: it has fewer pixels than its header says");
    }

private:
    static constexpr std::size_t kScratchBytes = 1 << 16;

    double expectedBytes_;
    const DocumentBuilder& builder_;
    z_stream stream_{};
    std::vector<Bytef> scratch_ = std::vector<Bytef>(kScratchBytes);
    bool hasEnded_ = false;
};

/// The chunks that matter.
struct PngChunks {
    std::optional<PngChunk> palette;
    std::optional<PngChunk> transparency;
    std::string_view pixels;  ///< all the IDAT chunks, which lie together
    std::string_view exif;
    std::string_view end;
    bool hasMorePictures = false;
};

/// Of what follows the header.
PngChunks findChunks(std::string_view rest, const DocumentBuilder& builder) {
    PngChunks chunks;
    while (chunks.end.empty()) {
        const PngChunk chunk = takeChunk(rest, builder);
        const bool isBeforePixels = chunks.pixels.empty();
        if (chunk.type == "IDAT" && isBeforePixels) {
            chunks.pixels = chunk.whole;
        } else if (chunk.type == "IDAT" && chunks.pixels.end() == chunk.whole.begin()) {
            chunks.pixels = {chunks.pixels.begin(), chunk.whole.end()};
        } else if (chunk.type == "PLTE" && isBeforePixels && !chunks.palette) {
            chunks.palette = chunk;
        } else if (chunk.type == "tRNS") {
            chunks.transparency = chunk;
        } else if (chunk.type == "eXIf") {
            chunks.exif = chunk.data;
        } else if (chunk.type == "acTL") {
            chunks.hasMorePictures = true;
        } else if (chunk.type == "IEND") {
            chunks.end = chunk.whole;
        } else if (chunk.isCritical()) {
            builder.fail("the PNG picture is damaged: its {} chunk is unknown or out of place", chunk.type);
        }
    }
    chunks.hasMorePictures = chunks.hasMorePictures || isPng(rest);
    return chunks;
}

/// stb_image makes up a colour for an index past the palette's end. So it is given all 256, and those that
/// the file lacks are a marker that differs from the rest.
class FullPalette {
public:
    FullPalette(const std::optional<PngChunk>& chunk, const DocumentBuilder& builder) {
        constexpr std::string_view kStart{"\0\0\3\0PLTE", 2 * kChunkField};
        constexpr std::size_t kLength = kPaletteColours * kBytesPerColour;
        const std::string_view colours = chunk ? chunk->data : "";
        if (colours.empty() || colours.size() > kLength || colours.size() % kBytesPerColour != 0)
            builder.fail("the PNG picture is damaged: it has no sound palette");
        std::set<int> reds;
        for (std::size_t start = 0; start < colours.size(); start += kBytesPerColour)
            reds.insert(byteAt(colours, start));
        int red = 0;
        while (reds.contains(red)) ++red;
        if (colours.size() < kLength) markerRed_ = red;
        chunk_.append(kStart).append(colours);
        chunk_.resize(kStart.size() + kLength + kChunkField,
                      static_cast<char>(red));  // stb_image skips the CRC
    }

    [[nodiscard]] std::string_view chunk() const { return chunk_; }

    void check(const Pixels& pixels, const DocumentBuilder& builder) const {
        for (int y = 0; markerRed_ && y < pixels.size.height; ++y) {
            builder.limits().poll();
            for (int x = 0; x < pixels.size.width; ++x) {
                if (pixels.at(x, y).red == markerRed_)
                    builder.fail("the PNG picture is damaged: a pixel has a colour that its palette lacks");
            }
        }
    }

private:
    std::string chunk_;
    std::optional<int> markerRed_;
};

}  // namespace

bool isPng(std::string_view start) {
    return start.starts_with("\x89PNG");
}

DecodedImage decodePng(std::string_view file, DocumentBuilder& builder) {
    if (file.size() < kPngSignature.size()) builder.fail("the PNG picture is cut short");
    if (!file.starts_with(kPngSignature)) builder.fail("the PNG picture is damaged; was it copied as text?");
    std::string_view rest = file.substr(kPngSignature.size());
    const PngChunk headerChunk = takeChunk(rest, builder);
    const PngHeader header(headerChunk, builder);
    const PngChunks chunks = findChunks(rest, builder);
    header.cost(file.size(), chunks.transparency.has_value()).check(builder);

    PixelDataCheck data(header.dataBytes(), builder);
    for (rest = chunks.pixels; !rest.empty();) data.add(takeChunk(rest, builder).data);
    data.finish();

    std::optional<FullPalette> palette;
    if (header.hasPalette()) palette.emplace(chunks.palette, builder);
    const std::array parts{kPngSignature,
                           headerChunk.whole,
                           palette ? palette->chunk() : std::string_view(),
                           chunks.transparency ? chunks.transparency->whole : std::string_view(),
                           chunks.pixels,
                           chunks.end};
    DecodedImage image{decodePixels(parts, 0, builder), chunks.exif};
    if (palette) palette->check(image.pixels, builder);
    if (chunks.hasMorePictures) builder.notice("only its first picture was read");
    return image;
}

}  // namespace vida

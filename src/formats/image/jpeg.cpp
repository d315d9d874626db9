// The checks that stb_image leaves out of a JPEG file.
#include "formats/image/jpeg.h"

#include <zlib.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/image/bytes.h"
#include "formats/image/decoder.h"

namespace vida {
namespace {

/// A marker is this byte, perhaps repeated, and then its code.
constexpr char kMarkerByte = '\xFF';
constexpr std::size_t kMarkerBytes = 2;
constexpr std::size_t kLengthBytes = 2;

enum class Marker : std::uint8_t {
    Escape = 0x00,  ///< within a scan, it makes the marker's byte plain data
    Baseline = 0xC0,
    Extended = 0xC1,
    Progressive = 0xC2,
    HuffmanTables = 0xC4,
    LastFrame = 0xCF,
    FirstRestart = 0xD0,
    LastRestart = 0xD7,
    End = 0xD9,
    Scan = 0xDA,
    Quantisers = 0xDB,
    Jfif = 0xE0,
    Exif = 0xE1,
    Adobe = 0xEE,
    LastApplication = 0xEF,
    Comment = 0xFE,
};

/// Walks a file's segments, and keeps those that the pixels depend on.
class JpegSegments {
public:
    JpegSegments(std::string_view file, const DocumentBuilder& builder) : file_(file), builder_(builder) {
        constexpr std::size_t kMostSegments = 1024;  // each scan costs a pass over the picture
        segments_.push_back({file.substr(0, kMarkerBytes)});
        for (next_ = kMarkerBytes; takeSegment();) {
            builder_.limits().poll();
            if (segments_.size() > kMostSegments)
                builder_.fail("the JPEG picture passes the limit of {} scans and tables", kMostSegments);
        }
        if (std::ranges::none_of(segments_, &Segment::isScan)) failAsDamaged("it has no pixels");
        if (hasFourChannels_ && !namesItsInks_)
            builder_.fail(
                "the JPEG picture has four channels, and does not say what they are; save it as RGB");
    }

    [[nodiscard]] std::string_view exif() const { return exif_; }

    /// Wherever the file leaves the decoder short, it finds `blank`: after each scan, and in its buffers.
    [[nodiscard]] Pixels decodeWith(std::uint8_t blank) const {
        constexpr std::size_t kPaddingBytes = 128;
        const std::string padding(kPaddingBytes, static_cast<char>(blank));
        std::vector<std::string_view> parts;
        for (const auto& [bytes, isScan] : segments_) {
            parts.push_back(bytes);
            if (isScan) parts.emplace_back(padding);
        }
        return decodePixels(parts, blank, builder_);
    }

private:
    struct Segment {
        std::string_view bytes;
        bool isScan = false;
    };

    [[noreturn]] void failAsDamaged(std::string_view cause) const {
        builder_.fail("the JPEG picture is damaged: {}", cause);
    }

    /// Throws unless the file has `count` bytes from `start` on.
    [[nodiscard]] std::string_view bytesAt(std::size_t start, std::size_t count) const {
        if (start > file_.size() || count > file_.size() - start)
            builder_.fail("the JPEG picture is cut short");
        return file_.substr(start, count);
    }

    /// Where the code is, of the marker that starts at `start`.
    [[nodiscard]] std::size_t codeAfter(std::size_t start) const {
        return file_.find_first_not_of(kMarkerByte, start);
    }
    [[nodiscard]] Marker markerAt(std::size_t code) const { return static_cast<Marker>(bytesAt(code, 1)[0]); }

    /// False at the end of the picture. Whatever follows that, such as a phone's video, is not read.
    bool takeSegment() {
        const std::size_t first = file_.find_first_not_of('\0', next_);  // some writers pad between segments
        if (bytesAt(first, 1)[0] != kMarkerByte) failAsDamaged("a segment is not where it should be");
        const std::size_t code = codeAfter(first);
        const Marker marker = markerAt(code);
        const std::size_t start = code - 1;
        if (marker == Marker::End) {
            segments_.push_back({file_.substr(start, kMarkerBytes)});
            return false;
        }
        const std::size_t length = bigEndian(bytesAt(code + 1, kLengthBytes));
        const bool hasLength =
            marker >= Marker::Baseline && (marker <= Marker::LastFrame || marker >= Marker::Scan);
        if (!hasLength || length < kLengthBytes) failAsDamaged("a segment makes no sense");
        inspect(marker, bytesAt(code + 1, length).substr(kLengthBytes));
        next_ = code + 1 + length;
        if (marker == Marker::Scan) skipScanData();
        const bool isRemark =
            marker == Marker::Comment ||
            (marker > Marker::Jfif && marker <= Marker::LastApplication && marker != Marker::Adobe);
        if (!isRemark) segments_.push_back({file_.substr(start, next_ - start), marker == Marker::Scan});
        return true;
    }

    void skipScanData() {
        while (true) {
            next_ = file_.find(kMarkerByte, next_);
            const std::size_t code = codeAfter(next_);
            const Marker marker = markerAt(code);
            const bool isRestart = marker >= Marker::FirstRestart && marker <= Marker::LastRestart;
            if (marker != Marker::Escape && !isRestart) return;
            next_ = code + 1;
        }
    }

    void inspect(Marker marker, std::string_view data) {
        constexpr std::string_view kExifLabel{"Exif\0\0", 6};
        constexpr std::size_t kAdobeTransformAt = 11;
        constexpr int kCmyk = 0;
        constexpr int kYcck = 2;
        if (marker == Marker::HuffmanTables) {
            checkHuffmanTables(data);
            hasHuffmanTables_ = true;
        } else if (marker == Marker::Quantisers) {
            hasQuantisers_ = true;
        } else if (marker == Marker::Scan && !(hasHuffmanTables_ && hasQuantisers_)) {
            builder_.fail("the JPEG picture lacks its tables, as a frame of a video may; save it as PNG");
        } else if (marker <= Marker::Progressive) {
            checkFrame(data, marker == Marker::Progressive);
        } else if (marker <= Marker::LastFrame) {
            builder_.fail("lossless, hierarchical and arithmetic JPEG are not read; save the picture as PNG");
        } else if (marker == Marker::Exif && data.starts_with(kExifLabel) && exif_.empty()) {
            exif_ = data.substr(kExifLabel.size());
        } else if (marker == Marker::Adobe && data.starts_with("Adobe") && data.size() > kAdobeTransformAt) {
            const int transform = byteAt(data, kAdobeTransformAt);
            namesItsInks_ = transform == kCmyk || transform == kYcck;
        }
    }

    void checkFrame(std::string_view data, bool isProgressive) {
        constexpr std::size_t kHeightAt = 1;
        constexpr std::size_t kWidthAt = 3;
        constexpr std::size_t kChannelsAt = 5;
        constexpr int kDepth = 8;
        constexpr int kLargestUnit = 32;  // a channel is padded to a whole number of units
        constexpr double kPixelsInBlock = 64;
        if (data.size() <= kChannelsAt) failAsDamaged("its header makes no sense");
        if (byteAt(data, 0) != kDepth)
            builder_.fail("only JPEG of 8 bits a channel is read; save the picture as PNG");
        const std::uint32_t height = bigEndian(data.substr(kHeightAt, kLengthBytes));
        const std::uint32_t width = bigEndian(data.substr(kWidthAt, kLengthBytes));
        const int channels = byteAt(data, kChannelsAt);
        hasFourChannels_ = channels == 4;

        // Each channel is held apart, with its 16-bit coefficients if it comes in stages, and then joined.
        const double bytesPerSample = 1 + (isProgressive ? sizeof(std::int16_t) : 0) + 1;
        const double samples = static_cast<double>(width + kLargestUnit) * (height + kLargestUnit) * channels;
        const auto fileBytes = static_cast<double>(file_.size());
        ImageCost{width, height, static_cast<double>(channels), fileBytes + samples * bytesPerSample}.check(
            builder_);

        // Each block takes at least a bit. The decoder would make up the rest without reading, or polling.
        const double blocks = static_cast<double>(width) * height / kPixelsInBlock;
        if (blocks > fileBytes * CHAR_BIT) failAsDamaged("it has fewer pixels than its header says");
    }

    /// stb_image 2.27 overruns its arrays on a table of over 256 codes, or of 256 short ones.
    void checkHuffmanTables(std::string_view data) const {
        constexpr std::size_t kLongestCode = 16;
        constexpr std::size_t kLongestShortCode = 9;
        constexpr std::size_t kMostCodes = 256;
        while (!data.empty()) {
            // A table has its name, a count of the codes of each length, and then a symbol for each code.
            if (data.size() <= kLongestCode) failAsDamaged("a Huffman table makes no sense");
            std::size_t codes = 0;
            std::size_t shortCodes = 0;
            for (std::size_t length = 1; length <= kLongestCode; ++length) {
                codes += byteAt(data, length);
                if (length <= kLongestShortCode) shortCodes = codes;
            }
            const std::size_t size = 1 + kLongestCode + codes;
            if (codes > kMostCodes || shortCodes == kMostCodes || size > data.size())
                failAsDamaged("a Huffman table makes no sense");
            data.remove_prefix(size);
        }
    }

    std::string_view file_;
    const DocumentBuilder& builder_;
    std::size_t next_ = 0;
    std::vector<Segment> segments_;
    std::string_view exif_;
    bool hasHuffmanTables_ = false;
    bool hasQuantisers_ = false;
    bool hasFourChannels_ = false;
    bool namesItsInks_ = false;
};

uLong checksumOf(const Pixels& pixels, const Limits& limits) {
    uLong crc = 0;
    for (int y = 0; y < pixels.size.height; ++y) {
        limits.poll();
        crc = crc32_z(crc, pixels.row(y).data(), pixels.row(y).size());
    }
    return crc;
}

}  // namespace

bool isJpeg(std::string_view start) {
    return start.starts_with("\xFF\xD8\xFF");
}

// stb_image does not say when a scan or a table is missing or ends early. But then the pixels depend on what
// it finds in their place, so the picture is decoded twice, with different blanks.
DecodedImage decodeJpeg(std::string_view file, const DocumentBuilder& builder) {
    constexpr std::uint8_t kOtherBlank = 0xFE;  // as far from 0 as can be, short of a marker's byte
    const JpegSegments segments(file, builder);
    const uLong checksum = checksumOf(segments.decodeWith(kOtherBlank), builder.limits());
    DecodedImage image{segments.decodeWith(0), segments.exif()};
    if (checksumOf(image.pixels, builder.limits()) != checksum)
        builder.fail("the JPEG picture is damaged: some of its pixels are missing");
    return image;
}

}  // namespace vida

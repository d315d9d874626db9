#include "export/gif_file.h"

#include <cgif.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/errors.h"

namespace vida {
namespace {

constexpr char kExtensionMark = '!';
constexpr char kImageMark = ',';
constexpr char kEndOfFile = ';';
constexpr char kEndOfExtension = 0;

std::string twoBytes(Coord number) {
    return {static_cast<char>(number), static_cast<char>(number >> 8)};
}

std::string subBlock(const std::string& bytes) {
    return static_cast<char>(bytes.size()) + bytes;
}

std::string headerBlock(Extent size) {
    const std::string noGlobalTable(3, '\0');
    return "GIF89a" + twoBytes(size.width) + twoBytes(size.height) + noGlobalTable;
}

/// It counts the plays after the first, and 0 is for ever. A GIF without it plays once.
std::string loopBlock(int plays) {
    constexpr char kApplicationLabel = '\xff';
    constexpr char kLoopCount = 1;
    if (plays == 1) return {};
    const int repeats = plays == 0 ? 0 : plays - 1;
    return std::string{kExtensionMark, kApplicationLabel} + subBlock("NETSCAPE2.0") +
           subBlock(kLoopCount + twoBytes(repeats)) + kEndOfExtension;
}

std::string controlBlock(const IndexedFrame& frame, int hundredths, Disposal disposal) {
    constexpr char kControlLabel = '\xf9';
    constexpr int kDisposalShift = 2;
    const auto flags =
        static_cast<char>(static_cast<int>(disposal) << kDisposalShift | (frame.transparent ? 1 : 0));
    const auto transparent = static_cast<char>(frame.transparent.value_or(0));
    return std::string{kExtensionMark, kControlLabel} + subBlock(flags + twoBytes(hundredths) + transparent) +
           kEndOfExtension;
}

/// A whole GIF of one image, with a table of its own and no extensions.
std::string stillGif(Extent size, const std::vector<Colour>& colours, std::vector<std::uint8_t> indices) {
    std::vector<std::uint8_t> table;
    for (const Colour colour : colours) table.insert(table.end(), {colour.red, colour.green, colour.blue});
    std::string bytes;

    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(size.width);
    config.height = static_cast<std::uint16_t>(size.height);
    config.pContext = &bytes;
    config.pWriteFn = [](void* context, const std::uint8_t* more, std::size_t count) {
        static_cast<std::string*>(context)->append(reinterpret_cast<const char*>(more), count);
        return 0;
    };
    CGIF_FrameConfig image{};
    image.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    image.pImageData = indices.data();
    image.pLocalPalette = table.data();
    image.numLocalPaletteEntries = static_cast<std::uint16_t>(colours.size());

    CGIF* gif = cgif_newgif(&config);
    if (gif == nullptr) throw Failure("cannot start a frame of the GIF");
    cgif_addframe(gif, &image);  // closing repeats its error
    const int status = cgif_close(gif);
    if (status != CGIF_OK) throw Failure("cannot encode the GIF (cgif error {})", status);
    return bytes;
}

/// cgif does the compression. It would store every frame of a transparent film whole, so it is given each
/// part as a still, and the image is taken out of that and put in its place.
std::string imageBlock(const IndexedFrame& frame, Extent size, const Rect& part) {
    std::vector<std::uint8_t> indices;
    indices.reserve(part.size().area());
    for (Coord y = part.top; y < part.bottom; ++y) {
        const std::uint8_t* row = &frame.indices[y * size.width + part.left];
        indices.insert(indices.end(), row, row + part.width());
    }
    std::string image = stillGif(part.size(), frame.colours, std::move(indices));
    const std::string start = kImageMark + twoBytes(part.left) + twoBytes(part.top);
    image.replace(0, headerBlock(size).size() + start.size(), start);
    image.pop_back();  // the end of the file
    return image;
}

}  // namespace

GifFile::GifFile(const std::string& name, Extent size, int plays) : file_(name), size_(size) {
    file_.output().write(headerBlock(size));
    file_.output().write(loopBlock(plays));
}

void GifFile::add(const IndexedFrame& frame, const Rect& part, int hundredths, Disposal disposal) {
    file_.output().write(controlBlock(frame, hundredths, disposal));
    file_.output().write(imageBlock(frame, size_, part));
}

void GifFile::commit() {
    file_.output().write({&kEndOfFile, 1});
    file_.commit();
}

}  // namespace vida

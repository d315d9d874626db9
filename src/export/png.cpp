#include "export/png.h"

#include <libdeflate.h>

#include <cstdlib>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

#include "export/deflate.h"
#include "platform/signals.h"
#include "platform/staged_file.h"

namespace {

thread_local auto* compressor = vida::compressWell;

/// stb frees the result.
unsigned char* compress(const unsigned char* data, int size, int* packedSize, int /*quality*/) {
    const auto length = static_cast<std::size_t>(size);
    const std::size_t room = vida::mostPackedBytes(length);
    std::unique_ptr<unsigned char, void (*)(void*)> packed(static_cast<unsigned char*>(std::malloc(room)),
                                                           std::free);
    if (!packed) return nullptr;
    *packedSize = static_cast<int>(compressor({data, length}, {packed.get(), room}));
    return *packedSize > 0 ? packed.release() : nullptr;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb/stb_image_write.h>

namespace vida {
namespace {

struct EncodedPng {
    std::unique_ptr<unsigned char, void (*)(void*)> bytes{nullptr, std::free};
    int size = 0;
};

/// stb's own file writer ignores errors, so it only encodes.
EncodedPng encodePng(Picture picture, bool quickly, Channels channels) {
    static std::once_flag configured;
    std::call_once(configured, [] { stbi_write_force_png_filter = 0; });  // cells pack best unfiltered
    compressor = quickly ? compressQuickly : compressWell;

    std::vector<std::uint8_t> rgb;
    if (channels == Channels::Rgb) {
        rgb = picture.toRgb();
        picture.pixels = std::vector<Colour>();  // makes room for the encoder's copies
    }
    const std::uint8_t* bytes = channels == Channels::Rgb ? rgb.data() : picture.rgba().data();
    EncodedPng png;
    png.bytes.reset(stbi_write_png_to_mem(bytes, 0, picture.size.width, picture.size.height,
                                          static_cast<int>(channels), &png.size));
    if (!png.bytes) throw std::bad_alloc();
    return png;
}

}  // namespace

void savePng(const std::filesystem::path& path, Picture picture, bool quickly, Channels channels) {
    constexpr Seconds kGrace{0.1};  // enough to finish an ordinary frame

    // The encoder cannot be stopped, so it has a thread that owns all it touches, and can be left behind.
    std::packaged_task<EncodedPng()> task([held = std::move(picture), quickly, channels]() mutable {
        return encodePng(std::move(held), quickly, channels);
    });
    std::future<EncodedPng> encoding = task.get_future();
    std::jthread encoder(std::move(task));
    try {
        while (encoding.wait_for(kInterruptCheckPeriod) != std::future_status::ready) checkInterrupt(kGrace);
    } catch (const Interrupted&) {
        encoder.detach();
        throw;
    }

    const EncodedPng png = encoding.get();
    StagedFile file(path);
    file.write({reinterpret_cast<const char*>(png.bytes.get()), static_cast<std::size_t>(png.size)});
    file.commit(false);
}

}  // namespace vida

#include "export/png.h"

#include <libdeflate.h>

#include <cstdlib>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

#include "platform/signals.h"
#include "platform/staged_file.h"

namespace {

thread_local int compressionLevel = 1;

/// stb frees the result.
unsigned char* compress(const unsigned char* data, int size, int* packedSize, int /*quality*/) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(compressionLevel), libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), static_cast<std::size_t>(size));
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed != nullptr)
        *packedSize = static_cast<int>(
            libdeflate_zlib_compress(compressor.get(), data, static_cast<std::size_t>(size), packed, room));
    return packed;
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
EncodedPng encodePng(Picture picture, bool quickly) {
    static std::once_flag configured;
    std::call_once(configured, [] { stbi_write_force_png_filter = 0; });  // cells pack best unfiltered
    compressionLevel = quickly ? 1 : 6;

    const std::vector<std::uint8_t> rgb = picture.toRgb();
    picture.pixels = std::vector<Colour>();  // makes room for the encoder's copies
    EncodedPng png;
    png.bytes.reset(stbi_write_png_to_mem(rgb.data(), 0, picture.size.width, picture.size.height,
                                          3, &png.size));
    if (!png.bytes) throw std::bad_alloc();
    return png;
}

}  // namespace

void savePng(const std::filesystem::path& path, Picture picture, bool quickly) {
    constexpr Seconds kGrace{0.1};  // enough to finish an ordinary frame

    // The encoder cannot be stopped, so it has a thread that owns all it touches, and can be left behind.
    std::packaged_task<EncodedPng()> task(
        [held = std::move(picture), quickly]() mutable { return encodePng(std::move(held), quickly); });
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

#include "export/png.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <cstdlib>
#include <future>
#include <memory>
#include <mutex>
#include <span>
#include <thread>

#include "platform/signals.h"
#include "platform/staged_file.h"

namespace {

using Bytes = std::span<unsigned char>;
using ConstBytes = std::span<const unsigned char>;

// Both write a zlib stream, and return its size, or 0 if they cannot.

std::size_t compressWell(ConstBytes data, Bytes packed) {
    constexpr int kLevel = 6;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> state(
        libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
    if (!state) return 0;
    return libdeflate_zlib_compress(state.get(), data.data(), data.size(), packed.data(), packed.size());
}

/// ISA-L takes a third to an eighth of the time of libdeflate's lowest level, for files about a tenth larger.
std::size_t compressQuickly(ConstBytes data, Bytes packed) {
    std::vector<std::uint8_t> tables(ISAL_DEF_LVL1_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_stateless_init(stream.get());
    stream->level = 1;
    stream->level_buf = tables.data();
    stream->level_buf_size = static_cast<std::uint32_t>(tables.size());
    stream->gzip_flag = IGZIP_ZLIB;
    stream->next_in = const_cast<unsigned char*>(data.data());  // it only reads them
    stream->avail_in = static_cast<std::uint32_t>(data.size());
    stream->next_out = packed.data();
    stream->avail_out = static_cast<std::uint32_t>(packed.size());
    return isal_deflate_stateless(stream.get()) == COMP_OK ? stream->total_out : 0;
}

thread_local auto* compressor = compressWell;

/// stb frees the result.
unsigned char* compress(const unsigned char* data, int size, int* packedSize, int /*quality*/) {
    const auto length = static_cast<std::size_t>(size);
    const std::size_t room = libdeflate_zlib_compress_bound(nullptr, length);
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
EncodedPng encodePng(Picture picture, bool quickly) {
    static std::once_flag configured;
    std::call_once(configured, [] { stbi_write_force_png_filter = 0; });  // cells pack best unfiltered
    compressor = quickly ? compressQuickly : compressWell;

    const std::vector<std::uint8_t> rgb = picture.toRgb();
    picture.pixels = std::vector<Colour>();  // makes room for the encoder's copies
    EncodedPng png;
    png.bytes.reset(
        stbi_write_png_to_mem(rgb.data(), 0, picture.size.width, picture.size.height, 3, &png.size));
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

#include "export/png.h"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <mutex>

#include "formats/output.h"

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

void savePng(const std::filesystem::path& path, const Picture& picture, bool quickly) {
    static std::once_flag configured;
    std::call_once(configured, [] { stbi_write_force_png_filter = 0; });  // cells pack best unfiltered
    compressionLevel = quickly ? 1 : 6;

    // stb's own file writer ignores errors, so it only encodes.
    int size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> png(
        stbi_write_png_to_mem(picture.toRgb().data(), 0, picture.size.width, picture.size.height, 3, &size),
        std::free);
    if (!png) throw std::bad_alloc();
    AtomicFile file(path);
    file.output().write({reinterpret_cast<const char*>(png.get()), static_cast<std::size_t>(size)});
    file.commit();
}

}  // namespace vida

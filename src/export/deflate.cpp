#include "export/deflate.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <memory>
#include <new>
#include <vector>

namespace vida {

std::size_t mostPackedBytes(std::size_t size) {
    return libdeflate_zlib_compress_bound(nullptr, size);
}

std::size_t compressWell(std::span<const std::uint8_t> data, std::span<std::uint8_t> packed) {
    constexpr int kLevel = 6;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> state(
        libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
    if (!state) return 0;
    return libdeflate_zlib_compress(state.get(), data.data(), data.size(), packed.data(), packed.size());
}

/// ISA-L takes a third to an eighth of the time of libdeflate's lowest level, for files about a tenth larger.
std::size_t compressQuickly(std::span<const std::uint8_t> data, std::span<std::uint8_t> packed) {
    std::vector<std::uint8_t> tables(ISAL_DEF_LVL1_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_stateless_init(stream.get());
    stream->level = 1;
    stream->level_buf = tables.data();
    stream->level_buf_size = static_cast<std::uint32_t>(tables.size());
    stream->gzip_flag = IGZIP_ZLIB;
    stream->next_in = const_cast<std::uint8_t*>(data.data());  // it only reads them
    stream->avail_in = static_cast<std::uint32_t>(data.size());
    stream->next_out = packed.data();
    stream->avail_out = static_cast<std::uint32_t>(packed.size());
    return isal_deflate_stateless(stream.get()) == COMP_OK ? stream->total_out : 0;
}

bool decompress(std::span<const std::uint8_t> packed, std::span<std::uint8_t> data) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> state(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!state) throw std::bad_alloc();
    return libdeflate_zlib_decompress(state.get(), packed.data(), packed.size(), data.data(), data.size(),
                                      nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace vida

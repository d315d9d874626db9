#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// zlib streams.
namespace vida {

/// The room that either compressor may need for so many bytes.
[[nodiscard]] std::size_t mostPackedBytes(std::size_t size);

// Both return the size of the stream, or 0 if they cannot make it.
[[nodiscard]] std::size_t compressWell(std::span<const std::uint8_t> data, std::span<std::uint8_t> packed);
[[nodiscard]] std::size_t compressQuickly(std::span<const std::uint8_t> data, std::span<std::uint8_t> packed);

/// False unless the stream is sound and fills `data` exactly.
[[nodiscard]] bool decompress(std::span<const std::uint8_t> packed, std::span<std::uint8_t> data);

}  // namespace vida

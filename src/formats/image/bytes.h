#pragma once

#include <cstdint>
#include <string_view>

namespace vida {

/// The number that up to four bytes spell, the most significant first.
[[nodiscard]] constexpr std::uint32_t bigEndian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

[[nodiscard]] constexpr int byteAt(std::string_view bytes, std::size_t index) {
    return static_cast<std::uint8_t>(bytes[index]);
}

}  // namespace vida

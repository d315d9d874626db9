#pragma once

#include <bit>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace vida {

/// Takes a character from the front of UTF-8 text, which is not empty. If that is not UTF-8, it takes one
/// byte and gives nothing.
[[nodiscard]] std::optional<char32_t> takeCharacter(std::string_view& text);

/// Whether a byte of UTF-8 is not the first of its character.
[[nodiscard]] constexpr bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// The first character of UTF-8 text, for a message: "character '?'", "character U+2026" or "byte 0xa0".
[[nodiscard]] std::string describeCharacter(std::string_view text);

/// UTF-16 or UTF-32.
struct WideEncoding {
    const char* name;
    std::size_t unitBytes;
    std::endian order;
};

/// Takes characters from the front of `text` while they are whole and valid and fit in `buffer` as UTF-8.
/// Returns how much of the buffer they fill.
[[nodiscard]] std::size_t convertToUtf8(const WideEncoding& encoding, std::string_view& text,
                                        std::span<char> buffer);

}  // namespace vida

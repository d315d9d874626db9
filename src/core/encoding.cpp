#include "core/encoding.h"

#include <fmt/core.h>
#include <utf8.h>

#include <array>
#include <cstdint>

namespace vida {
namespace {

constexpr std::size_t kLongestInUtf8 = 4;

/// The code unit at the front of `text`, which loses it.
char32_t takeUnit(const WideEncoding& encoding, std::string_view& text) {
    char32_t unit = 0;
    for (std::size_t index = 0; index < encoding.unitBytes; ++index) {
        const std::size_t place = encoding.order == std::endian::big ? index : encoding.unitBytes - 1 - index;
        unit = unit << 8 | static_cast<unsigned char>(text[place]);
    }
    text.remove_prefix(encoding.unitBytes);
    return unit;
}

/// Takes a character, and returns the end of its UTF-8 at `target`. Throws utf8::exception if it is not one.
char* convertCharacter(const WideEncoding& encoding, std::string_view& text, char* target) {
    constexpr char32_t kFirstOfPairs = 0xD800;
    constexpr char32_t kFirstOfPairsEnd = 0xDC00;
    const char32_t unit = takeUnit(encoding, text);
    const bool startsPair =
        encoding.unitBytes == sizeof(char16_t) && unit >= kFirstOfPairs && unit < kFirstOfPairsEnd;
    if (!startsPair || text.size() < encoding.unitBytes) return utf8::append(unit, target);
    const std::array pair{unit, takeUnit(encoding, text)};
    return utf8::utf16to8(pair.begin(), pair.end(), target);
}

}  // namespace

std::optional<char32_t> takeCharacter(std::string_view& text) {
    const std::string_view start = text.substr(0, kLongestInUtf8);
    const char* next = start.data();
    const bool isValid = utf8::find_invalid(next, next + start.size()) != next;
    const std::optional<char32_t> character =
        isValid ? std::optional<char32_t>(utf8::unchecked::next(next)) : std::nullopt;
    text.remove_prefix(isValid ? next - start.data() : 1);
    return character;
}

std::string describeCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead > ' ' && lead <= '~') return fmt::format("character '{}'", text[0]);
    const std::optional<char32_t> character = takeCharacter(text);
    if (!character) return fmt::format("byte {:#04x}", lead);
    return fmt::format("character U+{:04X}", static_cast<std::uint32_t>(*character));
}

std::size_t convertToUtf8(const WideEncoding& encoding, std::string_view& text, std::span<char> buffer) {
    std::size_t filled = 0;
    try {
        while (text.size() >= encoding.unitBytes && buffer.size() - filled >= kLongestInUtf8) {
            std::string_view rest = text;
            filled = convertCharacter(encoding, rest, &buffer[filled]) - buffer.data();
            text = rest;
        }
    } catch (const utf8::exception&) {
        return filled;
    }
    return filled;
}

}  // namespace vida

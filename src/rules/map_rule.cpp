#include "rules/map_rule.h"

#include <resolv.h>

#include <array>
#include <vector>

#include "core/errors.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr std::string_view kMapPrefix = "MAP";
constexpr std::size_t kMooreDigits = 86;
constexpr std::size_t kHexagonalDigits = 22;
constexpr std::size_t kVonNeumannDigits = 6;

/// The first entry is the highest bit of the first byte. The size makes whole groups of base64.
using MapBytes = std::array<unsigned char, 66>;
constexpr unsigned kHighestBit = 0x80;

std::string digitsOfMap(std::string_view text) {
    return without(text.substr(kMapPrefix.size()), "=");
}

/// The cells that a table of so many digits counts through; none if there is no such table.
std::vector<CellBit> cellsOfMap(std::size_t digits, HexagonalOrder order = HexagonalOrder::Backward) {
    switch (digits) {
        case kMooreDigits:
            return {kNorthWest, kNorth, kNorthEast, kWest, kSelf, kEast, kSouthWest, kSouth, kSouthEast};
        case kHexagonalDigits:
            if (order == HexagonalOrder::Reading)
                return {kNorthWest, kNorth, kWest, kSelf, kEast, kSouth, kSouthEast};
            return {kSouth, kSouthEast, kWest, kSelf, kEast, kNorthWest, kNorth};
        case kVonNeumannDigits:
            return {kNorth, kWest, kSelf, kEast, kSouth};
        default:
            return {};
    }
}

}  // namespace

bool isWholeMap(std::string_view text) {
    return startsWithAnyCase(text, kMapPrefix) && !cellsOfMap(digitsOfMap(text).size()).empty();
}

NamedTable parseMap(std::string_view text, HexagonalOrder order) {
    const std::string digits = digitsOfMap(text);
    const std::vector<CellBit> cells = cellsOfMap(digits.size(), order);
    if (cells.empty()) {
        throw InputError("rule {} has {} characters after MAP, but needs {}, {} or {}", inQuotes(text),
                         digits.size(), kMooreDigits, kHexagonalDigits, kVonNeumannDigits);
    }
    // Zeros fill the last group. Padding would not do, since the last digit's spare bits may be set.
    const std::string groups = digits + "AA";
    const auto byteCount = static_cast<int>(groups.size() / 4 * 3);
    MapBytes bytes{};
    if (b64_pton(groups.c_str(), bytes.data(), bytes.size()) != byteCount)
        throw InputError("rule {} needs base64 after MAP: A-Z, a-z, 0-9, + and /", inQuotes(text));
    const RuleTable table = tabulate([&](unsigned neighbourhood) {
        const std::size_t entry = entryOf(neighbourhood, cells);
        return (bytes[entry / 8] & kHighestBit >> entry % 8) != 0;
    });
    unsigned neighbours = 0;
    for (const CellBit cell : cells) neighbours |= 1U << cell;
    return {table, std::string(kMapPrefix) + digits, neighbours & ~kCentreBit};
}

std::string spellMap(const RuleTable& table) {
    MapBytes bytes{};
    for (std::size_t entry = 0; entry < table.size(); ++entry) {
        if (table[entry]) bytes[entry / 8] |= kHighestBit >> entry % 8;
    }
    std::string digits(2 * bytes.size(), '\0');
    b64_ntop(bytes.data(), bytes.size(), digits.data(), digits.size());
    return std::string(kMapPrefix) + digits.substr(0, kMooreDigits);
}

}  // namespace vida

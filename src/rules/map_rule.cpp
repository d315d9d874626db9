#include "rules/map_rule.h"

#include <vector>

#include "core/errors.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr std::string_view kMapPrefix = "MAP";
constexpr std::size_t kMooreDigits = 86;
constexpr std::size_t kHexagonalDigits = 22;
constexpr std::size_t kVonNeumannDigits = 6;

/// A digit holds six entries of the table, the first in its highest bit. The last digit's spare bits may be
/// set.
constexpr std::string_view kMapDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::size_t kEntriesPerDigit = 6;

std::size_t bitOfEntry(std::size_t entry) {
    return std::size_t{1} << (kEntriesPerDigit - 1 - entry % kEntriesPerDigit);
}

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
    if (!consistsOf(digits, kMapDigits))
        throw InputError("rule {} needs base64 after MAP: A-Z, a-z, 0-9, + and /", inQuotes(text));
    const RuleTable table = tabulate([&](unsigned neighbourhood) {
        const std::size_t entry = entryOf(neighbourhood, cells);
        return (kMapDigits.find(digits[entry / kEntriesPerDigit]) & bitOfEntry(entry)) != 0;
    });
    unsigned neighbours = 0;
    for (const CellBit cell : cells) neighbours |= 1U << cell;
    return {table, std::string(kMapPrefix) + digits, neighbours & ~kCentreBit};
}

std::string spellMap(const RuleTable& table) {
    std::vector<std::size_t> values(kMooreDigits);
    for (std::size_t entry = 0; entry < table.size(); ++entry) {
        if (table[entry]) values[entry / kEntriesPerDigit] |= bitOfEntry(entry);
    }
    std::string name(kMapPrefix);
    for (const std::size_t value : values) name += kMapDigits[value];
    return name;
}

}  // namespace vida

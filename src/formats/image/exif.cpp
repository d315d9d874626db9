#include "formats/image/exif.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "formats/image/bytes.h"

namespace vida {
namespace {

// The header says where the first directory is. That has a count, and then entries of one size.
constexpr std::size_t kTiffHeaderBytes = 8;
constexpr std::size_t kDirectoryOffsetAt = 4;
constexpr std::size_t kEntryBytes = 12;
constexpr std::size_t kEntryTypeAt = 2;
constexpr std::size_t kEntryValueAt = 8;
constexpr std::size_t kShortBytes = 2;
constexpr std::size_t kLongBytes = 4;
constexpr std::uint32_t kLongType = 4;
constexpr std::uint32_t kOrientationTag = 0x0112;

/// By the tag's value. Some cameras write 0, for unknown.
constexpr auto kOrientations = std::to_array<Orientation>({
    {},
    {},
    {.mirrored = true},
    {.mirrored = true, .upsideDown = true},
    {.upsideDown = true},
    {.transposed = true},
    {.transposed = true, .mirrored = true},
    {.transposed = true, .mirrored = true, .upsideDown = true},
    {.transposed = true, .upsideDown = true},
});

}  // namespace

std::optional<Orientation> readOrientation(std::string_view exif) {
    if (exif.empty()) return Orientation{};
    const bool isLittleEndian = exif.starts_with("II");
    if (exif.size() < kTiffHeaderBytes || !(isLittleEndian || exif.starts_with("MM"))) return std::nullopt;
    const auto numberAt = [&](std::size_t offset, std::size_t size) {
        std::string bytes(exif.substr(offset, size));
        if (isLittleEndian) std::ranges::reverse(bytes);
        return bigEndian(bytes);
    };
    const std::size_t directory = numberAt(kDirectoryOffsetAt, kLongBytes);
    if (directory + kShortBytes > exif.size()) return std::nullopt;
    const std::size_t entries = numberAt(directory, kShortBytes);
    for (std::size_t index = 0; index < entries; ++index) {
        const std::size_t entry = directory + kShortBytes + index * kEntryBytes;
        if (entry + kEntryBytes > exif.size()) return std::nullopt;
        if (numberAt(entry, kShortBytes) != kOrientationTag) continue;
        const bool isLong = numberAt(entry + kEntryTypeAt, kShortBytes) == kLongType;
        const std::uint32_t value = numberAt(entry + kEntryValueAt, isLong ? kLongBytes : kShortBytes);
        if (value >= kOrientations.size()) return std::nullopt;
        return kOrientations[value];
    }
    return Orientation{};
}

}  // namespace vida

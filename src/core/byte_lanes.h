#pragma once

#include <cstdint>

// A word as eight bytes, the first being its lowest.
namespace vida {

inline constexpr std::uint64_t kLowBitOfEachByte = 0x0101010101010101;
inline constexpr std::uint64_t kLowSevenBits = 0x7F * kLowBitOfEachByte;

/// A byte for each of the lowest eight bits: 1 where it is set.
[[nodiscard]] constexpr std::uint64_t spreadBits(std::uint64_t bits) {
    constexpr std::uint64_t kOwnBitOfEachByte = 0x8040201008040201;
    const std::uint64_t picked = (bits & 0xFF) * kLowBitOfEachByte & kOwnBitOfEachByte;
    return (picked + kLowSevenBits) >> 7 & kLowBitOfEachByte;
}

/// The lowest bit of each byte.
[[nodiscard]] constexpr std::uint64_t gatherBits(std::uint64_t bytes) {
    constexpr std::uint64_t kIntoTopByte = 0x0102040810204080;
    return (bytes & kLowBitOfEachByte) * kIntoTopByte >> 56;
}

}  // namespace vida

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/pattern.h"

namespace vida {

/// Random cells. Each depends only on the seed and its position, so every engine makes the same soup.
/// shaders/compute/soup.comp is the same function, and users' seeds depend on both staying as they are.
///
/// Cells are made 32 at a time, from a multiple of 32 in x. Starting from nothing, each binary digit of
/// the density, lowest first, brings in a random word: ORed for a 1, ANDed for a 0.
class Soup {
public:
    /// `density` is from 0 to 1. It is kept to 16 significant binary digits, and to 31 places.
    Soup(double density, std::uint64_t seed);

    /// The cells of row `y` from x = 32 * firstWord, the leftmost in the lowest bit.
    void generate(Coord firstWord, Coord y, std::span<std::uint32_t> words) const;

    /// The same soup, for a board whose row 0 is this one's row `rows`.
    [[nodiscard]] Soup seenFromRow(Coord rows) const {
        Soup moved = *this;
        moved.firstRow_ += rows;
        return moved;
    }
    [[nodiscard]] Coord firstRow() const { return firstRow_; }

    [[nodiscard]] bool isLive(Point cell) const;
    [[nodiscard]] Pattern cellsIn(const Rect& region) const;
    [[nodiscard]] bool isEmpty() const { return digits_ == 0; }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }

    /// The density is digits() / 2^places(), in lowest terms.
    [[nodiscard]] std::uint32_t digits() const { return digits_; }
    [[nodiscard]] int places() const { return places_; }

private:
    /// Chris Wellons's "lowbias32" permutation.
    static constexpr std::uint32_t mix(std::uint32_t value) {
        value = (value ^ value >> 16) * 0x7FEB352DU;
        value = (value ^ value >> 15) * 0x846CA68BU;
        return value ^ value >> 16;
    }

    static constexpr std::uint32_t lowHalf(Coord value) { return static_cast<std::uint32_t>(value); }
    static constexpr std::uint32_t highHalf(Coord value) { return static_cast<std::uint32_t>(value >> 32); }

    static constexpr std::uint32_t kGolden = 0x9E3779B9U;

    Coord firstRow_ = 0;
    std::uint64_t seed_;
    std::uint32_t digits_ = 0;
    int places_ = 0;
};

// In the header, and in blocks, so that the CPU engine can have it vectorised for each instruction set.
inline void Soup::generate(Coord firstWord, Coord y, std::span<std::uint32_t> words) const {
    y += firstRow_;
    const std::uint32_t seedKey = mix(mix(lowHalf(seed_) + kGolden) + highHalf(seed_));
    const std::uint32_t rowKey = mix(mix(lowHalf(y) ^ seedKey) + highHalf(y));
    const std::uint32_t rowOffset = mix(mix(lowHalf(y) + lowHalf(seed_)) + kGolden);
    constexpr std::size_t kBlock = 64;
    for (std::size_t start = 0; start < words.size(); start += kBlock) {
        const std::size_t count = std::min(kBlock, words.size() - start);
        std::array<std::uint32_t, kBlock> keys;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::uint32_t* cells = &words[start];
        for (std::size_t i = 0; i < count; ++i) {
            const auto column = static_cast<std::uint64_t>(firstWord) + start + i;
            keys[i] = mix(mix(lowHalf(column) ^ rowKey) + highHalf(column)) + rowOffset;
            cells[i] = places_ == 0 && digits_ == 1 ? ~0U : 0U;
        }
        for (int place = 0; place < places_; ++place) {
            const std::uint32_t digit = (digits_ >> place & 1) != 0 ? ~0U : 0U;
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint32_t random = mix(keys[i] += kGolden);
                cells[i] = (cells[i] & random) | (digit & (cells[i] | random));
            }
        }
    }
}

/// A seed that differs from call to call, and is short enough to type.
[[nodiscard]] std::uint64_t freshSeed();

}  // namespace vida

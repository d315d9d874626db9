#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <map>

#include "core/geometry.h"

namespace vida {

/// The bits from `first` up to but not including `last`. Either may lie outside the word.
[[nodiscard]] constexpr std::uint64_t bitRange(Coord first, Coord last) {
    const auto below = [](Coord bit) { return bit <= 0 ? 0 : bit >= 64 ? ~0ULL : (1ULL << bit) - 1; };
    return below(last) & ~below(first);
}

inline constexpr int kBlockLevel = 6;
inline constexpr int kBlockSide = 1 << kBlockLevel;

/// 64×64 cells. Cell (x, y) is bit x of word y.
using Block = std::array<std::uint64_t, kBlockSide>;

/// The cells of a Block with that corner.
[[nodiscard]] constexpr Rect rectOfBlock(Point corner) {
    return Rect::at(corner, kBlockSide, kBlockSide);
}

enum class Transform { RotateClockwise, RotateAnticlockwise, FlipLeftRight, FlipTopBottom, Transpose };

/// A finite set of cells, as sparse blocks of bits.
class CellSet {
public:
    /// Blocks sort as text is read: by row, then by column.
    struct Key {
        std::int64_t row;
        std::int64_t column;

        [[nodiscard]] static Key of(Point cell) {
            return {static_cast<std::int64_t>(cell.y >> 6), static_cast<std::int64_t>(cell.x >> 6)};
        }
        [[nodiscard]] Point corner() const { return {Coord{column} * 64, Coord{row} * 64}; }
        auto operator<=>(const Key&) const = default;
    };

    /// No block is empty, so equal sets have equal blocks.
    [[nodiscard]] const std::map<Key, Block>& blocks() const { return blocks_; }
    /// Null if it has no cell there.
    [[nodiscard]] const Block* find(Key key) const;
    [[nodiscard]] bool empty() const { return blocks_.empty(); }
    [[nodiscard]] bool contains(Point cell) const;
    [[nodiscard]] bool includes(const CellSet& other) const;
    [[nodiscard]] std::uint64_t population() const;
    [[nodiscard]] Rect bounds() const;

    /// These take the cell `start` + (i, 0) for each set bit i.
    void addWord(Point start, std::uint64_t bits);
    void removeWord(Point start, std::uint64_t bits);
    /// The block's corner may be anywhere.
    void addBlock(Point corner, const Block& block);
    void add(const CellSet& other);
    void remove(const CellSet& other);

    [[nodiscard]] CellSet moved(Point by) const;
    [[nodiscard]] CellSet clipped(const Rect& region) const;
    /// The cells that are in both.
    [[nodiscard]] CellSet within(const CellSet& other) const;
    /// Turned or flipped about the origin.
    [[nodiscard]] CellSet transformed(Transform transform) const;

    bool operator==(const CellSet&) const = default;

private:
    void merge(Key key, const Block& block);
    void removeBits(Key key, int row, std::uint64_t bits);

    std::map<Key, Block> blocks_;
};

/// Where `cell` goes when the plane is turned or flipped about the origin.
[[nodiscard]] Point transformed(Point cell, Transform transform);

}  // namespace vida

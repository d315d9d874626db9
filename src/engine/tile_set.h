#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.h"

namespace vida {

/// Calls `visit(first, end)` for each run of set bits, from the lowest.
template <typename Visit>
void forEachRunOfBits(std::span<const std::uint64_t> words, Visit visit) {
    std::int64_t first = 0;
    bool inRun = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::uint64_t before = words[i] << 1 | (inRun ? 1 : 0);
        for (std::uint64_t edges = words[i] ^ before; edges != 0; edges &= edges - 1) {
            const auto bit = static_cast<std::int64_t>(64 * i) + std::countr_zero(edges);
            if (inRun) visit(first, bit);
            first = bit;
            inRun = !inRun;
        }
    }
    if (inRun) visit(first, static_cast<std::int64_t>(64 * words.size()));
}

/// Some of the tiles of a bounded board, a bit each. Work on it costs little for rows that are empty.
/// Sets that meet in a call have the same size.
class TileSet {
public:
    TileSet() = default;
    TileSet(std::int64_t columns, std::int64_t rows);

    [[nodiscard]] std::int64_t columns() const { return columns_; }
    [[nodiscard]] std::int64_t rows() const { return rows_; }
    [[nodiscard]] std::size_t wordsPerRow() const { return wordsPerRow_; }
    [[nodiscard]] std::span<const std::uint64_t> row(std::int64_t y) const {
        return std::span(words_).subspan(y * wordsPerRow_, wordsPerRow_);
    }
    [[nodiscard]] bool contains(std::int64_t x, std::int64_t y) const {
        return (row(y)[x / 64] >> x % 64 & 1) != 0;
    }
    [[nodiscard]] std::int64_t count() const;

    /// Calls `visit(y)` from the top for each row that has tiles, and perhaps for some that have lost theirs.
    template <typename Visit>
    void forEachRow(Visit visit) const {
        forEachRunOfBits(usedRows_, [&](std::int64_t first, std::int64_t end) {
            for (std::int64_t y = first; y < end; ++y) visit(y);
        });
    }

    /// Calls `visit(y, first, end)` for each run of tiles that lies in `area`, cut to it, as text is read.
    template <typename Visit>
    void forEachRun(const Rect& area, Visit visit) const {
        const auto left = static_cast<std::int64_t>(area.left);
        const auto right = static_cast<std::int64_t>(area.right);
        const auto bottom = static_cast<std::int64_t>(area.bottom);
        for (auto y = static_cast<std::int64_t>(area.top); y < bottom; ++y) {
            const std::uint64_t usedFromHere = usedRows_[y / 64] >> y % 64;
            if (usedFromHere == 0) y |= 63;
            if ((usedFromHere & 1) == 0) continue;
            forEachRunOfBits(row(y), [&](std::int64_t first, std::int64_t end) {
                if (first < right && end > left) visit(y, std::max(first, left), std::min(end, right));
            });
        }
    }

    void add(const Rect& tiles);
    void add(const TileSet& other);
    /// Adds tile (x + i, y) for each set bit i. Several threads may do so at once.
    void addBits(std::int64_t x, std::int64_t y, std::uint64_t bits);
    void remove(const Rect& tiles);
    void remove(const TileSet& other);
    void clear();

    /// Adds the tiles of `other` and the eight around each, as far as the edges.
    void addAround(const TileSet& other);

private:
    [[nodiscard]] std::span<std::uint64_t> rowToAddTo(std::int64_t y);

    std::int64_t columns_ = 0;
    std::int64_t rows_ = 0;
    std::size_t wordsPerRow_ = 0;
    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> usedRows_;  ///< a bit for each row that may have tiles
};

}  // namespace vida

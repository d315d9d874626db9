#include "engine/tile_set.h"

#include <atomic>

#include "core/pattern.h"

namespace vida {
namespace {

/// It looks first, since writing would take the cache line from the other threads.
void setAtomically(std::uint64_t& word, std::uint64_t bits) {
    const std::atomic_ref shared(word);
    if ((bits & ~shared.load(std::memory_order_relaxed)) != 0)
        shared.fetch_or(bits, std::memory_order_relaxed);
}

}  // namespace

TileSet::TileSet(std::int64_t columns, std::int64_t rows)
    : columns_(columns),
      rows_(rows),
      wordsPerRow_(ceilDiv<std::int64_t>(columns, 64)),
      words_(wordsPerRow_ * rows),
      usedRows_(ceilDiv<std::int64_t>(rows, 64)) {}

std::span<std::uint64_t> TileSet::rowToAddTo(std::int64_t y) {
    usedRows_[y / 64] |= 1ULL << y % 64;
    return std::span(words_).subspan(y * wordsPerRow_, wordsPerRow_);
}

std::int64_t TileSet::count() const {
    std::int64_t tiles = 0;
    forEachRow([&](std::int64_t y) {
        for (const std::uint64_t word : row(y)) tiles += word != 0 ? std::popcount(word) : 0;
    });
    return tiles;
}

void TileSet::add(const Rect& tiles) {
    if (tiles.empty()) return;
    for (auto y = static_cast<std::int64_t>(tiles.top); y < tiles.bottom; ++y) {
        const std::span<std::uint64_t> words = rowToAddTo(y);
        for (Coord x = tiles.left & -64; x < tiles.right; x += 64)
            words[x / 64] |= bitRange(tiles.left - x, tiles.right - x);
    }
}

void TileSet::add(const TileSet& other) {
    other.forEachRow([&](std::int64_t y) {
        const std::span<std::uint64_t> words = rowToAddTo(y);
        std::ranges::transform(words, other.row(y), words.begin(), std::bit_or());
    });
}

void TileSet::addBits(std::int64_t x, std::int64_t y, std::uint64_t bits) {
    if (bits == 0) return;
    setAtomically(usedRows_[y / 64], 1ULL << y % 64);
    const std::size_t first = y * wordsPerRow_ + x / 64;
    const std::int64_t shift = x % 64;
    setAtomically(words_[first], bits << shift);
    const std::uint64_t overflow = shift == 0 ? 0 : bits >> (64 - shift);
    if (overflow != 0) setAtomically(words_[first + 1], overflow);
}

void TileSet::remove(const Rect& tiles) {
    for (Coord x = tiles.left & -64; x < tiles.right; x += 64) {
        const std::uint64_t kept = ~bitRange(tiles.left - x, tiles.right - x);
        for (auto y = static_cast<std::int64_t>(tiles.top); y < tiles.bottom; ++y)
            words_[y * wordsPerRow_ + static_cast<std::size_t>(x >> 6)] &= kept;
    }
}

void TileSet::remove(const TileSet& other) {
    other.forEachRow([&](std::int64_t y) {
        std::uint64_t* words = &words_[y * wordsPerRow_];
        const std::span<const std::uint64_t> removed = other.row(y);
        std::uint64_t left = 0;
        for (std::size_t i = 0; i < removed.size(); ++i) {
            words[i] &= ~removed[i];
            left |= words[i];
        }
        if (left == 0) usedRows_[y / 64] &= ~(1ULL << y % 64);
    });
}

void TileSet::clear() {
    forEachRow([&](std::int64_t y) { std::fill_n(&words_[y * wordsPerRow_], wordsPerRow_, 0); });
    std::ranges::fill(usedRows_, 0);
}

void TileSet::addAround(const TileSet& other) {
    const std::size_t last = wordsPerRow_ - 1;
    const std::uint64_t inLastWord = bitRange(0, columns_ - Coord{64} * last);
    other.forEachRow([&](std::int64_t y) {
        const std::span<const std::uint64_t> from = other.row(y);
        const std::int64_t top = std::max<std::int64_t>(y - 1, 0);
        const std::int64_t bottom = std::min(y + 2, rows_);
        for (std::size_t i = 0; i <= last; ++i) {
            std::uint64_t grown = from[i] | from[i] << 1 | from[i] >> 1;
            if (i > 0) grown |= from[i - 1] >> 63;
            if (i < last) grown |= from[i + 1] << 63;
            if (i == last) grown &= inLastWord;
            if (grown == 0) continue;
            for (std::int64_t near = top; near < bottom; ++near) rowToAddTo(near)[i] |= grown;
        }
    });
}

}  // namespace vida

#include "engine/cpu/swath_plan.h"

#include <array>
#include <cmath>

namespace vida {
namespace {

constexpr int kCounterBits = 5;
constexpr int kTallestSwath = 1 << kCounterBits;  ///< in tiles

/// The room that a piece of one tile takes.
constexpr int kNarrowestPiece = 2;

/// In tiles. Lower swaths would lose more to their margins than threads do by waiting for each other.
constexpr int kLowestForBalance = 4;

}  // namespace

void SwathPlan::cover(const TileSet& tiles, int depth, int threads) {
    left_.clear();
    left_.add(tiles);
    pieces_.clear();
    swaths_.clear();

    constexpr int kSwathsPerThread = 2;
    const std::int64_t leastSwaths = threads > 1 ? kSwathsPerThread * threads : 1;
    const auto tallest = static_cast<std::uint64_t>(tiles.count() / (leastSwaths * columns_));
    // A lone tile pays for its whole margin, and those in a lower swath for about half.
    const double leastShare = (tileRows_ + depth / 2.0) / (tileRows_ + depth);
    for (auto rows = static_cast<int>(std::bit_floor(std::clamp<std::uint64_t>(tallest, 1, kTallestSwath)));
         rows > 0; rows /= 2) {
        std::size_t most = SIZE_MAX;
        if (threads > 1 && rows > kLowestForBalance) {
            // While one thread steps the last of these, each of the others must have as much left to do.
            const std::int64_t swathsLeft = left_.count() / (std::int64_t{rows} * columns_);
            most = std::max<std::int64_t>(swathsLeft - (threads - 1), 0);
        }
        if (most > 0) fillSwaths(rows, static_cast<int>(std::lround(leastShare * rows)), most);
    }
}

std::span<const SwathPlan::Piece> SwathPlan::piecesOf(std::size_t swath) const {
    const std::size_t first = swaths_[swath].firstPiece;
    const std::size_t end = swath + 1 < size() ? swaths_[swath + 1].firstPiece : pieces_.size();
    return std::span(pieces_).subspan(first, end - first);
}

double SwathPlan::tileRows() const {
    double rows = 0;
    for (const Entry& swath : swaths_) rows += swath.rows;
    return rows;
}

void SwathPlan::fillSwaths(int rows, int least, std::size_t most) {
    const std::size_t firstPiece = pieces_.size();
    const std::size_t firstSwath = size();
    room_ = 0;
    std::int64_t bottom = 0;
    left_.forEachRow([&](std::int64_t y) {
        if (y < bottom) return;
        const std::int64_t top = y & -rows;
        bottom = top + rows;
        forEachRunOfBits(rows == 1 ? left_.row(y) : fullColumns(top, rows, least),
                         [&](std::int64_t first, std::int64_t end) { addRun(top, first, end, rows); });
    });
    if (rows == 1) return;

    const bool lastHasRoom = room_ >= kNarrowestPiece;  // lower swaths will waste less on it
    const std::size_t full = size() - firstSwath - (lastHasRoom ? 1 : 0);
    const std::size_t kept = firstSwath + std::min(full, most);
    if (kept < size()) {
        pieces_.resize(swaths_[kept].firstPiece);
        swaths_.resize(kept);
    }
    for (const Piece& piece : std::span(pieces_).subspan(firstPiece))
        left_.remove(
            Rect::at({piece.x, piece.y}, piece.columns, std::min<Coord>(rows, left_.rows() - piece.y)));
}

std::span<const std::uint64_t> SwathPlan::fullColumns(std::int64_t top, int rows, int least) {
    fullColumns_.assign(left_.wordsPerRow(), 0);
    const std::int64_t bottom = std::min(top + rows, left_.rows());
    for (std::size_t word = 0; word < fullColumns_.size(); ++word) {
        // A counter for each column, a word for each of its bits. It overflows on reaching `least`.
        std::array<std::uint64_t, kCounterBits> counter{};
        for (int bit = 0; bit < kCounterBits; ++bit)
            counter[bit] = ((kTallestSwath - least) >> bit & 1) != 0 ? ~0ULL : 0;
        for (std::int64_t y = top; y < bottom; ++y) {
            std::uint64_t carry = left_.row(y)[word];
            for (std::uint64_t& bits : counter) {
                const std::uint64_t nextCarry = bits & carry;
                bits ^= carry;
                carry = nextCarry;
            }
            fullColumns_[word] |= carry;
        }
    }
    return fullColumns_;
}

void SwathPlan::addRun(std::int64_t y, std::int64_t first, std::int64_t end, int rows) {
    while (first < end) {
        if (room_ < kNarrowestPiece) {
            swaths_.push_back({pieces_.size(), rows});
            room_ = columns_;
        }
        const auto columns = static_cast<std::int32_t>(std::min<std::int64_t>(end - first, room_ - 1));
        pieces_.push_back({static_cast<std::int32_t>(first), static_cast<std::int32_t>(y), columns});
        room_ -= columns + 1;
        first += columns;
    }
}

}  // namespace vida

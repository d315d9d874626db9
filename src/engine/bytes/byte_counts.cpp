// These are plain loops, which the compiler turns into vectors for each instruction set.
#include "engine/bytes/byte_counts.h"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bytes/byte_counts.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

constexpr int kSide = ByteRegion::kSquareSide;

/// A byte for each column, or each row, of a square.
using Line = std::array<std::uint8_t, kSide>;

/// Of the columns and the rows that have any of those bits.
Rect boundsOfBits(const Line& columns, const Line& rows, State bits) {
    const auto isUsed = [&](State state) { return (state & bits) != 0; };
    const auto first = [&](const Line& line) { return std::ranges::find_if(line, isUsed) - line.begin(); };
    const auto end = [&](const Line& line) {
        return line.rend() - std::find_if(line.rbegin(), line.rend(), isUsed);
    };
    const Rect bounds{first(columns), first(rows), end(columns), end(rows)};
    return bounds.empty() ? Rect{} : bounds;
}

/// The cells with any of those bits in each column, from row `top` up to `bottom`.
HWY_INLINE Line countColumns(const ByteRegion& square, int top, int bottom, State bits) {
    const int width = square.cells.size().width;
    Line counts{};
    for (int y = top; y < bottom; ++y) {
        const State* HWY_RESTRICT row = square.rows[y];
        for (int x = 0; x < width; ++x) counts[x] += (row[x] & bits) != 0 ? 1 : 0;
    }
    return counts;
}

SquareStatistics takeStatistics(const ByteRegion& square, State liveBits) {
    const auto [width, height] = square.cells.size();
    Line columns{};
    Line rows{};
    for (int y = 0; y < height; ++y) {
        const State* HWY_RESTRICT row = square.rows[y];
        State inRow = 0;
        for (int x = 0; x < width; ++x) {
            columns[x] |= row[x];
            inRow |= row[x];
        }
        rows[y] = inRow;
    }
    const Line counts = countColumns(square, 0, height, liveBits);
    const Point corner = square.cells.corner();
    return {std::accumulate(counts.begin(), counts.end(), 0U),
            boundsOfBits(columns, rows, liveBits).moved(corner),
            boundsOfBits(columns, rows, UINT8_MAX).moved(corner)};
}

/// Of the cells from (left, top) up to (right, bottom), of which `count` are not 0.
HWY_INLINE LightSum addLights(const ByteRegion& square, int left, int top, int right, int bottom,
                              unsigned count, const StateLights& lights) {
    LightSum sum{.cells = static_cast<float>(count)};
    for (int y = top; y < bottom; ++y) {
        const State* row = square.rows[y];
        for (int x = left; x < right; ++x) {
            const StateLight& light = lights[row[x]];
            for (std::size_t channel = 0; channel < light.size(); ++channel)
                sum.light[channel] += light[channel];
        }
    }
    return sum;
}

void fillBins(const ByteRegion& square, const BinTargets& targets) {
    const auto [width, height] = square.cells.size();
    const int level = targets.grid.level;
    const int side = 1 << level;
    std::size_t firstBin = targets.grid.indexOf({square.cells.left >> level, square.cells.top >> level});
    for (int top = 0; top < height; top += side, firstBin += targets.grid.size().width) {
        const int bottom = std::min(top + side, height);
        const Line columns = countColumns(square, top, bottom, UINT8_MAX);
        if (columns == Line{}) continue;
        for (int left = 0; left < width; left += side) {
            const int right = std::min(left + side, width);
            const std::size_t bin = firstBin + (left >> level);
            const unsigned count = std::accumulate(columns.begin() + left, columns.begin() + right, 0U);
            targets.counts[bin] = count;
            if (targets.lights != nullptr && count != 0)
                targets.tints[bin] =
                    addLights(square, left, top, right, bottom, count, *targets.lights).tint();
        }
    }
}

LightSum addUpSquare(const ByteRegion& square, const StateLights* lights) {
    const auto [width, height] = square.cells.size();
    const Line columns = countColumns(square, 0, height, UINT8_MAX);
    const unsigned count = std::accumulate(columns.begin(), columns.end(), 0U);
    if (lights == nullptr || count == 0) return {.cells = static_cast<float>(count)};
    return addLights(square, 0, 0, width, height, count, *lights);
}

HWY_INLINE void copyRow(const State* HWY_RESTRICT from, State* HWY_RESTRICT to, int width,
                        State* HWY_RESTRICT changed, State* HWY_RESTRICT occupied) {
    for (int x = 0; x < width; ++x) {
        changed[x] |= from[x] ^ to[x];
        occupied[x] |= from[x];
        to[x] = from[x];
    }
}

void copyRows(ByteRows from, ByteRows to, Extent size, const ColumnFlags& flags) {
    if (size.width == kSide) {  // the flags of a tile of the plane stay in registers
        Line changed{};
        Line occupied{};
        for (int y = 0; y < size.height; ++y) copyRow(from[y], to[y], kSide, changed.data(), occupied.data());
        std::ranges::copy(changed, flags.changed.begin());
        std::ranges::copy(occupied, flags.occupied.begin());
        return;
    }
    std::fill_n(flags.changed.begin(), size.width, 0);
    std::fill_n(flags.occupied.begin(), size.width, 0);
    for (int y = 0; y < size.height; ++y)
        copyRow(from[y], to[y], size.width, flags.changed.data(), flags.occupied.data());
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(takeStatistics);
HWY_EXPORT(fillBins);
HWY_EXPORT(addUpSquare);
HWY_EXPORT(copyRows);

SquareStatistics statisticsOf(const ByteRegion& square, State liveBits) {
    return HWY_DYNAMIC_DISPATCH(takeStatistics)(square, liveBits);
}

void setBins(const ByteRegion& square, const BinTargets& targets) {
    HWY_DYNAMIC_DISPATCH(fillBins)(square, targets);
}

LightSum sumOf(const ByteRegion& square, const StateLights* lights) {
    return HWY_DYNAMIC_DISPATCH(addUpSquare)(square, lights);
}

void copyAndCompare(ByteRows from, ByteRows to, Extent size, const ColumnFlags& flags) {
    HWY_DYNAMIC_DISPATCH(copyRows)(from, to, size, flags);
}

}  // namespace vida
#endif

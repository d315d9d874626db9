// Most of these are plain loops. Highway is here to compile them for each instruction set, so that the
// compiler may vectorise them and count bits with one instruction.
#include "engine/cpu/cpu_region.h"

#include <atomic>
#include <cstring>

#include "platform/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/cpu_region.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kWordsAtOnce = 128;

/// The number of set bits in each byte.
HWY_INLINE std::uint64_t countInBytes(std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
}

HWY_FLATTEN std::uint64_t sumOfBits(std::span<const std::uint64_t> words) {
    std::uint64_t sum = 0;
#pragma GCC unroll 8
    for (const std::uint64_t word : words) sum += __builtin_popcountll(word);
    return sum;
}

HWY_FLATTEN RegionStatistics measureRows(const CpuRegion& region) {
    std::uint64_t population = 0;
    std::int64_t left = INT64_MAX;
    std::int64_t right = 0;
    int top = region.rows();
    int bottom = 0;
    for (int y = 0; y < region.rows(); ++y) {
        const std::uint64_t* row = region.row(y);
        const std::uint64_t before = population;
        for (std::size_t i = 0; i < region.wordsPerRow; ++i) population += __builtin_popcountll(row[i]);
        if (population == before) continue;
        std::int64_t first = 0;
        auto last = static_cast<std::int64_t>(region.wordsPerRow) - 1;
        while (row[first] == 0) ++first;
        while (row[last] == 0) --last;
        left = std::min(left, 64 * first + __builtin_ctzll(row[first]));
        right = std::max(right, 64 * last + 64 - __builtin_clzll(row[last]));
        top = std::min(top, y);
        bottom = y + 1;
    }
    return {population,
            population != 0 ? Rect{left, top, right, bottom}.moved(region.cells.corner()) : Rect{}};
}

/// Counts one row of bins of up to 4×4 cells. They are numbered from the region's left edge.
template <int kLevel>
void countSmallBins(const CpuRegion& region, int y, std::size_t first, std::size_t end,
                    std::uint32_t* counts) {
    constexpr int kSide = 1 << kLevel;
    constexpr std::size_t kPerWord = 64 / kSide;
    for (std::size_t word = first / kPerWord; word * kPerWord < end; ++word) {
        std::array<std::uint64_t, kSide> rows{};
        for (int i = 0; i < std::min(kSide, region.rows() - y); ++i) rows[i] = region.row(y + i)[word];
        if (rows == decltype(rows){}) continue;
        for (std::size_t bin = std::max(first, word * kPerWord); bin < std::min(end, (word + 1) * kPerWord);
             ++bin) {
            std::uint64_t cells = 0;
            for (const std::uint64_t row : rows)
                cells = cells << kSide | (row >> bin % kPerWord * kSide & ((1U << kSide) - 1));
            counts[bin - first] = __builtin_popcountll(cells);
        }
    }
}

/// Adds up to 16 rows to one row of bins that are `kBytes` bytes wide.
template <std::size_t kBytes>
void countByteBins(const CpuRegion& region, int y, int rows, std::size_t first, std::size_t end,
                   std::uint32_t* counts) {
    for (std::size_t word = first * kBytes / 8; word * 8 < end * kBytes; word += kWordsAtOnce) {
        const std::size_t words = std::min(kWordsAtOnce, (end * kBytes + 7) / 8 - word);
        std::array<std::uint64_t, kWordsAtOnce> sums;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        const hn::ScalableTag<std::uint8_t> tag;
        constexpr std::size_t kLanes = hn::MaxLanes(tag) / 8;
        std::size_t done = 0;
        for (; kLanes > 0 && done + kLanes <= words; done += kLanes) {
            auto sum = hn::Zero(tag);
            for (int row = y; row < y + rows; ++row) {
                sum += hn::PopulationCount(
                    hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(region.row(row) + word + done)));
            }
            hn::StoreU(sum, tag, reinterpret_cast<std::uint8_t*>(&sums[done]));
        }
        for (; done < words; ++done) {
            sums[done] = 0;
            for (int row = y; row < y + rows; ++row) sums[done] += countInBytes(region.row(row)[word + done]);
        }
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(sums.data());
        const std::size_t base = word * 8 / kBytes;
        for (std::size_t bin = std::max(first, base); bin < std::min(end, base + words * 8 / kBytes); ++bin) {
            std::uint32_t count = 0;
            for (std::size_t i = 0; i < kBytes; ++i) count += bytes[(bin - base) * kBytes + i];
            counts[bin - first] += count;
        }
    }
}

/// Bins of 64×64 cells or more, which other regions share.
void countLargeBins(const CpuRegion& region, const BinGrid& grid, const Rect& bins, std::uint32_t* counts) {
    for (Coord bin = bins.left; bin < bins.right; ++bin) {
        const Rect part = Rect::at({bin << grid.level, bins.top << grid.level}, Coord{1} << grid.level,
                                   Coord{1} << grid.level);
        const Rect words = (part & region.cells).moved(-region.cells.corner()).coarsened(6);
        std::uint64_t cells = 0;
        for (int y = 0; y < region.rows(); ++y) {
            for (const std::uint64_t word :
                 std::span(region.row(y) + words.left, static_cast<std::size_t>(words.width()))) {
                cells += __builtin_popcountll(word);
            }
        }
        if (cells != 0) std::atomic_ref(counts[grid.indexOf({bin, bins.top})]) += grid.inUnits(cells);
    }
}

void addRowsToBins(const CpuRegion& region, const BinGrid& grid, std::uint32_t* counts) {
    const Rect all = region.cells.coarsened(grid.level);
    const Rect bins = all & grid.bins;
    if (grid.level >= 6) return countLargeBins(region, grid, bins, counts);
    const auto first = static_cast<std::size_t>(bins.left - all.left);
    const auto end = static_cast<std::size_t>(bins.right - all.left);
    const int side = 1 << grid.level;
    for (Coord row = bins.top; row < bins.bottom; ++row) {
        std::uint32_t* out = counts + grid.indexOf({bins.left, row});
        const int top = static_cast<int>(row - all.top) * side;
        if (grid.level < 3) {
            std::array{countSmallBins<0>, countSmallBins<1>, countSmallBins<2>}[grid.level](region, top,
                                                                                            first, end, out);
            continue;
        }
        const int bottom = std::min(top + side, region.rows());
        const auto count = std::array{countByteBins<1>, countByteBins<2>, countByteBins<4>}[grid.level - 3];
        for (int y = top; y < bottom; y += 16) count(region, y, std::min(16, bottom - y), first, end, out);
    }
}

HWY_FLATTEN void fillRows(const CpuRegion& region, const Rect& target, const Soup& soup, Point anchor) {
    const Rect part = (target & region.cells).moved(-region.cells.corner());
    const Point corner = anchor + region.cells.corner();
    const auto skew = static_cast<int>(corner.x & 63);  // between the soup's words and ours
    std::array<std::uint32_t, 2 * kWordsAtOnce + 2> halves{};
    for (Coord y = part.top; y < part.bottom; ++y) {
        for (Coord start = part.left >> 6; start << 6 < part.right; start += kWordsAtOnce) {
            const auto words = static_cast<std::size_t>(
                std::min<Coord>(kWordsAtOnce, ceilDiv<Coord>(part.right, 64) - start));
            soup.generate(2 * ((corner.x >> 6) + start), corner.y + y,
                          std::span(halves).first(2 * words + (skew != 0 ? 2 : 0)));
            for (std::size_t i = 0; i < words; ++i) {
                __uint128_t pair = 0;
                std::memcpy(&pair, &halves[2 * i], sizeof pair);
                const Coord x = (start + i) * 64;
                std::uint64_t& word = region.row(y)[start + i];
                word ^= (word ^ static_cast<std::uint64_t>(pair >> skew)) &
                        bitRange(part.left - x, part.right - x);
            }
        }
    }
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(sumOfBits);
HWY_EXPORT(measureRows);
HWY_EXPORT(addRowsToBins);
HWY_EXPORT(fillRows);

RegionStatistics statisticsOf(const CpuRegion& region) {
    return HWY_DYNAMIC_DISPATCH(measureRows)(region);
}

std::uint64_t countBits(std::span<const std::uint64_t> words) {
    return HWY_DYNAMIC_DISPATCH(sumOfBits)(words);
}

void addToBins(const CpuRegion& region, const BinGrid& grid, std::span<std::uint32_t> counts) {
    HWY_DYNAMIC_DISPATCH(addRowsToBins)(region, grid, counts.data());
}

void fillRegion(const CpuRegion& region, const Rect& target, const Soup& soup, Point anchor) {
    HWY_DYNAMIC_DISPATCH(fillRows)(region, target, soup, anchor);
}

void forEachInParallel(std::span<const CpuRegion> regions, int threads,
                       const std::function<void(std::size_t)>& work) {
    constexpr std::size_t kWordsWorthSharing = 512;  // in a row
    const bool large = !regions.empty() && regions.size() * regions[0].wordsPerRow >= kWordsWorthSharing;
    parallelFor(regions.size(), large ? threads : 1, work);
}

}  // namespace vida
#endif

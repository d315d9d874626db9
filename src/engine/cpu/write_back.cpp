#include "engine/cpu/write_back.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/write_back.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Counts the set bits in each half of each word, over the rows of a tile.
template <typename WordTag>
class HalfCounter {
public:
    using Words = hn::Vec<WordTag>;
    /// More could overflow a byte.
    static constexpr int kRowsBetweenCarries = 16;

    HWY_INLINE explicit HalfCounter(WordTag tag) : bytes_(hn::Zero(tag)), halves_(hn::Zero(tag)) {}

    HWY_INLINE void add(Words words) {
        if constexpr (hn::MaxLanes(WordTag()) == 1) {
            const std::uint64_t word = hn::GetLane(words);
            const std::uint64_t left = __builtin_popcount(static_cast<std::uint32_t>(word));
            const std::uint64_t right = __builtin_popcountll(word >> 32);
            halves_ += hn::Set(WordTag(), right << 32 | left);
        } else {
            const hn::Repartition<std::uint8_t, WordTag> byteTag;
            bytes_ += hn::BitCast(WordTag(), hn::PopulationCount(hn::BitCast(byteTag, words)));
        }
    }

    HWY_INLINE void carry() {
        const Words evenBytes = hn::Set(WordTag(), 0x00FF00FF00FF00FF);
        const Words evenPairs = hn::Set(WordTag(), 0x0000FFFF0000FFFF);
        const Words pairs = (bytes_ & evenBytes) + (hn::ShiftRight<8>(bytes_) & evenBytes);
        halves_ += (pairs + hn::ShiftRight<16>(pairs)) & evenPairs;
        bytes_ = hn::Zero(WordTag());
    }

    HWY_INLINE void store(std::uint32_t* halves) const {
        hn::StoreU(halves_, WordTag(), reinterpret_cast<std::uint64_t*>(halves));
    }

private:
    Words bytes_;
    Words halves_;
};

/// Writes the tiles from `first`, kLanes at a time and then the rest in smaller vectors.
template <bool kCounts, std::size_t kLanes>
HWY_INLINE void writeTiles(const CpuRegion& region, const WriteBack& job, std::size_t first,
                           TileReports& reports) {
    using WordTag = hn::CappedTag<std::uint64_t, kLanes>;
    constexpr int kRowsAtOnce = HalfCounter<WordTag>::kRowsBetweenCarries;
    constexpr int kSecondLevelCache = 2;
    const WordTag tag;
    const auto bitsOfLanes = [&](auto words) HWY_ATTR {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, words != hn::Zero(tag), bits.data());
        return std::uint64_t{bits[0]};
    };
    const std::size_t regionStride = region.stride;
    const std::ptrdiff_t stride = job.stride;
    const int height = region.rows();
    const std::size_t last = region.wordsPerRow - 1;
    const auto lastCells = hn::Set(tag, ~0ULL >> static_cast<int>(-region.cells.width() & 63));
    for (; first + kLanes <= region.wordsPerRow; first += kLanes) {
        const auto onBoard = hn::IfThenElse(hn::FirstN(tag, last - first), hn::Set(tag, ~0ULL), lastCells);
        const std::uint8_t* from = job.rows + first * sizeof(std::uint64_t);
        std::uint64_t* to = region.words + first;
        const std::uint64_t* ahead = job.next + first * CpuRegion::kRows;
        auto changed = hn::Zero(tag);
        auto live = hn::Zero(tag);
        HalfCounter counter(tag);
        for (int top = 0; top < height; top += kRowsAtOnce) {
            const int rows = kCounts ? kRowsAtOnce : std::min(kRowsAtOnce, height - top);
#pragma GCC unroll 4
            for (int y = 0; y < rows; ++y) {
                __builtin_prefetch(ahead, 0, kSecondLevelCache);
                const auto words = hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(from)) & onBoard;
                changed |= words ^ hn::LoadU(tag, to);
                live |= words;
                hn::StoreU(words, tag, to);
                if constexpr (kCounts) counter.add(words);
                from += stride;
                to += regionStride;
                ahead += kLanes;
            }
            if constexpr (kCounts) counter.carry();
        }
        if constexpr (kCounts) counter.store(job.halves + 2 * first);
        reports.changed |= bitsOfLanes(changed) << first;
        reports.live |= bitsOfLanes(live) << first;
    }
    if constexpr (kLanes > 1) writeTiles<kCounts, kLanes / 2>(region, job, first, reports);
}

TileReports writeRegion(const CpuRegion& region, const WriteBack& job) {
    constexpr std::size_t kLanes = hn::MaxLanes(hn::ScalableTag<std::uint64_t>());
    TileReports reports;
    if (job.halves != nullptr) {
        writeTiles<true, kLanes>(region, job, 0, reports);
    } else {
        writeTiles<false, kLanes>(region, job, 0, reports);
    }
    return reports;
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(writeRegion);

TileReports writeBack(const CpuRegion& region, const WriteBack& job) {
    return HWY_DYNAMIC_DISPATCH(writeRegion)(region, job);
}

}  // namespace vida
#endif

#include "engine/cpu/single_step.h"

#include "engine/cpu/cpu_region.h"
#include "engine/cpu/swath.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/single_step.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

constexpr int kRows = CpuRegion::kRows;

/// A row has the stride of a swath's.
using VectorRow = std::array<Bits, Swath::kVectors + 1>;

/// A vector's cells, and those on either side of each.
struct ThreeAbreast {
    Bits west, cells, east;
};

/// Reads one vector of each row, from the row above the tiles down. Beyond the first vector of a row and the
/// last, the next word may be in another panel.
template <bool kIsFirst, bool kIsLast>
class ColumnReader {
public:
    HWY_INLINE ColumnReader(const InnerTiles& tiles, int column)
        : tiles_(tiles),
          column_(column),
          offset_(-tiles.stride),
          ahead_(tiles.stride + std::ptrdiff_t{column} * kRows),
          firstLane_(hn::VecFromMask(Tag(), hn::FirstN(Tag(), 1))),
          beforeLast_(hn::VecFromMask(Tag(), hn::FirstN(Tag(), tiles.columns - 1 - column))) {}

    HWY_INLINE ThreeAbreast next() {
        const std::uint64_t* words = tiles_.first + offset_ + column_;
        const Bits cells = load(words);
        Bits before = load(words - 1);
        Bits after = load(words + 1);
        if constexpr (kIsFirst)
            before = hn::IfVecThenElse(firstLane_, hn::Set(Tag(), tiles_.west[offset_]), before);
        if constexpr (kIsLast)
            after = hn::IfVecThenElse(beforeLast_, after, hn::Set(Tag(), tiles_.east[offset_]));
        offset_ += tiles_.stride;
        return {(cells + cells) | hn::ShiftRight<63>(before), cells,
                hn::ShiftRight<1>(cells) | hn::ShiftLeft<63>(after)};
    }

    /// Asks for as much of what comes next as two rows of this column hold. It does so in the order of
    /// memory, which the processor's own prefetching cannot make out from columns.
    HWY_INLINE void prefetchTwoRows() {
        constexpr int kSecondLevelCache = 2;
        constexpr int kWordsInLine = 8;
        for (int word = 0; word < 2 * kLanes; word += kWordsInLine) {
            __builtin_prefetch(tiles_.next + ahead_ + word, 0, kSecondLevelCache);
        }
        ahead_ += 2 * kLanes;
    }

private:
    InnerTiles tiles_;
    int column_;
    std::ptrdiff_t offset_;
    std::ptrdiff_t ahead_;  ///< from the second row, as the first was read with the tiles above
    Bits firstLane_;
    Bits beforeLast_;  ///< the lanes whose east word is among the tiles
};

template <typename Reader>
HWY_INLINE void stepLifeColumn(Reader reader, VectorRow* results, int vector) {
    const auto sumNext = [&]() HWY_ATTR {
        const ThreeAbreast row = reader.next();
        return sumRow(row.west, row.cells, row.east);
    };
    Row<Bits> above = sumNext();
    Row<Bits> upper = sumNext();
#pragma GCC unroll 2
    for (int y = 0; y < kRows; y += 2) {
        reader.prefetchTwoRows();
        const Row<Bits> lower = sumNext();
        const Row<Bits> below = sumNext();
        const auto stepped = nextInLife(above, upper, lower, below);
        store(stepped[0], &results[y][vector]);
        store(stepped[1], &results[y + 1][vector]);
        above = lower;
        upper = below;
    }
}

template <typename Reader>
HWY_INLINE void stepColumn(Reader reader, const ColumnKernel* kernel, VectorRow* results, int vector) {
    if (kernel == nullptr) return stepLifeColumn(reader, results, vector);
    std::array<VectorRow, kRows + 2> inputs;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int y = 0; y < kRows + 2; ++y) {
        if (y % 2 == 0) reader.prefetchTwoRows();
        const ThreeAbreast row = reader.next();
        store(row.west, &inputs[y][0]);
        store(row.cells, &inputs[y][1]);
        store(row.east, &inputs[y][2]);
    }
    const auto bytesOf = [](Bits& bits) { return reinterpret_cast<std::uint8_t*>(&bits); };
    VectorRow& top = inputs[1];
    (*kernel)({bytesOf(top[0]), bytesOf(top[1]), bytesOf(top[2]), bytesOf(results[0][vector])}, kRows);
}

const std::uint8_t* runOnce(const InnerTiles& tiles, const ColumnKernel* kernel) {
    struct alignas(64) Results {
        std::array<std::uint8_t, kRows * sizeof(VectorRow)> bytes;
    };
    thread_local std::vector<Results> storage(1);
    std::uint8_t* bytes = storage.front().bytes.data();
    auto* results = reinterpret_cast<VectorRow*>(bytes);
    const int last = (tiles.columns - 1) / kLanes;
    if (last == 0) {
        stepColumn(ColumnReader<true, true>(tiles, 0), kernel, results, 0);
        return bytes;
    }
    stepColumn(ColumnReader<true, false>(tiles, 0), kernel, results, 0);
    for (int vector = 1; vector < last; ++vector)
        stepColumn(ColumnReader<false, false>(tiles, vector * kLanes), kernel, results, vector);
    stepColumn(ColumnReader<false, true>(tiles, last * kLanes), kernel, results, last);
    return bytes;
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(runOnce);

const std::uint8_t* stepOnce(const InnerTiles& tiles, const ColumnKernel* kernel) {
    return HWY_DYNAMIC_DISPATCH(runOnce)(tiles, kernel);
}

}  // namespace vida
#endif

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

constexpr int kLanes = kVectorBytes / sizeof(std::uint64_t);
constexpr int kRows = CpuRegion::kRows;

/// A row has the stride of a swath's.
using VectorRow = std::array<Bits, Swath::kVectors + 1>;

/// A vector's cells, and those on either side of each.
struct ThreeAbreast {
    Bits west, cells, east;
};

/// Reads one vector of each row, from the row above the tiles down.
class ColumnReader {
public:
    HWY_INLINE ColumnReader(const InnerTiles& tiles, int column)
        : tiles_(tiles),
          column_(column),
          offset_(-tiles.stride),
          beforeFirst_(hn::VecFromMask(Tag(), hn::FirstN(Tag(), column == 0 ? 1 : 0))),
          beforeLast_(hn::VecFromMask(Tag(), hn::FirstN(Tag(), tiles.columns - 1 - column))) {}

    HWY_INLINE ThreeAbreast next() {
        const std::uint64_t* words = tiles_.first + offset_ + column_;
        const Bits cells = load(words);
        const Bits before = pick(beforeFirst_, hn::Set(Tag(), tiles_.west[offset_]), load(words - 1));
        const Bits after = pick(beforeLast_, load(words + 1), hn::Set(Tag(), tiles_.east[offset_]));

        // The tiles below will probably be stepped soon, and by this thread.
        constexpr int kSecondLevelCache = 2;
        const std::ptrdiff_t below = offset_ + kRows * tiles_.stride + column_;
        __builtin_prefetch(tiles_.first + below, 0, kSecondLevelCache);
        __builtin_prefetch(tiles_.older + below, 0, kSecondLevelCache);

        offset_ += tiles_.stride;
        return {(cells + cells) | hn::ShiftRight<63>(before), cells,
                hn::ShiftRight<1>(cells) | hn::ShiftLeft<63>(after)};
    }

private:
    HWY_INLINE static Bits pick(Bits mask, Bits yes, Bits no) { return hn::IfVecThenElse(mask, yes, no); }

    InnerTiles tiles_;
    int column_;
    std::ptrdiff_t offset_;
    Bits beforeFirst_;  ///< the lane whose west word is the tiles' `west`, if any
    Bits beforeLast_;   ///< the lanes whose east word is among the tiles
};

HWY_INLINE void stepLifeColumn(ColumnReader reader, VectorRow* results, int vector) {
    const auto sumNext = [&]() HWY_ATTR {
        const ThreeAbreast row = reader.next();
        return sumRow(row.west, row.cells, row.east);
    };
    Row<Bits> above = sumNext();
    Row<Bits> upper = sumNext();
#pragma GCC unroll 2
    for (int y = 0; y < kRows; y += 2) {
        const Row<Bits> lower = sumNext();
        const Row<Bits> below = sumNext();
        const auto stepped = nextInLife(above, upper, lower, below);
        results[y][vector] = stepped[0];
        results[y + 1][vector] = stepped[1];
        above = lower;
        upper = below;
    }
}

HWY_INLINE void stepColumn(ColumnReader reader, const ColumnKernel& kernel, VectorRow* results, int vector) {
    std::array<VectorRow, kRows + 2> inputs;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (VectorRow& input : inputs) {
        const ThreeAbreast row = reader.next();
        input[0] = row.west;
        input[1] = row.cells;
        input[2] = row.east;
    }
    const auto bytesOf = [](Bits& bits) { return reinterpret_cast<std::uint8_t*>(&bits); };
    VectorRow& top = inputs[1];
    kernel({bytesOf(top[0]), bytesOf(top[1]), bytesOf(top[2]), bytesOf(results[0][vector])}, kRows);
}

const std::uint8_t* runOnce(const InnerTiles& tiles, const ColumnKernel* kernel) {
    struct alignas(64) Results {
        std::array<std::uint8_t, kRows * sizeof(VectorRow)> bytes;
    };
    thread_local std::vector<Results> storage(1);
    std::uint8_t* bytes = storage.front().bytes.data();
    auto* results = reinterpret_cast<VectorRow*>(bytes);
    for (int vector = 0; vector * kLanes < tiles.columns; ++vector) {
        const ColumnReader reader(tiles, vector * kLanes);
        if (kernel == nullptr) {
            stepLifeColumn(reader, results, vector);
        } else {
            stepColumn(reader, *kernel, results, vector);
        }
    }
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

#include "engine/hashlife/bit_stepper.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/hashlife/bit_stepper.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

// The square is always 32 rows of 32 cells, so these are the compiler's vectors of a fixed size.
using EightRows = std::uint32_t __attribute__((vector_size(32)));
using HalfRows = std::uint16_t __attribute__((vector_size(32)));

/// Vector k holds the rows 4i + k.
using Square = std::array<EightRows, 4>;

HWY_INLINE EightRows rowsAbove(EightRows rows) {
    return __builtin_shufflevector(rows, rows, 7, 0, 1, 2, 3, 4, 5, 6);
}
HWY_INLINE EightRows rowsBelow(EightRows rows) {
    return __builtin_shufflevector(rows, rows, 1, 2, 3, 4, 5, 6, 7, 0);
}

HWY_INLINE Square stepLife(const Square& square) {
    const auto sum = [](EightRows cells) HWY_ATTR { return sumRow(cells << 1, cells, cells >> 1); };
    const std::array rows{sum(square[0]), sum(square[1]), sum(square[2]), sum(square[3])};
    const auto upper =
        nextInLife(Row<EightRows>{rows[3].cells, rowsAbove(rows[3].ones), rowsAbove(rows[3].twos)}, rows[0],
                   rows[1], rows[2]);
    const auto lower =
        nextInLife(rows[1], rows[2], rows[3],
                   Row<EightRows>{rows[0].cells, rowsBelow(rows[0].ones), rowsBelow(rows[0].twos)});
    return {upper[0], upper[1], lower[0], lower[1]};
}

HWY_INLINE Square stepByKernel(const Square& square, const ColumnKernel& kernel) {
    const std::array cells{rowsAbove(square[3]), square[0], square[1], square[2], square[3],
                           rowsBelow(square[0])};
    std::array west = cells;
    std::array east = cells;
    for (EightRows& rows : west) rows <<= 1;
    for (EightRows& rows : east) rows >>= 1;
    const auto bytesOf = [](const EightRows& rows) { return reinterpret_cast<const std::uint8_t*>(&rows); };
    Square next;
    kernel({bytesOf(west[1]), bytesOf(cells[1]), bytesOf(east[1]), reinterpret_cast<std::uint8_t*>(&next)},
           next.size());
    return next;
}

HWY_FLATTEN BitLeaf stepLeaves(const std::array<const BitLeaf*, 4>& quadrants, int generations,
                               const ColumnKernel* rule) {
    std::array<HalfRows, 4> halves;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int i = 0; i < 4; ++i) std::memcpy(&halves[i], quadrants[i], sizeof(BitLeaf));
    // Each holds four rows for vector 0 and four for 2, or for 1 and 3.
    const auto join = [](HalfRows west, HalfRows east) HWY_ATTR {
        return std::array{reinterpret_cast<EightRows>(__builtin_shufflevector(
                              west, east, 0, 16, 1, 17, 2, 18, 3, 19, 8, 24, 9, 25, 10, 26, 11, 27)),
                          reinterpret_cast<EightRows>(__builtin_shufflevector(
                              west, east, 4, 20, 5, 21, 6, 22, 7, 23, 12, 28, 13, 29, 14, 30, 15, 31))};
    };
    const auto north = join(halves[0], halves[1]);
    const auto south = join(halves[2], halves[3]);
    Square square;
    for (int k = 0; k < 2; ++k) {
        square[k] = __builtin_shufflevector(north[k], south[k], 0, 1, 2, 3, 8, 9, 10, 11);
        square[k + 2] = __builtin_shufflevector(north[k], south[k], 4, 5, 6, 7, 12, 13, 14, 15);
    }

    if (rule == nullptr) {
        for (int i = 0; i < generations; ++i) square = stepLife(square);
    } else {
        for (int i = 0; i < generations; ++i) square = stepByKernel(square, *rule);
    }

    const auto middles = [](EightRows first, EightRows second) HWY_ATTR {
        return reinterpret_cast<HalfRows>(
            __builtin_shufflevector(first, second, 2, 3, 4, 5, 10, 11, 12, 13) >> 8);
    };
    const HalfRows middle =
        __builtin_shufflevector(middles(square[0], square[1]), middles(square[2], square[3]), 0, 2, 4, 6, 8,
                                10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    BitLeaf leaf;
    std::memcpy(leaf.rows.data(), &middle, sizeof middle);
    return leaf;
}

BitStepper::Kernel kernelOfTarget() {
    return stepLeaves;
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(kernelOfTarget);

BitStepper::BitStepper(const Rule& rule)
    : rule_(CompiledRule(rule), {.vectorBytes = 32, .stride = 32}),
      kernel_(HWY_DYNAMIC_DISPATCH(kernelOfTarget)()) {}

}  // namespace vida
#endif

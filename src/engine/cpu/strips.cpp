// Strips go through the generations side by side, one in each lane of a vector. A strip whose cells lie in a
// few rows is stepped only as far as they can spread, so a glider costs a small part of each tile it wakes.
#include "engine/cpu/strips.h"

#include "engine/cpu/vector_instructions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/strips.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"
#include "engine/cpu/strip_list-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Some strips, one in each lane.
using Lanes = std::array<Bits, kStripRows>;

using Square = std::array<Bits, kLanes>;

HWY_INLINE void transpose([[maybe_unused]] Square& square) {
#if HWY_TARGET == HWY_AVX2
    // ConcatEven takes it several instructions.
    for (const int i : {0, 2}) {
        const Bits lower = hn::InterleaveLower(Tag(), square[i], square[i + 1]);
        square[i + 1] = hn::InterleaveUpper(Tag(), square[i], square[i + 1]);
        square[i] = lower;
    }
    for (const int i : {0, 1}) {
        const Bits lower = hn::ConcatLowerLower(Tag(), square[i + 2], square[i]);
        square[i + 2] = hn::ConcatUpperUpper(Tag(), square[i + 2], square[i]);
        square[i] = lower;
    }
#elif HWY_TARGET != HWY_SCALAR
    for (int round = 1; round < kLanes; round *= 2) {
        const std::array before = square;
        for (int i = 0; i < kLanes / 2; ++i) {
            square[i] = hn::ConcatEven(Tag(), before[2 * i + 1], before[2 * i]);
            square[i + kLanes / 2] = hn::ConcatOdd(Tag(), before[2 * i + 1], before[2 * i]);
        }
    }
#endif
}

/// Copies `count` rows of a strip for each lane, from each entry's top.
HWY_INLINE void readLanes(const StripList::Entry* entries, Bits* rows, int count) {
    Square square;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int y = 0; y < count; y += kLanes) {
        for (int i = 0; i < kLanes; ++i) square[i] = load(entries[i].strip->row(entries[i].top) + y);
        transpose(square);
        for (int i = 0; i < kLanes; ++i) rows[y + i] = square[i];
    }
}

/// Copies `count` rows back, to `offset` rows below each entry's top.
HWY_INLINE void writeLanes(const Bits* rows, int count, const StripList::Entry* entries, int offset) {
    std::array<std::uint64_t*, kLanes> tops;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int i = 0; i < kLanes; ++i) tops[i] = entries[i].strip->row(entries[i].top + offset);
    Square square;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int y = 0; y < count; y += kLanes) {
        for (int i = 0; i < kLanes; ++i) square[i] = rows[y + i];
        transpose(square);
        for (int i = 0; i < kLanes; ++i) store(square[i], tops[i] + y);
    }
}

/// One generation of the rows from `top` up to `bottom`, an even number, in place.
HWY_INLINE void stepLife(Lanes& rows, int top, int bottom) {
    Row<Bits> above = sumWithinWords(rows[top - 1]);
    Row<Bits> upper = sumWithinWords(rows[top]);
#pragma GCC unroll 2
    for (int y = top; y < bottom; y += 2) {
        const Row<Bits> lower = sumWithinWords(rows[y + 1]);
        const Row<Bits> below = sumWithinWords(rows[y + 2]);
        const auto stepped = nextInLife(above, upper, lower, below);
        rows[y] = stepped[0];
        rows[y + 1] = stepped[1];
        above = lower;
        upper = below;
    }
}

HWY_INLINE void stepByKernel(Lanes& rows, int top, int bottom, const ColumnKernel& kernel) {
    std::array<Lanes, 3> inputs;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    auto& [west, cells, east] = inputs;
    for (int y = top - 1; y <= bottom; ++y) {
        west[y] = hn::ShiftLeft<1>(rows[y]);
        cells[y] = rows[y];
        east[y] = hn::ShiftRight<1>(rows[y]);
    }
    const auto bytesOf = [&](Lanes& lanes) { return reinterpret_cast<std::uint8_t*>(&lanes[top]); };
    kernel({bytesOf(west), bytesOf(cells), bytesOf(east), bytesOf(rows)}, bottom - top);
}

HWY_NOINLINE void stepLanes(Lanes& rows, int top, int bottom, const ColumnKernel* kernel) {
    if (kernel == nullptr) return stepLife(rows, top, bottom);
    stepByKernel(rows, top, bottom, *kernel);
}

/// Each generation takes a row less at both ends, down to the tile's own.
HWY_INLINE void stepTall(const StripList::Entry* entries, const CpuRule& rule, int depth,
                         bool oddGeneration) {
    Lanes rows;
    readLanes(entries, rows.data(), kStripRows);
    for (int margin = depth - 1; margin >= 0; --margin, oddGeneration = !oddGeneration)
        stepLanes(rows, kMargin - margin, kMargin + kTileRows + margin, rule.kernel(oddGeneration));
    writeLanes(&rows[kMargin], kTileRows, entries, kMargin);
}

/// Each generation takes a row more at both ends than the cells have reached.
HWY_INLINE void stepShort(const StripList::Entry* entries, const CpuRule& rule, int depth,
                          bool oddGeneration) {
    constexpr int kTop = kMargin + 1;
    constexpr int kBottom = kTop + kShortRows;
    Lanes rows;
    for (int y = 0; y < kTop; ++y) rows[y] = rows[kBottom + y] = hn::Zero(Tag());
    readLanes(entries, &rows[kTop], kShortRows);
    int top = kTop - 1;
    int bottom = kBottom + 1;
    for (int done = 0; done < depth; ++done, oddGeneration = !oddGeneration) {
        stepLanes(rows, top, bottom, rule.kernel(oddGeneration));
        if (!anyOf(rows[top] | rows[bottom - 1])) continue;
        --top;
        ++bottom;
    }
    writeLanes(&rows[kTop - kMargin], kShortRows + 2 * kMargin, entries, -kMargin);
}

HWY_INLINE void prefetch(const PlaneTile& tile) {
    constexpr int kRowsInCacheLine = 8;
    for (int y = 0; y < kTileRows; y += kRowsInCacheLine) hwy::Prefetch(&tile[y]);
}

void runJobs(std::span<const TileJob> jobs, const CpuRule& rule, int depth, bool oddGeneration,
             TilePool::Report* reports) {
    thread_local std::vector<StripList> storage(1);
    StripList& list = storage.front();
    list.clear();
    std::array<StripPair, TileJob::kMostAtOnce> pairs;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        prefetch(*jobs[i].next);
        pairs[i] = list.cut(jobs[i]);
        if (i > 0 && jobs[i - 1].isWestOf(jobs[i])) list.share(pairs[i - 1], pairs[i]);
    }
    for (std::size_t i = 0; i < jobs.size(); ++i) list.queue(pairs[i]);
    list.fillLanes();
    for (int first = 0; first < list.tall.size; first += kLanes)
        stepTall(&list.tall.entries[first], rule, depth, oddGeneration);
    for (int first = 0; first < list.low.size; first += kLanes)
        stepShort(&list.low.entries[first], rule, depth, oddGeneration);
    for (std::size_t i = 0; i < jobs.size(); ++i) reports[i] = joinStrips(pairs[i], jobs[i]);
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(runJobs);

ColumnLayout stripColumnLayout() {
    const int vectorBytes = vectorInstructions().vectorBytes;
    return {vectorBytes, vectorBytes};
}

void stepTiles(std::span<const TileJob> jobs, const CpuRule& rule, int depth, bool oddGeneration,
               std::span<TilePool::Report> reports) {
    HWY_DYNAMIC_DISPATCH(runJobs)(jobs, rule, depth, oddGeneration, reports.data());
}

}  // namespace vida
#endif

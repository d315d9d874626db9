// With its margins a tile is wider than a word, so it is stepped as two strips that overlap, each a column
// of words. Strips go through the generations side by side, one in each lane of a vector. A side of a tile
// that no cell can reach needs no strip, so a glider seldom costs more than one in each tile that it wakes.
#include "engine/cpu/strips.h"

#include "engine/cpu/vector_instructions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/strips.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

constexpr int kLanes = kVectorBytes / sizeof(std::uint64_t);
constexpr int kMargin = TileJob::kDeepestPass;
constexpr int kTileRows = CpuRegion::kRows;
constexpr int kStripRows = kTileRows + 2 * kMargin;

/// The west strip starts a margin before the tile, and the east strip ends a margin after it.
using Strip = std::array<std::uint64_t, kStripRows>;
/// Some strips, one in each lane.
using Lanes = std::array<Bits, kStripRows>;

/// Where a tile's strips are in a list. One that was not needed has the number of an empty strip.
struct StripNumbers {
    int west;
    int east;
};

HWY_INLINE bool anyOf(Bits bits, std::uint64_t mask = ~0ULL) {
    return !hn::AllTrue(Tag(), (bits & hn::Set(Tag(), mask)) == hn::Zero(Tag()));
}

struct StripList {
    static constexpr int kEmpty = 2 * TileJob::kMostAtOnce;

    alignas(64) std::array<Strip, kEmpty + 1> strips{};
    int size = 0;

    /// Cuts a tile's strips, and keeps those that it needs.
    HWY_INLINE StripNumbers add(const TileJob& job) {
        Strip& west = strips[size];
        Strip& east = strips[size + 1];
        Bits anyWest = hn::Zero(Tag());
        Bits anyEast = hn::Zero(Tag());
#pragma GCC unroll 24
        for (int y = 0; y < kStripRows; y += kLanes) {
            const int rowsDown = y - kMargin + kTileRows;  // from the top of the tiles above
            const auto rowsOf = [&](int column) HWY_ATTR {
                return load(&(*job.around[rowsDown / kTileRows * 3 + column])[rowsDown % kTileRows]);
            };
            const Bits middle = rowsOf(1);
            const Bits westRows = hn::ShiftLeft<kMargin>(middle) | hn::ShiftRight<64 - kMargin>(rowsOf(0));
            const Bits eastRows = hn::ShiftRight<kMargin>(middle) | hn::ShiftLeft<64 - kMargin>(rowsOf(2));
            store(westRows, &west[y]);
            store(eastRows, &east[y]);
            anyWest = anyWest | westRows;
            anyEast = anyEast | eastRows;
        }
        // Each strip alone gives two margins' width of the tile, which cells in four can reach.
        constexpr std::uint64_t kOuterHalf = (1ULL << 4 * kMargin) - 1;
        const bool needsEast = anyOf(anyEast, ~kOuterHalf);
        const bool needsWest = anyOf(anyWest, needsEast ? kOuterHalf : ~0ULL);
        if (needsEast && !needsWest) west = east;
        return {needsWest ? size++ : kEmpty, needsEast ? size++ : kEmpty};
    }
};

HWY_INLINE void transpose([[maybe_unused]] std::array<Bits, kLanes>& square) {
#if HWY_TARGET != HWY_SCALAR
    for (int round = 1; round < kLanes; round *= 2) {
        const std::array before = square;
        for (int i = 0; i < kLanes / 2; ++i) {
            square[i] = hn::ConcatEven(Tag(), before[2 * i + 1], before[2 * i]);
            square[i + kLanes / 2] = hn::ConcatOdd(Tag(), before[2 * i + 1], before[2 * i]);
        }
    }
#endif
}

/// One generation of the rows from `top` up to `bottom`, an even number, in place.
HWY_INLINE void stepLife(Lanes& rows, int top, int bottom) {
    const auto sum = [&](int y) HWY_ATTR {
        return sumRow(hn::ShiftLeft<1>(rows[y]), rows[y], hn::ShiftRight<1>(rows[y]));
    };
    Row<Bits> above = sum(top - 1);
    Row<Bits> upper = sum(top);
#pragma GCC unroll 2
    for (int y = top; y < bottom; y += 2) {
        const Row<Bits> lower = sum(y + 1);
        const Row<Bits> below = sum(y + 2);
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

/// Steps a strip for each lane.
HWY_INLINE void stepStrips(Strip* strips, const CpuRule& rule, int depth, bool oddGeneration) {
    Lanes rows;
    std::array<Bits, kLanes> square;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int y = 0; y < kStripRows; y += kLanes) {
        for (int i = 0; i < kLanes; ++i) square[i] = load(&strips[i][y]);
        transpose(square);
        for (int i = 0; i < kLanes; ++i) rows[y + i] = square[i];
    }
    for (int margin = depth - 1; margin >= 0; --margin, oddGeneration = !oddGeneration) {
        const int top = kMargin - margin;
        if (const ColumnKernel* kernel = rule.kernel(oddGeneration)) {
            stepByKernel(rows, top, kStripRows - top, *kernel);
        } else {
            stepLife(rows, top, kStripRows - top);
        }
    }
    for (int y = kMargin; y < kMargin + kTileRows; y += kLanes) {
        for (int i = 0; i < kLanes; ++i) square[i] = rows[y + i];
        transpose(square);
        for (int i = 0; i < kLanes; ++i) store(square[i], &strips[i][y]);
    }
}

/// Finds the zones of a tile in which some bits are set.
class ZoneFinder {
public:
    HWY_INLINE void add(int y, Bits rows) {
        all_ = all_ | rows;
        if (y < kMargin) top_ = top_ | rows;
        if (y >= kTileRows - kMargin) bottom_ = bottom_ | rows;
    }

    [[nodiscard]] HWY_INLINE TilePool::Zones zones() const {
        constexpr std::uint64_t kWestMargin = (1ULL << kMargin) - 1;
        constexpr std::uint64_t kEastMargin = kWestMargin << (64 - kMargin);
        return anyOf(all_) * TilePool::kAnywhere | anyOf(all_, kWestMargin) * TilePool::kWest |
               anyOf(all_, kEastMargin) * TilePool::kEast | anyOf(top_) * TilePool::kNorth |
               anyOf(bottom_) * TilePool::kSouth;
    }

    HWY_INLINE ZoneFinder() : all_(hn::Zero(Tag())), top_(all_), bottom_(all_) {}

private:
    Bits all_;
    Bits top_;
    Bits bottom_;
};

/// Where strips overlap they agree, unless one was not needed and is empty.
HWY_INLINE TilePool::Report joinStrips(const Strip& west, const Strip& east, const TileJob& job) {
    constexpr std::uint64_t kUnspoiled = ~0ULL << 2 * kMargin >> kMargin;
    const Bits unspoiled = hn::Set(Tag(), kUnspoiled);
    const Bits columns = hn::Set(Tag(), ~0ULL >> (64 - job.size.width));
    ZoneFinder changed;
    ZoneFinder live;
#pragma GCC unroll 16
    for (int y = 0; y < kTileRows; y += kLanes) {
        const Bits westRows = hn::ShiftRight<kMargin>(load(&west[kMargin + y]) & unspoiled);
        const Bits eastRows = hn::ShiftLeft<kMargin>(load(&east[kMargin + y]) & unspoiled);
        Bits rows = (westRows | eastRows) & columns;
        if (y + kLanes > job.size.height)
            rows = hn::IfThenElseZero(hn::FirstN(Tag(), std::max(job.size.height - y, 0)), rows);
        changed.add(y, rows ^ load(&(*job.next)[y]));
        live.add(y, rows);
        store(rows, &(*job.next)[y]);
    }
    return {changed.zones(), live.zones()};
}

void runJobs(std::span<const TileJob> jobs, const CpuRule& rule, int depth, bool oddGeneration,
             TilePool::Report* reports) {
    thread_local std::vector<StripList> storage(1);
    StripList& list = storage.front();
    list.size = 0;
    std::array<StripNumbers, TileJob::kMostAtOnce> numbers;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t i = 0; i < jobs.size(); ++i) numbers[i] = list.add(jobs[i]);
    for (int first = 0; first < list.size; first += kLanes)
        stepStrips(&list.strips[first], rule, depth, oddGeneration);
    for (std::size_t i = 0; i < jobs.size(); ++i)
        reports[i] = joinStrips(list.strips[numbers[i].west], list.strips[numbers[i].east], jobs[i]);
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

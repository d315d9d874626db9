// With its margins a tile is wider than a word, so it is stepped as two strips that overlap, each a column
// of words. Strips go through the generations side by side, one in each lane of a vector. A side of a tile
// that no cell can reach needs no strip, and a strip whose cells lie in a few rows is stepped only as far as
// they can spread. So a glider costs a small part of each tile that it wakes.
#include "engine/cpu/strips.h"

#include <bit>
#include <optional>

#include "engine/cpu/vector_instructions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/strips.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

constexpr int kLanes = kVectorBytes / sizeof(std::uint64_t);
constexpr int kMargin = TileJob::kDeepestPass;
constexpr int kTileRows = CpuRegion::kRows;
constexpr int kStripRows = kTileRows + 2 * kMargin;

/// The live cells of a short strip lie within so many rows.
constexpr int kShortRows = 8;

/// The west strip starts a margin before the tile, and the east strip ends a margin after it.
struct alignas(64) Strip {
    /// With room for a short strip's cells to spread beyond either end.
    std::array<std::uint64_t, kStripRows + 2 * kMargin> words;

    [[nodiscard]] std::uint64_t* row(int y) { return &words[kMargin + y]; }
    [[nodiscard]] const std::uint64_t* row(int y) const { return &words[kMargin + y]; }
};

/// Some strips, one in each lane.
using Lanes = std::array<Bits, kStripRows>;

/// What a tile is joined from. One that was not needed is an empty strip.
struct StripPair {
    Strip* west;
    Strip* east;
    int westOverhang = kMargin;  ///< how far it starts before the tile
    int eastOverhang = kMargin;  ///< how far it ends after the tile
};

HWY_INLINE bool anyOf(Bits bits, std::uint64_t mask = ~0ULL) {
    return !hn::AllTrue(Tag(), (bits & hn::Set(Tag(), mask)) == hn::Zero(Tag()));
}

/// The first of kShortRows rows that hold all of a strip's cells, if any do.
HWY_INLINE std::optional<int> shortRowsOf(const Strip& strip) {
    const bool hasBothEnds = anyOf(load(strip.row(kMargin))) && anyOf(load(strip.row(kTileRows)));
    if (hasBothEnds) return std::nullopt;
    std::uint64_t emptyRows = ~0ULL << kStripRows;
#pragma GCC unroll 24
    for (int y = 0; y < kStripRows; y += kLanes) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(Tag(), load(strip.row(y)) == hn::Zero(Tag()), bits.data());
        emptyRows |= std::uint64_t{bits[0]} << y;
    }
    const int top = std::min(std::countr_one(emptyRows), kStripRows - kShortRows);
    if (~emptyRows >> top >> kShortRows != 0) return std::nullopt;
    return top;
}

/// The strips of some tiles, and which of them need stepping.
struct StripList {
    static constexpr int kMost = 2 * TileJob::kMostAtOnce;

    struct Entry {
        Strip* strip;
        int top;  ///< the first row to read
    };

    struct Queue {
        std::array<Entry, kMost + kLanes> entries{};
        int size = 0;

        void push(Entry entry) { entries[size++] = entry; }
    };

    std::array<Strip, kMost> strips{};
    Strip empty{};
    Strip spare{};  ///< for lanes that are left over
    int used = 0;
    Queue tall;
    Queue low;

    void clear() { used = tall.size = low.size = 0; }

    /// Cuts the strips that a tile needs.
    HWY_INLINE StripPair cut(const TileJob& job) {
        Strip& west = strips[used];
        Strip& east = strips[used + 1];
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
            store(westRows, west.row(y));
            store(eastRows, east.row(y));
            anyWest = anyWest | westRows;
            anyEast = anyEast | eastRows;
        }
        // Each strip alone gives two margins' width of the tile, which cells in four can reach.
        constexpr std::uint64_t kOuterHalf = (1ULL << 4 * kMargin) - 1;
        const bool needsEast = anyOf(anyEast, ~kOuterHalf);
        const bool needsWest = anyOf(anyWest, needsEast ? kOuterHalf : ~0ULL);
        used += needsEast ? 2 : static_cast<int>(needsWest);
        return {needsWest ? &west : &empty, needsEast ? &east : &empty};
    }

    /// For tiles that are side by side. If they need all four strips, one in the middle can do for two.
    HWY_INLINE void share(StripPair& left, StripPair& right) {
        for (const Strip* strip : {left.west, left.east, right.west, right.east}) {
            if (strip == &empty) return;
        }
        if (left.westOverhang != kMargin) return;
        constexpr int kBeforeSeam = 3 * kMargin;
        for (int y = 0; y < kStripRows; y += kLanes) {
            const Bits ofLeft = hn::ShiftRight<64 - kMargin - kBeforeSeam>(load(left.east->row(y)));
            const Bits ofRight = hn::ShiftLeft<kBeforeSeam - kMargin>(load(right.west->row(y)));
            store(ofLeft | ofRight, right.west->row(y));
        }
        left.east = right.west;
        left.eastOverhang = 64 - kBeforeSeam;
        right.westOverhang = kBeforeSeam;
    }

    /// A shared strip is queued as the west one.
    HWY_INLINE void queue(const StripPair& pair) {
        if (pair.west != &empty) queue(*pair.west);
        if (pair.east != &empty && pair.eastOverhang == kMargin) queue(*pair.east);
    }

    HWY_INLINE void queue(Strip& strip) {
        const std::optional<int> top = shortRowsOf(strip);
        (top ? low : tall).push({&strip, top.value_or(0)});
    }

    /// Short strips ride in the tall ones' last lanes, where they cost nothing.
    void fillLanes() {
        while (tall.size % kLanes != 0) tall.push({low.size > 0 ? low.entries[--low.size].strip : &spare, 0});
        while (low.size % kLanes != 0) low.push({&spare, 0});
    }
};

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
HWY_INLINE TilePool::Report joinStrips(const StripPair& pair, const TileJob& job) {
    constexpr std::uint64_t kUnspoiled = ~0ULL << 2 * kMargin >> kMargin;
    const Bits unspoiled = hn::Set(Tag(), kUnspoiled);
    const Bits columns = hn::Set(Tag(), ~0ULL >> (64 - job.size.width));
    const std::uint64_t* west = pair.west->row(kMargin);
    const std::uint64_t* east = pair.east->row(kMargin);
    ZoneFinder changed;
    ZoneFinder live;
#pragma GCC unroll 16
    for (int y = 0; y < kTileRows; y += kLanes) {
        const Bits westRows = hn::ShiftRightSame(load(west + y) & unspoiled, pair.westOverhang);
        const Bits eastRows = hn::ShiftLeftSame(load(east + y) & unspoiled, pair.eastOverhang);
        Bits rows = (westRows | eastRows) & columns;
        if (y + kLanes > job.size.height)
            rows = hn::IfThenElseZero(hn::FirstN(Tag(), std::max(job.size.height - y, 0)), rows);
        changed.add(y, rows ^ load(&(*job.next)[y]));
        live.add(y, rows);
        store(rows, &(*job.next)[y]);
    }
    return {changed.zones(), live.zones()};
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
    std::array<StripPair, TileJob::kMostAtOnce> pairs;  // NOLINT(cppcoreguidelines-pro-type-member-init)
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

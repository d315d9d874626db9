// Cuts tiles of the plane into strips, and joins them again. With its margins a tile is wider than a word, so
// it is two strips that overlap, each a column of words. Tiles that lie side by side share one, and a side
// that no cell can reach needs none. Highway includes this once for each instruction set, hence the odd
// guard.
#if defined(VIDA_STRIP_LIST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_STRIP_LIST_INL_H
#undef VIDA_STRIP_LIST_INL_H
#else
#define VIDA_STRIP_LIST_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <optional>

#include "engine/cpu/gates-inl.h"
#include "engine/cpu/strips.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

inline constexpr int kMargin = TileJob::kDeepestPass;
inline constexpr int kTileRows = CpuRegion::kRows;
inline constexpr int kStripRows = kTileRows + 2 * kMargin;

/// The live cells of a short strip lie within so many rows.
inline constexpr int kShortRows = 8;

/// The west strip starts a margin before the tile, and the east strip ends a margin after it.
struct alignas(64) Strip {
    /// With room for a short strip's cells to spread beyond either end.
    std::array<std::uint64_t, kStripRows + 2 * kMargin> words;

    [[nodiscard]] std::uint64_t* row(int y) { return &words[kMargin + y]; }
    [[nodiscard]] const std::uint64_t* row(int y) const { return &words[kMargin + y]; }
};

/// What a tile is joined from. One that was not needed is an empty strip.
struct StripPair {
    Strip* west = nullptr;
    Strip* east = nullptr;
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

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

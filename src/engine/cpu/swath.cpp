// While a row is stepped its bits are interleaved: vector i holds the cells with x % 8 == i. A cell's left
// and right neighbours are then at the same place in the vectors before and after, or one byte along, and
// the rule needs no shifts.
//
// A band of rows goes through every generation before the next band is read, so that it stays in the
// first-level cache. It slides up a row each generation, onto rows that the band before left behind at that
// very generation. So nothing is computed twice.
#include "engine/cpu/swath.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/cpu/prefetcher.h"
#include "engine/cpu/vector_instructions.h"
#include "platform/memory.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/swath.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

constexpr int kVectors = Swath::kVectors;
constexpr std::ptrdiff_t kRowBytes = kVectors * kVectorBytes;
/// Between rows is a spare vector. Its first and last bytes continue the vectors that they touch.
constexpr std::ptrdiff_t kStride = kRowBytes + kVectorBytes;

/// Interleaved vectors lie in reverse, which puts the two that are read one byte along next to the spare.
constexpr std::ptrdiff_t offsetOf(int vector) {
    if (vector < 0) return offsetOf(kVectors - 1) - 1;
    if (vector == kVectors) return offsetOf(0) + 1;
    return (kVectors - 1 - vector) * kVectorBytes;
}

/// Exchanges the bits of `low` whose number has kShift set with the bits of `high` whose number has not.
template <int kShift>
HWY_INLINE void exchange(Bits& low, Bits& high, std::uint64_t lowBits) {
    const Bits mask = hn::Set(Tag(), lowBits);
    const Bits lowered = hn::ShiftRight<kShift>(low);
    if constexpr (kHasTernaryGates) {
        low = hn::IfVecThenElse(mask, low, hn::ShiftLeft<kShift>(high));
        high = hn::IfVecThenElse(mask, lowered, high);
    } else {
        const Bits difference = (lowered ^ high) & mask;
        high = high ^ difference;
        low = low ^ hn::ShiftLeft<kShift>(difference);
    }
}

enum class Order { Plain, Interleaved };

/// Transposes the 8×8 bits at each byte position of a row's vectors.
template <Order kWanted>
void reorder(std::uint8_t* first, int rows) {
    const auto place = [](Order order, int i) {
        return order == Order::Plain ? i * kVectorBytes : offsetOf(i);
    };
    constexpr Order kGiven = kWanted == Order::Plain ? Order::Interleaved : Order::Plain;
    for (std::uint8_t* row = first; row < first + rows * kStride; row += kStride) {
        std::array<Bits, kVectors> bits;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        for (int i = 0; i < kVectors; ++i) bits[i] = load(row + place(kGiven, i));
        for (const int i : {0, 2, 4, 6}) exchange<1>(bits[i], bits[i + 1], 0x5555555555555555);
        for (const int i : {0, 1, 4, 5}) exchange<2>(bits[i], bits[i + 2], 0x3333333333333333);
        for (const int i : {0, 1, 2, 3}) exchange<4>(bits[i], bits[i + 4], 0x0F0F0F0F0F0F0F0F);
        for (int i = 0; i < kVectors; ++i) store(bits[i], row + place(kWanted, i));
    }
}

/// What follows a vector's last byte is its first byte, one bit higher.
HWY_INLINE void continueVectors(std::uint8_t* row) {
    std::uint8_t* highest = row + offsetOf(kVectors - 1);
    std::uint8_t* lowest = row + offsetOf(0);
    highest[-1] = highest[kVectorBytes - 1] << 1;
    lowest[kVectorBytes] = lowest[0] >> 1;
}

HWY_INLINE void continueVectors(std::uint8_t* first, int rows) {
    for (int y = 0; y < rows; ++y) continueVectors(first + y * kStride);
}

/// Where there are registers enough, two vectors walk down together and share their loads.
constexpr int kAbreast = kHasTernaryGates ? 2 : 1;
constexpr int kWalks = kVectors / kAbreast;

/// Steps an even number of rows of the vectors from kFirst, with the sums of the last two in registers.
template <int kFirst, bool kIsLast>
HWY_INLINE void walkLife(const std::uint8_t* from, std::uint8_t* to, int rows) {
    using Sums = std::array<Row<Bits>, kAbreast>;
    const auto sum = [](const std::uint8_t* row) HWY_ATTR {
        std::array<Bits, kAbreast + 2> cells;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        for (int i = 0; i < kAbreast + 2; ++i) cells[i] = load(row + offsetOf(kFirst + i - 1));
        Sums sums;
        for (int i = 0; i < kAbreast; ++i) sums[i] = sumRow(cells[i], cells[i + 1], cells[i + 2]);
        return sums;
    };
    const auto stepTwoRows = [&](const Sums& above, const Sums& upper, Sums& lower, Sums& below) HWY_ATTR {
        lower = sum(from + kStride);
        below = sum(from + 2 * kStride);
        for (int i = 0; i < kAbreast; ++i) {
            const auto stepped = nextInLife(above[i], upper[i], lower[i], below[i]);
            store(stepped[0], to + offsetOf(kFirst + i));
            store(stepped[1], to + offsetOf(kFirst + i) + kStride);
        }
        if constexpr (kIsLast) continueVectors(to, 2);  // the scalar units have nothing else to do
        from += 2 * kStride;
        to += 2 * kStride;
    };
    const std::uint8_t* end = from + rows * kStride;
    Sums first = sum(from - kStride);
    Sums second = sum(from);
    Sums third;
    Sums fourth;
    while (true) {
        stepTwoRows(first, second, third, fourth);
        if (from == end) return;
        stepTwoRows(third, fourth, first, second);
        if (from == end) return;
    }
}

/// The middle vectors come first and last, which gives the bytes in the spare vectors time to be written.
template <int kDone = 0>
HWY_INLINE void stepLife(const std::uint8_t* from, std::uint8_t* to, int rows, Prefetcher& prefetcher) {
    constexpr bool kIsLast = kDone + kAbreast == kVectors;
    prefetcher.fetchSome();
    walkLife<(kDone + kVectors / 2) % kVectors, kIsLast>(from, to, rows);
    if constexpr (!kIsLast) stepLife<kDone + kAbreast>(from, to, rows, prefetcher);
}

/// Flattened, since a compiler that runs out of room for inlining would make a call of every two rows.
HWY_NOINLINE HWY_FLATTEN void stepRows(const ColumnKernel* kernel, const std::uint8_t* from, std::uint8_t* to,
                                       int rows, Prefetcher& prefetcher) {
    if (kernel == nullptr) return stepLife(from, to, rows, prefetcher);
    for (int done = 0; done < kVectors; ++done) {
        if (done % kAbreast == 0) prefetcher.fetchSome();
        const int i = (done + kVectors / 2) % kVectors;
        (*kernel)({from + offsetOf(i - 1), from + offsetOf(i), from + offsetOf(i + 1), to + offsetOf(i)},
                  rows);
    }
    continueVectors(to, rows);
}

void copyWholeBytes(const std::uint8_t* from, std::ptrdiff_t stride, std::uint8_t* to, int cells, int rows) {
    const int bytes = (cells + 7) / 8;
    for (int y = 0; y < rows; ++y, from += stride, to += kStride) {
        for (int i = 0; i < bytes; i += kVectorBytes) store(load(from + i), to + i);
    }
}

void copyShifted(const std::uint8_t* from, int fromBit, std::ptrdiff_t stride, std::uint8_t* to, int toBit,
                 int cells, int rows) {
    constexpr int kBytesAtOnce = 7;  // what is left of a word after any shift
    const std::uint64_t kept = (1U << toBit) - 1;
    for (int y = 0; y < rows; ++y, from += stride, to += kStride) {
        for (int i = 0; 8 * i < cells; i += kBytesAtOnce) {
            std::uint64_t word = 0;
            std::memcpy(&word, from + i, sizeof word);
            word = word >> fromBit << toBit | (to[i] & kept);
            std::memcpy(to + i, &word, sizeof word);
        }
    }
}

/// Some rows' dead cells, interleaved.
struct Wall {
    int top = 0;
    int bottom = 0;
    unsigned vectors = 0;  ///< a bit for each that has any
    std::array<std::uint8_t, kRowBytes> cells{};
};

std::vector<Wall> interleaveWalls(const std::vector<Swath::Area>& areas) {
    std::vector<Wall> walls;
    for (const Swath::Area& area : areas) {
        auto wall = std::ranges::find_if(
            walls, [&](const Wall& other) { return other.top == area.top && other.bottom == area.bottom; });
        if (wall == walls.end()) wall = walls.insert(wall, {area.top, area.bottom});
        for (int x = area.left; x < area.right; ++x) {
            const int vector = x % kVectors;
            const int place = x / kVectors;
            wall->vectors |= 1U << vector;
            wall->cells[offsetOf(vector) + place % kVectorBytes] |= 1U << place / kVectorBytes;
        }
    }
    return walls;
}

/// Takes one swath down through its bands.
class SwathStepper {
public:
    SwathStepper(const Swath& swath, const CpuRule& rule)
        : swath_(swath), rule_(rule), walls_(interleaveWalls(swath.walls)), prefetcher_(swath.sourceStride) {
        // The copies are half a row out of step within a page, which avoids 4K aliasing.
        constexpr std::ptrdiff_t kPageBytes = 4096;
        constexpr std::ptrdiff_t kPages = ceilDiv((kMostRowsHeld + 2) * kStride, kPageBytes);
        constexpr std::ptrdiff_t kCopyBytes = kPages * kPageBytes + kRowBytes / 2;
        thread_local PagedArray<std::uint8_t> storage(2 * kCopyBytes);
        for (int i = 0; i < 2; ++i) copies_[i] = &storage[i * kCopyBytes + kStride];
    }

    void run(const BandReceiver& receive) {
        const int margins = 2 * swath_.depth;
        for (int top = margins % Swath::kBandRows - Swath::kBandRows; top < margins + swath_.rows;
             top += Swath::kBandRows) {
            const int bottom = std::min(top + Swath::kBandRows, margins + swath_.rows);
            makeRoom(top, bottom);
            planPrefetches(top, bottom);
            if (bottom > 0) stepBand(std::max(top, 0), bottom);
            if (top < margins) continue;
            std::uint8_t* results = row(swath_.depth, top - swath_.depth);
            reorder<Order::Plain>(results, bottom - top);
            receive(top - margins, bottom - top, results);
        }
    }

private:
    static constexpr int kMostRowsHeld = 256;
    static constexpr unsigned kEndVectors = 1U | 1U << (kVectors - 1);

    /// Even generations are in one copy and odd ones in the other.
    [[nodiscard]] std::uint8_t* row(int generation, int y) const {
        return copies_[generation % 2] + (y - firstRowHeld_) * kStride;
    }

    /// Now and then the rows that are still needed move back to the start. A shallow pass has few of those,
    /// so it moves them often and keeps to little memory.
    void makeRoom(int top, int bottom) {
        const int rowsHeld = std::min(kMostRowsHeld, Swath::kBandRows + 8 * swath_.depth);
        if (bottom - firstRowHeld_ <= rowsHeld) return;
        const int firstNeeded = std::max(top - swath_.depth - 1, 0);
        for (int copy = 0; copy < 2; ++copy) {
            std::memmove(copies_[copy] - 1, row(copy, firstNeeded) - 1, (top - firstNeeded) * kStride);
        }
        firstRowHeld_ = firstNeeded;
    }

    /// While a band is stepped, its targets arrive, and the sources of the next.
    void planPrefetches(int top, int bottom) {
        prefetcher_.clear();
        const auto add = [&](const Swath::Source& part) {
            prefetcher_.add(part.bytes, (part.area.right - part.area.left) / 8,
                            part.area.bottom - part.area.top);
        };
        forEachWithin(swath_.sources, bottom, bottom + Swath::kBandRows, add);
        forEachWithin(swath_.targets, top - swath_.depth, bottom - swath_.depth, add);
        prefetcher_.spreadOver(swath_.depth * kWalks);
    }

    void stepBand(int top, int bottom) {
        gather(top, bottom);
        reorder<Order::Interleaved>(row(0, top), bottom - top);
        continueVectors(row(0, top), bottom - top);
        buildWalls(0, top, bottom);
        for (int generation = 1; generation <= swath_.depth; ++generation) {
            const int first = std::max(top - generation, generation);
            const int end = bottom - generation;
            if (first >= end) return;
            const bool fromOdd = swath_.oddGeneration == (generation % 2 == 1);
            stepRows(rule_.kernel(fromOdd), row(generation - 1, first), row(generation, first), end - first,
                     prefetcher_);
            if (generation < swath_.depth) buildWalls(generation, first, end);
        }
    }

    /// Calls `visit(part)` for each source's part of those rows.
    template <typename Visit>
    HWY_INLINE void forEachWithin(const std::vector<Swath::Source>& sources, int top, int bottom,
                                  Visit visit) const {
        for (const auto& [area, bytes, firstBit] : sources) {
            const Swath::Area part{area.left, std::max(top, area.top), area.right,
                                   std::min(bottom, area.bottom)};
            if (part.top >= part.bottom) continue;
            visit(Swath::Source{part, bytes + (part.top - area.top) * swath_.sourceStride, firstBit});
        }
    }

    void gather(int top, int bottom) const {
        forEachWithin(swath_.sources, top, bottom, [&](const Swath::Source& part) HWY_ATTR {
            const auto& [area, from, firstBit] = part;
            const int rows = area.bottom - area.top;
            std::uint8_t* to = row(0, area.top) + area.left / 8;
            const int cells = area.right - area.left;
            if (firstBit == 0 && area.left % 8 == 0) {
                copyWholeBytes(from, swath_.sourceStride, to, cells, rows);
            } else {
                copyShifted(from, firstBit, swath_.sourceStride, to, area.left % 8, cells, rows);
            }
        });
    }

    void buildWalls(int generation, int top, int bottom) const {
        for (const Wall& wall : walls_) {
            const int first = std::max(top, wall.top);
            const int rows = std::min(bottom, wall.bottom) - first;
            for (unsigned rest = wall.vectors; rest != 0 && rows > 0; rest &= rest - 1) {
                const std::ptrdiff_t offset = offsetOf(std::countr_zero(rest));
                const Bits dead = load(&wall.cells[offset]);
                std::uint8_t* cells = row(generation, first) + offset;
                for (int y = 0; y < rows; ++y, cells += kStride) store(andNot(load(cells), dead), cells);
            }
            if ((wall.vectors & kEndVectors) != 0) continueVectors(row(generation, first), rows);
        }
    }

    const Swath& swath_;
    const CpuRule& rule_;
    std::vector<Wall> walls_;
    Prefetcher prefetcher_;
    std::array<std::uint8_t*, 2> copies_{};
    int firstRowHeld_ = 0;
};

void runSwath(const Swath& swath, const CpuRule& rule, const BandReceiver& receive) {
    SwathStepper(swath, rule).run(receive);
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(runSwath);

int Swath::width() {
    return 8 * kVectors * vectorInstructions().vectorBytes;
}

ColumnLayout Swath::columnLayout() {
    const int vectorBytes = vectorInstructions().vectorBytes;
    return {vectorBytes, (kVectors + 1) * vectorBytes};
}

void stepSwath(const Swath& swath, const CpuRule& rule, const BandReceiver& receive) {
    HWY_DYNAMIC_DISPATCH(runSwath)(swath, rule, receive);
}

}  // namespace vida
#endif

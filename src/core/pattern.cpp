#include "core/pattern.h"

#include <algorithm>
#include <cstring>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/byte_lanes.h"
#include "core/run_joiner.h"

namespace vida {
namespace {

constexpr std::size_t kMostPlanes = 8;

/// Up to 64 cells of a row, as the set and the planes hold them.
struct SlicedWord {
    std::uint64_t occupied = 0;
    std::array<std::uint64_t, kMostPlanes> planes{};

    [[nodiscard]] State at(int x) const {
        unsigned lessOne = 0;
        for (std::size_t bit = 0; bit < kMostPlanes; ++bit) lessOne |= (planes[bit] >> x & 1) << bit;
        return static_cast<State>(lessOne + 1);
    }

    /// The cells that have the state of cell x.
    [[nodiscard]] std::uint64_t alike(int x) const {
        std::uint64_t same = occupied;
        for (const std::uint64_t plane : planes) same &= (plane >> x & 1) != 0 ? plane : ~plane;
        return same;
    }
};

/// The states of 64 cells, eight to a word.
using RowBytes = std::array<std::uint64_t, 8>;

/// Filled up with zeros.
RowBytes bytesOfRow(std::span<const State> states) {
    RowBytes row{};
    std::memcpy(row.data(), states.data(), states.size());
    return row;
}

/// The same bit of each state.
std::uint64_t gatherRow(const RowBytes& row, std::size_t bit) {
    std::uint64_t bits = 0;
#ifdef __SSE2__
    for (std::size_t part = 0; part < row.size(); part += 2) {
        const __m128i states = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&row[part]));
        const std::uint64_t highBits = _mm_movemask_epi8(_mm_slli_epi64(states, 7 - bit));
        bits |= highBits << 8 * part;
    }
#else
    for (std::size_t part = 0; part < row.size(); ++part) bits |= gatherBits(row[part] >> bit) << 8 * part;
#endif
    return bits;
}

SlicedWord slice(const RowBytes& row) {
    RowBytes nonZero{};
    RowBytes lessOne{};
    std::uint64_t bitsInUse = 0;
    for (std::size_t part = 0; part < row.size(); ++part) {
        const std::uint64_t bytes = row[part];
        nonZero[part] = (((bytes & kLowSevenBits) + kLowSevenBits) | bytes) >> 7 & kLowBitOfEachByte;
        lessOne[part] = bytes - nonZero[part];
        bitsInUse |= lessOne[part];
    }
    SlicedWord word{gatherRow(nonZero, 0)};
    for (std::size_t bit = 0; bit < kMostPlanes && bitsInUse != 0; ++bit) {
        if ((bitsInUse >> bit & kLowBitOfEachByte) != 0) word.planes[bit] = gatherRow(lessOne, bit);
    }
    return word;
}

bool hasCellAboveOne(const StateBlock& states) {
    State bitsInUse = 0;
    for (const State state : states) bitsInUse |= state;
    return bitsInUse > 1;
}

/// A byte for each cell of a row: 1 where its bit is set.
RowBytes spreadRow(std::uint64_t bits) {
    static constexpr auto kSpread = [] {
        std::array<std::uint64_t, 256> table{};
        for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = spreadBits(byte);
        return table;
    }();
    RowBytes row{};
    for (std::size_t part = 0; part < row.size(); ++part) row[part] = kSpread[bits >> 8 * part & 0xFF];
    return row;
}

/// One block of the set, and those of the planes at the same place, which may be null.
struct SlicedBlock {
    Point corner;
    const Block* occupied = nullptr;
    std::array<const Block*, kMostPlanes> planes{};

    [[nodiscard]] SlicedWord row(int y) const {
        SlicedWord word{(*occupied)[y]};
        for (std::size_t bit = 0; bit < kMostPlanes; ++bit)
            word.planes[bit] = planes[bit] != nullptr ? (*planes[bit])[y] : 0;
        return word;
    }
};

SlicedBlock slicedBlock(Pattern::Key key, const Block& occupied, std::span<const CellSet> planes) {
    SlicedBlock block{key.corner(), &occupied};
    for (std::size_t bit = 0; bit < planes.size(); ++bit) block.planes[bit] = planes[bit].find(key);
    return block;
}

void addLiveRuns(RunJoiner& runs, Point start, std::uint64_t bits) {
    while (bits != 0) {
        const int first = std::countr_zero(bits);
        runs.add({{start.x + first, start.y}, std::countr_one(bits >> first)});
        bits &= bits + (1ULL << first);
    }
}

void addStateRuns(RunJoiner& runs, Point start, const SlicedWord& word) {
    for (std::uint64_t left = word.occupied; left != 0;) {
        const int first = std::countr_zero(left);
        const int length = std::countr_one(word.alike(first) >> first);
        runs.add({{start.x + first, start.y}, length, word.at(first)});
        left &= ~bitRange(0, first + length);
    }
}

}  // namespace

Pattern::Pattern(std::initializer_list<Point> cells) {
    for (const Point cell : cells) add(cell);
}

Pattern::Pattern(CellSet cells, State state) {
    if (state == 0 || cells.empty()) return;
    for (unsigned bits = state - 1; bits != 0; bits &= bits - 1) plane(std::countr_zero(bits)) = cells;
    occupied_ = std::move(cells);
}

std::size_t Pattern::bytes() const {
    std::size_t count = blocks().size();
    for (const CellSet& cells : planes_) count += cells.blocks().size();
    return count * kBytesPerBlock;
}

bool Pattern::includes(const Pattern& other) const {
    if (!hasStates() && !other.hasStates()) return occupied_.includes(other.occupied_);
    return within(other.occupied_) == other;
}

State Pattern::at(Point cell) const {
    if (!contains(cell)) return 0;
    unsigned lessOne = 0;
    for (std::size_t bit = 0; bit < planes_.size(); ++bit)
        lessOne |= planes_[bit].contains(cell) ? 1U << bit : 0;
    return static_cast<State>(lessOne + 1);
}

StateBlock Pattern::statesOf(Key key) const {
    StateBlock states{};
    const Block* occupied = occupied_.find(key);
    if (occupied == nullptr) return states;
    const SlicedBlock block = slicedBlock(key, *occupied, planes_);
    const std::size_t planeCount = planes_.size();
    for (std::size_t y = 0; y < 64; ++y) {
        if ((*occupied)[y] == 0) continue;
        RowBytes row = spreadRow((*occupied)[y]);
        for (std::size_t bit = 0; bit < planeCount; ++bit) {
            if (block.planes[bit] == nullptr) continue;
            const RowBytes ones = spreadRow((*block.planes[bit])[y]);
            for (std::size_t part = 0; part < row.size(); ++part) row[part] += ones[part] << bit;
        }
        std::memcpy(&states[64 * y], row.data(), sizeof row);
    }
    return states;
}

State Pattern::highestState() const {
    if (!hasStates()) return empty() ? 0 : 1;
    State highest = 0;
    for (const auto& [key, block] : planes_.back().blocks())
        highest = std::max(highest, std::ranges::max(statesOf(key)));
    return highest;
}

void Pattern::forEachRun(const std::function<void(const Run&)>& visit) const {
    RunJoiner runs(visit);
    std::vector<SlicedBlock> band;
    for (auto next = blocks().begin(); next != blocks().end();) {
        band.clear();
        const std::int64_t row = next->first.row;
        for (; next != blocks().end() && next->first.row == row; ++next)
            band.push_back(slicedBlock(next->first, next->second, planes_));
        for (int y = 0; y < 64; ++y) {
            for (const SlicedBlock& block : band) {
                const Point start = block.corner + Point{0, y};
                if (hasStates()) {
                    addStateRuns(runs, start, block.row(y));
                } else {
                    addLiveRuns(runs, start, (*block.occupied)[y]);
                }
            }
        }
    }
    runs.finish();
}

void Pattern::forEachCell(const std::function<void(Point)>& visit) const {
    forEachRun([&](const Run& run) {
        for (Coord i = 0; i < run.length; ++i) visit({run.start.x + i, run.start.y});
    });
}

void Pattern::forEachPiece(Point by, const PieceVisitor& visit) const {
    Pattern piece;
    for (const auto& [key, block] : blocks()) {
        piece.occupied_.addBlock(key.corner() + by, block);
        for (std::size_t bit = 0; bit < planes_.size(); ++bit) {
            if (const Block* bits = planes_[bit].find(key))
                piece.plane(bit).addBlock(key.corner() + by, *bits);
        }
        if (piece.bytes() >= kBytesPerPiece) visit(std::exchange(piece, {}));
    }
    if (!piece.empty()) visit(piece);
}

void Pattern::addWord(Point start, std::uint64_t bits, State state) {
    if (state == 0 || bits == 0) return;
    occupied_.addWord(start, bits);
    const unsigned lessOne = state - 1;
    for (std::size_t bit = 0; bit < planes_.size() || lessOne >> bit != 0; ++bit) {
        if ((lessOne >> bit & 1) != 0) {
            plane(bit).addWord(start, bits);
        } else {
            plane(bit).removeWord(start, bits);
        }
    }
    dropEmptyPlanes();
}

void Pattern::addRun(const Run& run) {
    for (Coord done = 0; done < run.length; done += 64)
        addWord({run.start.x + done, run.start.y}, bitRange(0, run.length - done), run.state);
}

void Pattern::addRow(Point start, std::span<const State> states) {
    for (std::size_t done = 0; done < states.size(); done += 64) {
        const std::size_t count = std::min<std::size_t>(64, states.size() - done);
        const SlicedWord word = slice(bytesOfRow(states.subspan(done, count)));
        if (word.occupied == 0) continue;
        const Point first = start + Point{static_cast<Coord>(done), 0};
        occupied_.addWord(first, word.occupied);
        for (std::size_t bit = 0; bit < kMostPlanes; ++bit) {
            if (bit < planes_.size()) planes_[bit].removeWord(first, word.occupied & ~word.planes[bit]);
            if (word.planes[bit] != 0) plane(bit).addWord(first, word.planes[bit]);
        }
    }
    dropEmptyPlanes();
}

void Pattern::addBlock(Point corner, const Block& block) {
    occupied_.addBlock(corner, block);
    if (!hasStates()) return;
    CellSet added;
    added.addBlock(corner, block);
    clearPlanes(added);
}

void Pattern::addBlock(Point corner, const StateBlock& states) {
    const auto rowAt = [&](std::size_t y) { return bytesOfRow(std::span(states).subspan(64 * y, 64)); };
    Block occupied{};
    if (!hasCellAboveOne(states)) {
        for (std::size_t y = 0; y < 64; ++y) occupied[y] = gatherRow(rowAt(y), 0);
        addBlock(corner, occupied);
        return;
    }
    std::array<Block, kMostPlanes> planes{};
    for (std::size_t y = 0; y < 64; ++y) {
        const SlicedWord word = slice(rowAt(y));
        occupied[y] = word.occupied;
        for (std::size_t bit = 0; bit < kMostPlanes; ++bit) planes[bit][y] = word.planes[bit];
    }
    addBlock(corner, occupied);
    for (std::size_t bit = 0; bit < kMostPlanes; ++bit) {
        if (planes[bit] != Block{}) plane(bit).addBlock(corner, planes[bit]);
    }
}

void Pattern::add(const Pattern& other) {
    if (&other == this) return;
    occupied_.add(other.occupied_);
    clearPlanes(other.occupied_);
    for (std::size_t bit = 0; bit < other.planes_.size(); ++bit) plane(bit).add(other.planes_[bit]);
}

void Pattern::remove(const Pattern& other) {
    clearPlanes(other.occupied_);
    occupied_.remove(other.occupied_);
}

Pattern Pattern::moved(Point by) const {
    return withEachSet([&](const CellSet& cells) { return cells.moved(by); });
}

Pattern Pattern::clipped(const Rect& region) const {
    return withEachSet([&](const CellSet& cells) { return cells.clipped(region); });
}

Pattern Pattern::within(const CellSet& cells) const {
    return withEachSet([&](const CellSet& own) { return cells.within(own); });
}

Pattern Pattern::transformed(Transform transform) const {
    return withEachSet([&](const CellSet& cells) { return cells.transformed(transform); });
}

Pattern Pattern::mapped(const StateMap& map) const {
    if (!hasStates()) return {occupied_, map[1]};
    Pattern result;
    for (const auto& [key, block] : blocks()) {
        StateBlock states = statesOf(key);
        for (State& state : states) state = state != 0 ? map[state] : 0;
        result.addBlock(key.corner(), states);
    }
    return result;
}

Pattern Pattern::withEachSet(const std::function<CellSet(const CellSet&)>& change) const {
    Pattern result;
    result.occupied_ = change(occupied_);
    for (const CellSet& cells : planes_) result.planes_.push_back(change(cells));
    result.dropEmptyPlanes();
    return result;
}

CellSet& Pattern::plane(std::size_t bit) {
    if (bit >= planes_.size()) planes_.resize(bit + 1);
    return planes_[bit];
}

void Pattern::clearPlanes(const CellSet& cells) {
    for (CellSet& bits : planes_) bits.remove(cells);
    dropEmptyPlanes();
}

void Pattern::dropEmptyPlanes() {
    while (!planes_.empty() && planes_.back().empty()) planes_.pop_back();
}

}  // namespace vida

// Rules of range 1. Vectors step the cells whose neighbourhoods are plain: all under Generations, those away
// from walls and labels under History and its kin, and empty space under a tree. The rest go one by one.
#include <bit>

#include "engine/bytes/byte_kernel.h"

#ifndef VIDA_PLAIN_STEP
#define VIDA_PLAIN_STEP
namespace vida {

/// A layered rule's plain cases, as tables that a byte shuffle can look up.
struct PlainStep {
    static constexpr std::size_t kEntries = 16;
    using Table = std::array<std::uint8_t, kEntries>;

    State highestState = 0;
    State liveBits = 0;  ///< a cell is live if these of its bits are 1
    State stateCount = 0;
    /// The base rule. A byte for each upper and middle row, with a bit for each lower row.
    alignas(kEntries) std::array<Table, 4> base{};
    /// For the first states, what follows if the base rule says dead, and live. Later ones only decay.
    alignas(kEntries) std::array<Table, 2> after{};
};

}  // namespace vida
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bytes/neighbour_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<State>;
using States = hn::Vec<ByteTag>;

HWY_INLINE States each(State state) {
    return hn::Set(ByteTag(), state);
}

/// Entries past the table's end give anything.
HWY_INLINE States lookUp(const PlainStep::Table& table, States entries) {
#if HWY_TARGET == HWY_SCALAR
    return each(table[hn::GetLane(entries) % table.size()]);
#else
    return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), table.data()), entries & each(table.size() - 1));
#endif
}

/// What cells need to know of the three beside one another in a row.
struct Triples {
    States middle;
    States live;     ///< 4 for the western one, 2 for the middle, 1 for the eastern
    States highest;  ///< of their states
};

HWY_INLINE Triples triplesAt(const State* cells, States liveBits) {
    const States west = hn::LoadU(ByteTag(), cells - 1);
    const States middle = hn::LoadU(ByteTag(), cells);
    const States east = hn::LoadU(ByteTag(), cells + 1);
    const States live = hn::IfThenElseZero((west & liveBits) == each(1), each(4)) |
                        hn::IfThenElseZero((middle & liveBits) == each(1), each(2)) |
                        hn::IfThenElseZero((east & liveBits) == each(1), each(1));
    return {middle, live, hn::Max(hn::Max(west, east), middle)};
}

HWY_INLINE States stepPlainly(const PlainStep& rule, const Triples& above, const Triples& row,
                              const Triples& below) {
    alignas(PlainStep::kEntries) static constexpr PlainStep::Table kBits{1, 2, 4, 8, 16, 32, 64, 128};
    const auto isEastLive = hn::TestBit(row.live, each(1));
    const auto isSelfLive = hn::TestBit(row.live, each(2));
    const auto isWestLive = hn::TestBit(row.live, each(4));
    const States entry = above.live | hn::IfThenElseZero(isEastLive, each(8));
    const States ifWestDead =
        hn::IfThenElse(isSelfLive, lookUp(rule.base[1], entry), lookUp(rule.base[0], entry));
    const States ifWestLive =
        hn::IfThenElse(isSelfLive, lookUp(rule.base[3], entry), lookUp(rule.base[2], entry));
    const auto lives =
        hn::TestBit(hn::IfThenElse(isWestLive, ifWestLive, ifWestDead), lookUp(kBits, below.live));

    const States self = row.middle;
    const States listed = hn::IfThenElse(lives, lookUp(rule.after[1], self), lookUp(rule.after[0], self));
    const States older = self + each(1);
    const States decayed = hn::IfThenZeroElse(older == each(rule.stateCount), older);
    return hn::IfThenElse((self & each(0xF0)) == each(0), listed, decayed);
}

HWY_INLINE State nextAt(const LayeredRule& rule, const State* cell, std::ptrdiff_t stride) {
    const State* above = cell - stride;
    const State* below = cell + stride;
    return rule.next(
        {below[1], below[0], below[-1], cell[1], cell[0], cell[-1], above[1], above[0], above[-1]});
}

/// RuleTree::next(), with nothing copied.
HWY_INLINE State nextAt(const RuleTree& tree, const State* cell, std::ptrdiff_t stride) {
    const std::uint32_t* entries = tree.entries.data();
    std::size_t entry = tree.root;
    if (tree.seesCorners) {
        entry = entries[entry + cell[-stride - 1]];
        entry = entries[entry + cell[-stride + 1]];
        entry = entries[entry + cell[stride - 1]];
        entry = entries[entry + cell[stride + 1]];
    }
    entry = entries[entry + cell[-stride]];
    entry = entries[entry + cell[-1]];
    entry = entries[entry + cell[1]];
    entry = entries[entry + cell[stride]];
    return static_cast<State>(entries[entry + cell[0]]);
}

template <typename Family>
HWY_INLINE void stepColumns(const Family& rule, const PlainStep plain, const ByteJob job) {
    constexpr int kLanes = hn::MaxLanes(ByteTag());
    const States liveBits = each(plain.liveBits);
    const States highestPlain = each(plain.highestState);
    for (int x = 0; x < job.size.width; x += kLanes) {
        const std::uint64_t wanted = ~0ULL >> (64 - std::min(kLanes, job.size.width - x));
        Triples above = triplesAt(job.current[-1] + x, liveBits);
        Triples row = triplesAt(job.current[0] + x, liveBits);
        for (int y = 0; y < job.size.height; ++y) {
            const Triples below = triplesAt(job.current[y + 1] + x, liveBits);
            State* next = job.next[y] + x;
            const bool isTree = std::is_same_v<Family, RuleTree>;
            hn::StoreU(isTree ? each(0) : stepPlainly(plain, above, row, below), ByteTag(), next);

            const States highest = hn::Max(hn::Max(above.highest, below.highest), row.highest);
            std::uint64_t arePlain = 0;
            hn::StoreMaskBits(ByteTag(), hn::Max(highest, highestPlain) == highestPlain,
                              reinterpret_cast<std::uint8_t*>(&arePlain));
            for (std::uint64_t rest = wanted & ~arePlain; rest != 0; rest &= rest - 1) {
                const int lane = std::countr_zero(rest);
                next[lane] = nextAt(rule, job.current[y] + x + lane, job.current.stride);
            }
            above = row;
            row = below;
        }
    }
}

void stepLayered(const LayeredRule& rule, const PlainStep& plain, const ByteJob& job) {
    stepColumns(rule, plain, job);
}

void stepTree(const RuleTree& tree, const ByteJob& job) {
    stepColumns(tree, PlainStep(), job);
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {
namespace {

HWY_EXPORT(stepLayered);
HWY_EXPORT(stepTree);

PlainStep plainStepOf(const LayeredRule& rule) {
    constexpr State kEveryBit = 0xFF;
    PlainStep plain{.highestState = static_cast<State>(rule.plainStates() - 1),
                    .liveBits = rule.isLive(3) ? State{1} : kEveryBit,
                    .stateCount = static_cast<State>(rule.states)};
    for (unsigned neighbourhood = 0; neighbourhood < rule.base.size(); ++neighbourhood) {
        const unsigned above = neighbourhood >> 6;
        const unsigned row = neighbourhood >> 3 & 7;
        const unsigned below = neighbourhood & 7;
        if (rule.base[neighbourhood]) plain.base[row >> 1][(row & 1) << 3 | above] |= 1 << below;
    }
    for (int state = 0; state < std::min<int>(rule.plainStates(), PlainStep::kEntries); ++state) {
        plain.after[0][state] = rule.after(state, false);
        plain.after[1][state] = rule.after(state, true);
    }
    return plain;
}

class NeighbourKernel final : public ByteKernel {
public:
    explicit NeighbourKernel(Rule rule)
        : rule_(std::move(rule)),
          plain_(rule_.layered() != nullptr ? plainStepOf(*rule_.layered()) : PlainStep()) {}

    void step(const ByteJob& job, KernelScratch& /*scratch*/) const override {
        if (rule_.tree() != nullptr) return HWY_DYNAMIC_DISPATCH(stepTree)(*rule_.tree(), job);
        HWY_DYNAMIC_DISPATCH(stepLayered)(*rule_.layered(), plain_, job);
    }

    [[nodiscard]] double costOfCell() const override {
        constexpr double kInVectors = 16;
        constexpr double kOneByOne = 256;
        return rule_.tree() != nullptr ? kOneByOne : kInVectors;
    }

private:
    Rule rule_;
    PlainStep plain_;
};

}  // namespace

std::unique_ptr<ByteKernel> makeNeighbourKernel(const Rule& rule) {
    return std::make_unique<NeighbourKernel>(rule);
}

}  // namespace vida
#endif

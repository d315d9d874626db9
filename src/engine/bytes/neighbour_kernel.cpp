// Rules of range 1. Vectors step the cells whose neighbourhoods are plain: all under Generations, those away
// from walls and labels under History and its kin, and empty space under a tree. The rest go one by one.
#include <bit>

#include "engine/bytes/byte_kernel.h"
#include "rules/table.h"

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
    bool decays = false;  ///< it is a Generations rule, so all its states are plain
    bool isTotalistic = false;
    /// The base rule. A byte for each upper and middle row, with a bit for each lower row.
    alignas(kEntries) std::array<Table, 4> base{};
    /// The same if it is totalistic, by the live cells among all nine: 1 for birth, and 2 for survival.
    alignas(kEntries) Table byCount{};
    /// Unless it decays, what follows each state if the base rule says dead, and live.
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

HWY_INLINE States lookUp(const PlainStep::Table& table, States entries) {
#if HWY_TARGET == HWY_SCALAR
    return each(table[hn::GetLane(entries)]);
#else
    return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), table.data()), entries);
#endif
}

/// What cells need to know of the three beside one another in a row.
struct Triples {
    States middle;
    States middleLive;  ///< all bits set, or none
    /// Under a totalistic rule, minus their count. Otherwise 4 for the western one, 2 and 1.
    States live;
    States highest;  ///< of their states
};

template <bool kTotalistic>
HWY_INLINE Triples triplesAt(const State* cells, States liveBits) {
    const States west = hn::LoadU(ByteTag(), cells - 1);
    const States middle = hn::LoadU(ByteTag(), cells);
    const States east = hn::LoadU(ByteTag(), cells + 1);
    const States westLive = hn::VecFromMask(ByteTag(), (west & liveBits) == each(1));
    const States middleLive = hn::VecFromMask(ByteTag(), (middle & liveBits) == each(1));
    const States eastLive = hn::VecFromMask(ByteTag(), (east & liveBits) == each(1));
    const States live = kTotalistic ? westLive + middleLive + eastLive
                                    : (westLive & each(4)) | (middleLive & each(2)) | (eastLive & each(1));
    return {middle, middleLive, live, hn::Max(hn::Max(west, east), middle)};
}

template <bool kTotalistic>
HWY_INLINE hn::Mask<ByteTag> liveByBase(const PlainStep& rule, const Triples& above, const Triples& row,
                                        const Triples& below) {
    if constexpr (kTotalistic) {
        const States count = each(0) - above.live - row.live - below.live;
        return hn::TestBit(lookUp(rule.byCount, count), each(1) - row.middleLive);
    }
    alignas(PlainStep::kEntries) static constexpr PlainStep::Table kBits{1, 2, 4, 8, 16, 32, 64, 128};
    const auto isEastLive = hn::TestBit(row.live, each(1));
    const auto isSelfLive = hn::MaskFromVec(row.middleLive);
    const auto isWestLive = hn::TestBit(row.live, each(4));
    const States entry = above.live | hn::IfThenElseZero(isEastLive, each(8));
    const States ifWestDead =
        hn::IfThenElse(isSelfLive, lookUp(rule.base[1], entry), lookUp(rule.base[0], entry));
    const States ifWestLive =
        hn::IfThenElse(isSelfLive, lookUp(rule.base[3], entry), lookUp(rule.base[2], entry));
    return hn::TestBit(hn::IfThenElse(isWestLive, ifWestLive, ifWestDead), lookUp(kBits, below.live));
}

template <bool kDecays>
HWY_INLINE States stepPlainly(const PlainStep& rule, States self, hn::Mask<ByteTag> lives) {
    if constexpr (kDecays) {
        const States oneUnlessEmpty = hn::Min(self, each(1));
        const States older = self + oneUnlessEmpty;
        const States decayed = hn::IfThenZeroElse(older == each(rule.stateCount), older);
        return hn::IfThenElse(hn::And(lives, self == oneUnlessEmpty), each(1), decayed);
    }
    const States entry = self & each(PlainStep::kEntries - 1);
    return hn::IfThenElse(lives, lookUp(rule.after[1], entry), lookUp(rule.after[0], entry));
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

template <bool kDecays, bool kTotalistic, typename Family>
HWY_INLINE void stepColumns(const Family& rule, const PlainStep plain, const ByteJob job) {
    constexpr int kLanes = hn::MaxLanes(ByteTag());
    const States liveBits = each(kDecays ? UINT8_MAX : plain.liveBits);
    const States highestPlain = each(plain.highestState);
    for (int x = 0; x < job.size.width; x += kLanes) {
        const std::uint64_t wanted = ~0ULL >> (64 - std::min(kLanes, job.size.width - x));
        Triples above = triplesAt<kTotalistic>(job.current[-1] + x, liveBits);
        Triples row = triplesAt<kTotalistic>(job.current[0] + x, liveBits);
        for (int y = 0; y < job.size.height; ++y) {
            const Triples below = triplesAt<kTotalistic>(job.current[y + 1] + x, liveBits);
            State* next = job.next[y] + x;
            const auto lives = liveByBase<kTotalistic>(plain, above, row, below);
            const bool isTree = std::is_same_v<Family, RuleTree>;
            hn::StoreU(isTree ? each(0) : stepPlainly<kDecays>(plain, row.middle, lives), ByteTag(), next);

            const States highest = hn::Max(hn::Max(above.highest, below.highest), row.highest);
            std::uint64_t arePlain = 0;
            hn::StoreMaskBits(ByteTag(), hn::Max(highest, highestPlain) == highestPlain,
                              reinterpret_cast<std::uint8_t*>(&arePlain));
            for (std::uint64_t rest = kDecays ? 0 : wanted & ~arePlain; rest != 0; rest &= rest - 1) {
                const int lane = std::countr_zero(rest);
                next[lane] = nextAt(rule, job.current[y] + x + lane, job.current.stride);
            }
            above = row;
            row = below;
        }
    }
}

void stepLayered(const LayeredRule& rule, const PlainStep& plain, const ByteJob& job) {
    if (plain.decays && plain.isTotalistic) return stepColumns<true, true>(rule, plain, job);
    if (plain.decays) return stepColumns<true, false>(rule, plain, job);
    if (plain.isTotalistic) return stepColumns<false, true>(rule, plain, job);
    stepColumns<false, false>(rule, plain, job);
}

void stepTree(const RuleTree& tree, const ByteJob& job) {
    stepColumns<false, true>(tree, PlainStep(), job);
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
                    .stateCount = static_cast<State>(rule.states),
                    .decays = rule.kind == LayeredRule::Kind::Decay};
    const auto bitOfSelf = [](unsigned neighbourhood) { return (neighbourhood & kCentreBit) != 0 ? 2 : 1; };
    for (unsigned neighbourhood = 0; neighbourhood < rule.base.size(); ++neighbourhood) {
        const unsigned above = neighbourhood >> 6;
        const unsigned row = neighbourhood >> 3 & 7;
        const unsigned below = neighbourhood & 7;
        if (!rule.base[neighbourhood]) continue;
        plain.base[row >> 1][(row & 1) << 3 | above] |= 1 << below;
        plain.byCount[std::popcount(neighbourhood)] |= bitOfSelf(neighbourhood);
    }
    plain.isTotalistic =
        rule.base == tabulate([&](unsigned neighbourhood) {
            return (plain.byCount[std::popcount(neighbourhood)] & bitOfSelf(neighbourhood)) != 0;
        });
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

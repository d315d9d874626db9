// Vectors of the sums of Larger than Life. Highway includes this once for each instruction set, hence the odd
// guard.
#if defined(VIDA_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_SUMS_INL_H
#undef VIDA_SUMS_INL_H
#else
#define VIDA_SUMS_INL_H
#endif

#include <hwy/highway.h>

#include <span>

#include "rules/range_rule.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Vectors of sums, and of as many cells.
template <typename Sum>
struct SumLanes {
    using Tag = hn::ScalableTag<Sum>;
    using StateTag = hn::Rebind<State, Tag>;
    using Sums = hn::Vec<Tag>;
    static constexpr int kLanes = hn::MaxLanes(Tag());

    static HWY_INLINE Sums every(std::uint32_t value) { return hn::Set(Tag(), static_cast<Sum>(value)); }
    static HWY_INLINE Sums load(const Sum* sums) { return hn::LoadU(Tag(), sums); }
    static HWY_INLINE void store(Sums sums, Sum* to) { hn::StoreU(sums, Tag(), to); }
    template <typename Number>
    static HWY_INLINE Sums widened(const Number* numbers) {
        if constexpr (sizeof(Number) == sizeof(Sum)) {
            return load(numbers);
        } else {
            return hn::PromoteTo(Tag(), hn::LoadU(hn::Rebind<Number, Tag>(), numbers));
        }
    }
    static HWY_INLINE Sums minusOneIfLive(const State* cells) {
        return hn::VecFromMask(Tag(), widened(cells) == every(1));
    }
};

/// Tells which sums are in some intervals. Most rules have one, which stays in registers.
template <typename Sum>
class IntervalTest {
    using Lanes = SumLanes<Sum>;
    using Sums = typename Lanes::Sums;

public:
    HWY_INLINE explicit IntervalTest(std::span<const Interval> intervals)
        : first_(intervals.empty() ? Interval{1, 0} : intervals.front()),
          rest_(intervals.subspan(intervals.empty() ? 0 : 1)) {}

    /// All bits are set for those that are.
    [[nodiscard]] HWY_INLINE Sums operator()(Sums sums) const {
        Sums found = first_.holds(sums);
        if (HWY_LIKELY(rest_.empty())) return found;
        for (const Interval interval : rest_) found |= Bounds(interval).holds(sums);
        return found;
    }

private:
    /// The interval is moved to the lowest signed numbers, so that one comparison does.
    struct Bounds {
        static constexpr std::uint32_t kSignBit = 1U << (8 * sizeof(Sum) - 1);

        HWY_INLINE explicit Bounds(Interval interval)
            : offset(Lanes::every(kSignBit - interval.least)),
              end(Lanes::every(kSignBit + interval.most - interval.least + 1)) {}

        [[nodiscard]] HWY_INLINE Sums holds(Sums sums) const {
            const hn::RebindToSigned<typename Lanes::Tag> tag;
            const auto isBelowEnd = hn::BitCast(tag, sums + offset) < hn::BitCast(tag, end);
            return hn::BitCast(typename Lanes::Tag(), hn::VecFromMask(tag, isBelowEnd));
        }

        Sums offset;
        Sums end;
    };

    Bounds first_;
    std::span<const Interval> rest_;
};

/// Gives a row's cells their next states, from their sums.
template <typename Sum>
class Decider {
    using Lanes = SumLanes<Sum>;
    using Sums = typename Lanes::Sums;

public:
    HWY_INLINE Decider(const RangeRule::Conditions& conditions, int states, const State* current, State* next)
        : birth_(conditions.birth),
          survival_(conditions.survival),
          states_(Lanes::every(states)),
          current_(current),
          next_(next) {}

    HWY_INLINE void decide(Sums sums, int x) const {
        const Sums one = Lanes::every(1);
        const Sums self = Lanes::widened(current_ + x);
        const auto isEmpty = self == Lanes::every(0);
        const Sums lives =
            hn::IfThenElseZero(isEmpty, birth_(sums)) | hn::IfThenElseZero(self == one, survival_(sums));
        const Sums older = self + one;
        const Sums decayed = hn::IfThenZeroElse(hn::Or(isEmpty, older == states_), older);
        const Sums next = hn::IfVecThenElse(lives, one, decayed);
        const typename Lanes::StateTag tag;
        if constexpr (sizeof(Sum) == sizeof(State)) {
            hn::StoreU(next, tag, next_ + x);
        } else {
            hn::StoreU(hn::TruncateTo(tag, next), tag, next_ + x);
        }
    }

private:
    IntervalTest<Sum> birth_;
    IntervalTest<Sum> survival_;
    Sums states_;
    const State* current_;
    State* next_;
};

/// Counts the live cells of one row into `length` columns, and those of another out of them.
template <typename Count>
HWY_INLINE void slideCounts(const State* entering, const State* leaving, Count* counts, int length) {
    using Lanes = SumLanes<Count>;
    for (int x = 0; x < length; x += Lanes::kLanes) {
        const auto change = Lanes::minusOneIfLive(leaving + x) - Lanes::minusOneIfLive(entering + x);
        Lanes::store(Lanes::load(counts + x) + change, counts + x);
    }
}

/// The running sums of `length` numbers, which is whole vectors of sums. They may replace the numbers.
template <typename Number, typename Sum>
HWY_INLINE void runAcross(const Number* numbers, Sum* sums, int length) {
#if HWY_TARGET == HWY_SCALAR
    Sum before = 0;
    for (int x = 0; x < length; ++x) sums[x] = before += numbers[x];
#else
    // Shifts are cheap only within blocks of 16 bytes. So first each is summed, and then they are joined.
    using Lanes = SumLanes<Sum>;
    constexpr int kInBlock = 16 / sizeof(Sum);
    const typename Lanes::Tag tag;
    for (int x = 0; x < length; x += Lanes::kLanes) {
        auto within = Lanes::widened(numbers + x);
        within += hn::ShiftLeftLanes<1>(tag, within);
        within += hn::ShiftLeftLanes<2>(tag, within);
        if constexpr (kInBlock > 4) within += hn::ShiftLeftLanes<4>(tag, within);
        Lanes::store(within, sums + x);
    }
    const hn::Full128<Sum> blockTag;
    auto before = hn::Zero(blockTag);
    for (int x = 0; x < length; x += Lanes::kLanes) {
        for (int block = x; block < x + Lanes::kLanes; block += kInBlock) {
            const auto within = hn::LoadU(blockTag, sums + block);
            hn::StoreU(within + before, blockTag, sums + block);
            before += hn::Broadcast<kInBlock - 1>(within);
        }
    }
#endif
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Larger than Life, a row at a time. Sums have 16 bits where that is enough, and else 32.
#include <numeric>
#include <span>

#include "engine/bytes/byte_kernel.h"
#include "rules/range_plan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bytes/range_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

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
    static HWY_INLINE Sums widened(const State* cells) {
        return hn::PromoteTo(Tag(), hn::LoadU(StateTag(), cells));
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
        const typename Lanes::StateTag tag;
        hn::StoreU(hn::TruncateTo(tag, hn::IfVecThenElse(lives, one, decayed)), tag, next_ + x);
    }

private:
    IntervalTest<Sum> birth_;
    IntervalTest<Sum> survival_;
    Sums states_;
    const State* current_;
    State* next_;
};

template <typename Sum>
class RangeStepper : SumLanes<Sum> {
    using Lanes = SumLanes<Sum>;
    using Lanes::every;
    using Lanes::kLanes;
    using Lanes::load;
    using Lanes::minusOneIfLive;
    using Lanes::store;
    using Sums = typename Lanes::Sums;

public:
    RangeStepper(const RangeRule& rule, const RangePlan& plan, const ByteJob& job, KernelScratch& scratch)
        : rule_(rule),
          plan_(plan),
          job_(job),
          scratch_(scratch),
          left_(rule.reach.width + RangePlan::kMargin),
          length_(ceilDiv(job.size.width + 2 * left_, kLanes) * kLanes),
          stride_(length_ + (kVectorsAtOnce + 1) * kLanes) {}

    /// Each column's count of live cells slides down the rows. A cell's sum is then the difference of two
    /// running sums along the row, so neither step costs more for a larger box.
    void stepBox() {
        const auto [across, down] = rule_.reach;
        clearRows(2);
        Sum* columns = row(0);
        Sum* running = row(1);
        const Sum* last = running + left_ + across;
        const Sum* beforeFirst = running + left_ - across - 1;
        for (int y = -down; y <= down; ++y) addLive(job_.current[y], columns);
        for (int y = 0; y < job_.size.height; ++y) {
            if (y > 0) slide(job_.current[y + down], job_.current[y - down - 1], columns);
            runAcross(columns, running);
            const Decider<Sum> decider = deciderOf(y);
            for (int x = 0, end = job_.size.width; x < end; x += kLanes)
                decider.decide(load(last + x) - load(beforeFirst + x), x);
        }
    }

    /// Rows of running sums go round a ring that holds all that the taps reach.
    void stepByTaps() {
        const int down = rule_.reach.height;
        const int ringRows = 2 * down + 1 + RangePlan::kMargin;
        const int stages = static_cast<int>(plan_.directions.size());
        clearRows(ringRows + stages * kRowsOfStage);
        const auto inRing = [&](int y) { return row((y + 2 * ringRows) % ringRows); };

        std::array<Sources, 2> sources;
        for (std::size_t parity = 0; parity < sources.size(); ++parity) {
            for (const auto [dx, dy, factor] : plan_.taps[parity])
                sources[parity].add(inRing(dy) + left_ + dx, factor);
        }
        for (int y = -down; y < job_.size.height + down; ++y) {
            takeValues(job_.current[y], inRing(y));
            for (int stage = 0; stage < stages; ++stage)
                runAlong(plan_.directions[stage], y + down, ringRows + stage * kRowsOfStage, inRing(y));
            if (y < down) continue;
            finishRow(sources, y - down);
            for (Sources& each : sources) each.moveDown(stride_, row(0), row(ringRows));
        }
    }

private:
    /// A direction looks up to two rows back.
    static constexpr int kRowsOfStage = 3;
    /// They share the work of fetching each tap.
    static constexpr int kVectorsAtOnce = 4;
    static_assert(kVectorsAtOnce * kLanes <= ByteJob::kSlack);
    using Batch = std::array<Sums, kVectorsAtOnce>;

    /// Where a row's taps read. Most have a factor of 1 or -1, and need no multiplication.
    struct Sources {
        std::vector<const Sum*> added;
        std::vector<const Sum*> subtracted;
        std::vector<std::pair<const Sum*, std::int32_t>> scaled;

        void moveDown(std::ptrdiff_t stride, const Sum* ring, const Sum* ringEnd) {
            const auto move = [&](const Sum*& sums) {
                sums += ringEnd - sums > stride ? stride : stride - (ringEnd - ring);
            };
            std::ranges::for_each(added, move);
            std::ranges::for_each(subtracted, move);
            for (auto& [sums, factor] : scaled) move(sums);
        }
        void add(const Sum* sums, std::int32_t factor) {
            if (factor == 1) return added.push_back(sums);
            if (factor == -1) return subtracted.push_back(sums);
            scaled.emplace_back(sums, factor);
        }
    };

    // A row of sums starts `left_` cells before the job's, and has zeros on either side.

    void clearRows(int count) {
        const std::size_t bytes = sizeof(Sum) * count * stride_;
        scratch_.assign(ceilDiv(bytes + sizeof(Sums), sizeof(KernelScratch::value_type)), 0);
    }
    [[nodiscard]] Sum* row(int index) const {
        return reinterpret_cast<Sum*>(scratch_.data()) + std::ptrdiff_t{index} * stride_ + kLanes;
    }

    [[nodiscard]] HWY_INLINE Decider<Sum> deciderOf(int y) const {
        return {plan_.phases[job_.oddGeneration ? 1 : 0], rule_.states, job_.current[y], job_.next[y]};
    }

    HWY_INLINE void addLive(const State* cells, Sum* counts) const {
        const State* first = cells - left_;
        for (int x = 0, end = length_; x < end; x += kLanes)
            store(load(counts + x) - minusOneIfLive(first + x), counts + x);
    }

    HWY_INLINE void slide(const State* entering, const State* leaving, Sum* counts) const {
        entering -= left_;
        leaving -= left_;
        for (int x = 0, end = length_; x < end; x += kLanes)
            store(load(counts + x) - minusOneIfLive(entering + x) + minusOneIfLive(leaving + x), counts + x);
    }

    HWY_INLINE void takeValues(const State* cells, Sum* values) const {
        const State* first = cells - left_;
        if (countsOnlyLive_) {
            for (int x = 0, end = length_; x < end; x += kLanes)
                store(every(0) - minusOneIfLive(first + x), values + x);
        } else {
            for (int x = 0; x < length_; ++x) values[x] = rule_.values[first[x]];
        }
    }

    HWY_INLINE void runAcross(const Sum* values, Sum* sums) const {
#if HWY_TARGET == HWY_SCALAR
        std::partial_sum(values, values + length_, sums);
#else
        // Shifts are cheap only within blocks of 16 bytes. So first each is summed, and then they are joined.
        constexpr int kInBlock = 16 / sizeof(Sum);
        const typename Lanes::Tag tag;
        const int end = length_;
        for (int x = 0; x < end; x += kLanes) {
            Sums within = load(values + x);
            within += hn::ShiftLeftLanes<1>(tag, within);
            within += hn::ShiftLeftLanes<2>(tag, within);
            if constexpr (kInBlock > 4) within += hn::ShiftLeftLanes<4>(tag, within);
            store(within, sums + x);
        }
        const hn::Full128<Sum> blockTag;
        auto before = hn::Zero(blockTag);
        for (int x = 0; x < end; x += kLanes) {
            for (int block = x; block < x + kLanes; block += kInBlock) {
                const auto within = hn::LoadU(blockTag, sums + block);
                hn::StoreU(within + before, blockTag, sums + block);
                before += hn::Broadcast<kInBlock - 1>(within);
            }
        }
#endif
    }

    /// Replaces row number `index` by its running sums. The stage keeps those of the last rows, from
    /// `firstRow`.
    HWY_INLINE void runAlong(RangePlan::Direction direction, int index, int firstRow, Sum* sums) const {
        if (direction.dy == 0) return runAcross(sums, sums);
        Sum* kept = row(firstRow + index % kRowsOfStage);
        const Sum* behind =
            row(firstRow + (index + kRowsOfStage - direction.dy) % kRowsOfStage) - direction.dx;
        for (int x = 0, end = length_; x < end; x += kLanes) {
            const Sums running = load(sums + x) + load(behind + x);
            store(running, sums + x);
            store(running, kept + x);
        }
    }

    static HWY_INLINE Batch addTaps(const Sources& sources, int x) {
        Batch sums{every(0), every(0), every(0), every(0)};
        for (const Sum* source : sources.added) {
            for (int i = 0; i < kVectorsAtOnce; ++i) sums[i] += load(source + x + i * kLanes);
        }
        for (const Sum* source : sources.subtracted) {
            for (int i = 0; i < kVectorsAtOnce; ++i) sums[i] -= load(source + x + i * kLanes);
        }
        for (const auto& [source, factor] : sources.scaled) {
            for (int i = 0; i < kVectorsAtOnce; ++i) sums[i] += load(source + x + i * kLanes) * every(factor);
        }
        return sums;
    }

    HWY_INLINE void finishRow(const std::array<Sources, 2>& sources, int y) const {
        const Decider<Sum> decider = deciderOf(y);
        for (int x = 0; x < job_.size.width; x += kVectorsAtOnce * kLanes) {
            Batch sums = addTaps(sources[0], x);
            if (rule_.flipsOnOddCells) {
                const Batch flipped = addTaps(sources[1], x);
                for (int i = 0; i < kVectorsAtOnce; ++i) {
                    const Sums places =
                        hn::Iota(typename Lanes::Tag(), (x + i * kLanes + y + job_.cornerIsOdd) % 2);
                    sums[i] = hn::IfThenElse(hn::TestBit(places, every(1)), flipped[i], sums[i]);
                }
            }
            for (int i = 0; i < kVectorsAtOnce; ++i) decider.decide(sums[i], x + i * kLanes);
        }
    }

    const RangeRule& rule_;
    const RangePlan& plan_;
    const ByteJob job_;
    KernelScratch& scratch_;
    const bool countsOnlyLive_ = rule_.values == StateMap{0, 1};
    const int left_;
    const int length_;
    const int stride_;
};

template <typename Sum>
void stepWithSums(const RangeRule& rule, const RangePlan& plan, const ByteJob& job, KernelScratch& scratch) {
    if (plan.isBox) return RangeStepper<Sum>(rule, plan, job, scratch).stepBox();

    // In upright strips, the ring fits the nearest cache. But a strip must be wide beside its margins.
    constexpr int kRingBytes = 24 << 10;
    constexpr int kLeastReachesAcross = 16;
    const int toFitCache =
        kRingBytes / static_cast<int>(sizeof(Sum)) / (2 * rule.reach.height + RangePlan::kMargin);
    const int width = ceilDiv(std::max(toFitCache, kLeastReachesAcross * rule.reach.width), ByteJob::kSlack) *
                      ByteJob::kSlack;
    for (int x = 0; x < job.size.width; x += width) {
        ByteJob strip = job;
        strip.size.width = std::min(width, job.size.width - x);
        strip.current = job.current.from({x, 0});
        strip.next = job.next.from({x, 0});
        RangeStepper<Sum>(rule, plan, strip, scratch).stepByTaps();
    }
}

void stepRange(const RangeRule& rule, const RangePlan& plan, const ByteJob& job, KernelScratch& scratch) {
    if (plan.fitsSixteenBits) return stepWithSums<std::uint16_t>(rule, plan, job, scratch);
    stepWithSums<std::uint32_t>(rule, plan, job, scratch);
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {
namespace {

HWY_EXPORT(stepRange);

class RangeKernel final : public ByteKernel {
public:
    explicit RangeKernel(const RangeRule& rule) : rule_(rule), plan_(rule, kTapsPerDirection) {}

    void step(const ByteJob& job, KernelScratch& scratch) const override {
        HWY_DYNAMIC_DISPATCH(stepRange)(rule_, plan_, job, scratch);
    }

    [[nodiscard]] double costOfCell() const override {
        constexpr double kWithoutTaps = 32;
        constexpr double kOfTap = 4;
        return kWithoutTaps + kOfTap * static_cast<double>(plan_.taps[0].size() + plan_.taps[1].size());
    }

private:
    static constexpr int kTapsPerDirection = 6;

    RangeRule rule_;
    RangePlan plan_;
};

}  // namespace

std::unique_ptr<ByteKernel> makeRangeKernel(const RangeRule& rule) {
    return std::make_unique<RangeKernel>(rule);
}

}  // namespace vida
#endif

// Larger than Life, a row at a time. Sums have 16 bits where that is enough, and else 32.
#include <cstring>
#include <numeric>

#include "engine/bytes/byte_kernel.h"
#include "rules/range_plan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bytes/range_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename Sum>
class RangeStepper {
public:
    RangeStepper(const RangeRule& rule, const RangePlan& plan, const ByteJob& job, KernelScratch& scratch)
        : rule_(rule),
          plan_(plan),
          job_(job),
          conditions_(plan.phases[job.oddGeneration ? 1 : 0]),
          scratch_(scratch),
          left_(rule.reach.width + RangePlan::kMargin),
          length_(ceilDiv(job.size.width + 2 * left_, kLanes) * kLanes),
          stride_(length_ + 2 * kLanes) {}

    /// Each column's count of live cells slides down the rows. A cell's sum is then the difference of two
    /// running sums along the row, so neither step costs more for a larger box.
    void stepBox() {
        const auto [across, down] = rule_.reach;
        clearRows(2);
        Sum* columns = row(0);
        Sum* running = row(1);
        for (int y = -down; y < down; ++y) addLive(job_.current[y], columns);
        for (int y = 0; y < job_.size.height; ++y) {
            addLive(job_.current[y + down], columns);
            runAcross(columns, running);
            const Sum* last = running + left_ + across;
            const Sum* beforeFirst = running + left_ - across - 1;
            for (int x = 0; x < job_.size.width; x += kLanes)
                decide(load(last + x) - load(beforeFirst + x), x, y);
            removeLive(job_.current[y - down], columns);
        }
    }

    /// Rows of running sums go round a ring that holds all that the taps reach.
    void stepByTaps() {
        const int down = rule_.reach.height;
        const int ringRows = 2 * down + 1 + RangePlan::kMargin;
        const int stages = static_cast<int>(plan_.directions.size());
        clearRows(ringRows + stages * kRowsOfStage);
        const auto inRing = [&](int y) { return row((y + 2 * ringRows) % ringRows); };

        std::array<std::vector<Source>, 2> sources;
        for (int y = -down; y < job_.size.height + down; ++y) {
            takeValues(job_.current[y], inRing(y));
            for (int stage = 0; stage < stages; ++stage)
                runAlong(plan_.directions[stage], y + down, ringRows + stage * kRowsOfStage, inRing(y));
            const int finished = y - down;
            if (finished < 0) continue;
            for (std::size_t parity = 0; parity < sources.size(); ++parity) {
                sources[parity].clear();
                for (const auto [dx, dy, factor] : plan_.taps[parity])
                    sources[parity].push_back({inRing(finished + dy) + left_ + dx, static_cast<Sum>(factor)});
            }
            finishRow(sources, finished);
        }
    }

private:
    using Tag = hn::ScalableTag<Sum>;
    using StateTag = hn::Rebind<State, Tag>;
    using Sums = hn::Vec<Tag>;
    static constexpr int kLanes = hn::MaxLanes(Tag());
    /// A direction looks up to two rows back.
    static constexpr int kRowsOfStage = 3;

    struct Source {
        const Sum* row;
        Sum factor;
    };

    static HWY_INLINE Sums every(std::int32_t value) { return hn::Set(Tag(), static_cast<Sum>(value)); }
    static HWY_INLINE Sums load(const Sum* sums) { return hn::LoadU(Tag(), sums); }
    static HWY_INLINE void store(Sums sums, Sum* to) { hn::StoreU(sums, Tag(), to); }
    static HWY_INLINE Sums widened(const State* cells) {
        return hn::PromoteTo(Tag(), hn::LoadU(StateTag(), cells));
    }
    static HWY_INLINE Sums oneIfLive(const State* cells) {
        return hn::IfThenElseZero(widened(cells) == every(1), every(1));
    }

    // A row of sums starts `left_` cells before the job's, and has a vector of zeros on either side.

    void clearRows(int count) {
        const std::size_t bytes = sizeof(Sum) * count * stride_;
        scratch_.assign(ceilDiv(bytes, sizeof(KernelScratch::value_type)), 0);
    }
    [[nodiscard]] Sum* row(int index) const {
        return reinterpret_cast<Sum*>(scratch_.data()) + std::ptrdiff_t{index} * stride_ + kLanes;
    }

    HWY_INLINE void addLive(const State* cells, Sum* sums) const {
        const State* first = cells - left_;
        for (int x = 0, end = length_; x < end; x += kLanes)
            store(load(sums + x) + oneIfLive(first + x), sums + x);
    }
    HWY_INLINE void removeLive(const State* cells, Sum* sums) const {
        const State* first = cells - left_;
        for (int x = 0, end = length_; x < end; x += kLanes)
            store(load(sums + x) - oneIfLive(first + x), sums + x);
    }

    HWY_INLINE void takeValues(const State* cells, Sum* values) const {
        const State* first = cells - left_;
        if (countsOnlyLive_) {
            for (int x = 0, end = length_; x < end; x += kLanes) store(oneIfLive(first + x), values + x);
        } else {
            for (int x = 0; x < length_; ++x) values[x] = rule_.values[first[x]];
        }
    }

    HWY_INLINE void runAcross(const Sum* values, Sum* sums) const {
#if HWY_TARGET == HWY_SCALAR
        std::partial_sum(values, values + length_, sums);
#else
        // Shifts are cheap only within 16 bytes.
        const hn::Full128<Sum> tag;
        constexpr int kCount = 16 / sizeof(Sum);
        auto before = hn::Zero(tag);
        for (int x = 0, end = length_; x < end; x += kCount) {
            auto within = hn::LoadU(tag, values + x);
            within += hn::ShiftLeftLanes<1>(tag, within);
            within += hn::ShiftLeftLanes<2>(tag, within);
            if constexpr (kCount > 4) within += hn::ShiftLeftLanes<4>(tag, within);
            hn::StoreU(within + before, tag, sums + x);
            before += hn::Broadcast<kCount - 1>(within);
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

    /// Two vectors at once, which share the work of fetching each tap.
    static HWY_INLINE std::array<Sums, 2> addTaps(const std::vector<Source>& sources, int x) {
        Sums first = every(0);
        Sums second = every(0);
        for (const auto& [sums, factor] : sources) {
            first += load(sums + x) * every(factor);
            second += load(sums + x + kLanes) * every(factor);
        }
        return {first, second};
    }

    HWY_INLINE void finishRow(const std::array<std::vector<Source>, 2>& sources, int y) const {
        for (int x = 0; x < job_.size.width; x += 2 * kLanes) {
            std::array<Sums, 2> sums = addTaps(sources[0], x);
            if (rule_.flipsOnOddCells) {
                const std::array<Sums, 2> flipped = addTaps(sources[1], x);
                for (int half = 0; half < 2; ++half) {
                    const Sums places = hn::Iota(Tag(), (x + half * kLanes + y + job_.cornerIsOdd) % 2);
                    sums[half] = hn::IfThenElse(hn::TestBit(places, every(1)), flipped[half], sums[half]);
                }
            }
            decide(sums[0], x, y);
            decide(sums[1], x + kLanes, y);
        }
    }

    /// All bits are set where the sum is in one of the intervals.
    static HWY_INLINE Sums areIn(const Intervals& intervals, Sums sums) {
        Sums found = every(0);
        for (const auto [least, most] : intervals) {
            const Sums above = sums - every(least);
            found |= hn::VecFromMask(Tag(), hn::Min(above, every(most - least)) == above);
        }
        return found;
    }

    HWY_INLINE void decide(Sums sums, int x, int y) const {
        const Sums self = widened(job_.current[y] + x);
        const auto isEmpty = self == every(0);
        const Sums born = hn::IfThenElseZero(isEmpty, areIn(conditions_.birth, sums));
        const Sums survives = hn::IfThenElseZero(self == every(1), areIn(conditions_.survival, sums));
        const Sums older = self + every(1);
        const Sums decayed = hn::IfThenZeroElse(hn::Or(isEmpty, older == every(rule_.states)), older);
        const Sums next = hn::IfThenElse(hn::MaskFromVec(born | survives), every(1), decayed);
        hn::StoreU(hn::TruncateTo(StateTag(), next), StateTag(), job_.next[y] + x);
    }

    const RangeRule& rule_;
    const RangePlan& plan_;
    const ByteJob job_;
    const RangeRule::Conditions& conditions_;
    KernelScratch& scratch_;
    const bool countsOnlyLive_ = rule_.values == StateMap{0, 1};
    const int left_;
    const int length_;
    const int stride_;
};

template <typename Sum>
void stepWithSums(const RangeRule& rule, const RangePlan& plan, const ByteJob& job, KernelScratch& scratch) {
    RangeStepper<Sum> stepper(rule, plan, job, scratch);
    if (plan.isBox) return stepper.stepBox();
    stepper.stepByTaps();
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

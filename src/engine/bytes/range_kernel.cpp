// Larger than Life, a row at a time. Sums have 16 bits where that is enough, and else 32.
#include "engine/bytes/byte_kernel.h"
#include "rules/range_plan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bytes/range_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

#include "engine/bytes/bar_counts-inl.h"
#include "engine/bytes/tap_ring-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

template <typename Sum>
HWY_INLINE Decider<Sum> deciderOf(const RangeRule& rule, const RangePlan& plan, const ByteJob& job, int y) {
    return {plan.phases[job.oddGeneration ? 1 : 0], rule.states, job.current[y], job.next[y]};
}

/// Each column's count of live cells slides down the rows. A cell's sum is then the difference of two running
/// sums along the row, so neither step costs more for a larger box.
template <typename Sum>
void stepBox(const RangeRule& rule, const RangePlan& plan, const ByteJob job, KernelScratch& scratch) {
    using Count = std::uint16_t;
    using Counts = SumLanes<Count>;
    using Lanes = SumLanes<Sum>;
    const auto [across, down] = rule.reach;
    const int left = across + 1;
    const int length = ceilDiv(left + job.size.width + across, Counts::kLanes) * Counts::kLanes;
    Sum* running = zeroed<Sum>(scratch, 2 * length + Counts::kLanes);
    auto* columns = reinterpret_cast<Count*>(running + length + Counts::kLanes);

    for (int y = -down; y <= down; ++y) {
        const State* cells = job.current[y] - left;
        for (int x = 0; x < length; x += Counts::kLanes)
            Counts::store(Counts::load(columns + x) - Counts::minusOneIfLive(cells + x), columns + x);
    }
    for (int y = 0; y < job.size.height; ++y) {
        if (y > 0)
            slideCounts(job.current[y + down] - left, job.current[y - down - 1] - left, columns, length);
        runAcross(columns, running, length);
        const Decider<Sum> decider = deciderOf<Sum>(rule, plan, job, y);
        const Sum* last = running + left + across;
        for (int x = 0; x < job.size.width; x += Lanes::kLanes)
            decider.decide(Lanes::load(last + x) - Lanes::load(running + x), x);
    }
}

template <typename Sum>
void stepByTaps(const RangeRule& rule, const RangePlan& plan, const ByteJob job, KernelScratch& scratch) {
    using Lanes = SumLanes<Sum>;
    TapRing<Sum> ring(rule, plan.directions, std::span(plan.taps).first(rule.flipsOnOddCells ? 2 : 1), job,
                      scratch);
    const Sum* ofEven = ring.totals(0);
    const Sum* ofOdd = ring.totals(rule.flipsOnOddCells ? 1 : 0);
    for (int y = 0; y < job.size.height; ++y) {
        ring.addUp(y);
        const Decider<Sum> decider = deciderOf<Sum>(rule, plan, job, y);
        for (int x = 0; x < job.size.width; x += Lanes::kLanes) {
            const auto places = hn::Iota(typename Lanes::Tag(), 0) + Lanes::every(x + y + job.cornerIsOdd);
            const auto isOdd = hn::TestBit(places, Lanes::every(1));
            decider.decide(hn::IfThenElse(isOdd, Lanes::load(ofOdd + x), Lanes::load(ofEven + x)), x);
        }
    }
}

/// The groups' sums are added in bytes too, up to 255, if the rule tells no higher ones apart.
template <typename Sum>
void stepByColumns(const RangeRule& rule, const RangePlan& plan, const ByteJob job, KernelScratch& scratch) {
    using Lanes = SumLanes<Sum>;
    const BarCounts bars(*plan.columns, rule.reach.width, job, scratch);
    const std::uint8_t* first = bars.totals(0);
    const std::uint8_t* end = bars.totals(plan.columns->groups.size());
    const int stride = bars.stride();
    for (int y = 0; y < job.size.height; ++y) {
        if (y > 0) bars.slideTo(y);
        bars.addUp(job.size.width);
        const Decider<Sum> decider = deciderOf<Sum>(rule, plan, job, y);
        for (int x = 0; x < job.size.width; x += Lanes::kLanes) {
            auto sums = Lanes::widened(first + x);
            for (const std::uint8_t* group = first + stride; group != end; group += stride)
                sums = hn::SaturatedAdd(sums, Lanes::widened(group + x));
            decider.decide(sums, x);
        }
    }
}

void stepRange(const RangeRule& rule, const RangePlan& plan, const ByteJob& job, KernelScratch& scratch) {
    const bool isNarrow = plan.columns.has_value();
    if (plan.isBox && !isNarrow)
        return (plan.fitsSixteenBits ? stepBox<std::uint16_t> : stepBox<std::uint32_t>)(rule, plan, job,
                                                                                        scratch);

    // In upright strips, the rows in use fit the nearest cache. But a strip must be wide beside its margins.
    constexpr int kCacheBytes = 16 << 10;
    constexpr int kLeastReachesAcross = 16;
    const int bytesEach = isNarrow ? 1 : plan.fitsSixteenBits ? 2 : 4;
    const int toFitCache = kCacheBytes / bytesEach / (2 * rule.reach.height + RangePlan::kMargin);
    const int leastWidth = std::max(toFitCache, kLeastReachesAcross * rule.reach.width);
    const int width = ceilDiv(leastWidth, ByteJob::kSlack) * ByteJob::kSlack;
    const auto inGroups =
        plan.highestListed < UINT8_MAX ? stepByColumns<std::uint8_t> : stepByColumns<std::uint16_t>;
    const auto byTaps = plan.fitsSixteenBits ? stepByTaps<std::uint16_t> : stepByTaps<std::uint32_t>;
    const auto step = isNarrow ? inGroups : byTaps;
    for (int x = 0; x < job.size.width; x += width) {
        ByteJob strip = job;
        strip.size.width = std::min(width, job.size.width - x);
        strip.current = job.current.from({x, 0});
        strip.next = job.next.from({x, 0});
        step(rule, plan, strip, scratch);
    }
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

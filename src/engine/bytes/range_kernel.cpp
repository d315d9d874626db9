// Larger than Life, a row at a time. Sums have 16 bits where that is enough, and else 32.
#include "engine/bytes/byte_kernel.h"
#include "rules/range_plan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bytes/range_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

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
        const State* entering = job.current[y + down] - left;
        const State* leaving = job.current[std::max(y - 1, 0) - down] - left;
        for (int x = 0; x < length && y > 0; x += Counts::kLanes) {
            const auto change = Counts::minusOneIfLive(leaving + x) - Counts::minusOneIfLive(entering + x);
            Counts::store(Counts::load(columns + x) + change, columns + x);
        }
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
    TapRing<Sum> ring(rule, plan, std::span(plan.taps).first(rule.flipsOnOddCells ? 2 : 1), job, scratch);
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

/// Groups of columns are added up in bytes, of which a vector holds twice as many.
void stepByColumnGroups(const RangeRule& rule, const RangePlan& plan, const ByteJob job,
                        KernelScratch& scratch) {
    using Lanes = SumLanes<std::uint16_t>;
    TapRing<std::uint8_t> ring(rule, plan, plan.columnGroups, job, scratch);
    const std::uint8_t* first = ring.totals(0);
    const std::uint8_t* end = ring.totals(static_cast<int>(plan.columnGroups.size()));
    const int stride = ring.stride();
    for (int y = 0; y < job.size.height; ++y) {
        ring.addUp(y);
        const Decider<std::uint16_t> decider = deciderOf<std::uint16_t>(rule, plan, job, y);
        for (int x = 0; x < job.size.width; x += Lanes::kLanes) {
            auto sums = Lanes::widened(first + x);
            for (const std::uint8_t* group = first + stride; group != end; group += stride)
                sums += Lanes::widened(group + x);
            decider.decide(sums, x);
        }
    }
}

void stepRange(const RangeRule& rule, const RangePlan& plan, const ByteJob& job, KernelScratch& scratch) {
    if (plan.isBox && plan.fitsSixteenBits) return stepBox<std::uint16_t>(rule, plan, job, scratch);
    if (plan.isBox) return stepBox<std::uint32_t>(rule, plan, job, scratch);

    // In upright strips, the ring fits the nearest cache. But a strip must be wide beside its margins.
    constexpr int kRingBytes = 24 << 10;
    constexpr int kLeastReachesAcross = 16;
    const bool isNarrow = !plan.columnGroups.empty();
    const int bytesEach = isNarrow ? 1 : plan.fitsSixteenBits ? 2 : 4;
    const int toFitCache = kRingBytes / bytesEach / (2 * rule.reach.height + RangePlan::kMargin);
    const int leastWidth = std::max(toFitCache, kLeastReachesAcross * rule.reach.width);
    const int width = ceilDiv(leastWidth, ByteJob::kSlack) * ByteJob::kSlack;
    const auto step = isNarrow               ? stepByColumnGroups
                      : plan.fitsSixteenBits ? stepByTaps<std::uint16_t>
                                             : stepByTaps<std::uint32_t>;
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

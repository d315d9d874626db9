// The taps of a RangePlan, a row at a time. Highway includes this once for each instruction set, hence the
// odd guard.
#if defined(VIDA_TAP_RING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_TAP_RING_INL_H
#undef VIDA_TAP_RING_INL_H
#else
#define VIDA_TAP_RING_INL_H
#endif

#include <hwy/highway.h>

#include "engine/bytes/byte_kernel.h"
#include "engine/bytes/sums-inl.h"
#include "rules/range_plan.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Rows of running sums go round a ring that holds all that the taps reach.
template <typename Sum>
class TapRing {
    using Lanes = SumLanes<Sum>;
    static constexpr int kLanes = Lanes::kLanes;

public:
    /// They share the work of fetching each tap.
    static constexpr int kVectorsAtOnce = 4;

    /// It gives a row of totals for each list of taps.
    TapRing(const RangeRule& rule, std::span<const RangePlan::Direction> directions,
            std::span<const RangePlan::Taps> lists, const ByteJob& job, KernelScratch& scratch)
        : rule_(rule),
          directions_(directions),
          job_(job),
          left_(rule.reach.width + RangePlan::kMargin),
          length_(ceilDiv(job.size.width + 2 * left_, kLanes) * kLanes),
          stride_(length_ + (kVectorsAtOnce + 1) * kLanes),
          ringRows_(2 * rule.reach.height + 1 + RangePlan::kMargin),
          firstTotals_(ringRows_ + kRowsOfStage * static_cast<int>(directions.size())),
          sums_(zeroed<Sum>(scratch, (firstTotals_ + lists.size() + 1) * stride_)) {
        for (const RangePlan::Taps& taps : lists) sources_.push_back(sourcesOf(taps));
        for (int y = -rule.reach.height; y < rule.reach.height; ++y) takeRow(y);
    }

    /// Call it for each of the job's rows in turn.
    HWY_INLINE void addUp(int y) {
        takeRow(y + rule_.reach.height);
        for (std::size_t list = 0; list < sources_.size(); ++list) {
            addTaps(sources_[list], row(firstTotals_ + static_cast<int>(list)));
            moveDown(sources_[list]);
        }
    }
    [[nodiscard]] const Sum* totals(int list) const { return row(firstTotals_ + list); }

private:
    /// A direction looks up to two rows back.
    static constexpr int kRowsOfStage = 3;

    /// Where a list's taps read, from the start of the ring. Most have a factor of 1 or -1, and need no
    /// multiplication, so those come first.
    struct Sources {
        std::vector<std::int32_t> places;
        std::size_t endOfAdded = 0;
        std::size_t endOfSubtracted = 0;
        std::vector<std::int32_t> factors;  ///< of the rest
    };

    [[nodiscard]] Sources sourcesOf(const RangePlan::Taps& taps) const {
        Sources sources;
        const auto take = [&](auto isWanted) {
            for (const auto [dx, dy, factor] : taps) {
                if (!isWanted(factor)) continue;
                sources.places.push_back(static_cast<std::int32_t>(inRing(dy) - row(0)) + left_ + dx);
                if (factor != 1 && factor != -1) sources.factors.push_back(factor);
            }
            return sources.places.size();
        };
        sources.endOfAdded = take([](std::int32_t factor) { return factor == 1; });
        sources.endOfSubtracted = take([](std::int32_t factor) { return factor == -1; });
        take([](std::int32_t factor) { return factor != 1 && factor != -1; });
        return sources;
    }

    HWY_INLINE void moveDown(Sources& sources) const {
        const int stride = stride_;
        const int ringLength = ringRows_ * stride;
        for (std::int32_t& place : sources.places)
            place += place + stride < ringLength ? stride : stride - ringLength;
    }

    /// A row of running sums starts `left_` cells before the job's, and has zeros on either side.
    [[nodiscard]] Sum* row(int index) const { return sums_ + std::ptrdiff_t{index} * stride_ + kLanes; }
    [[nodiscard]] Sum* inRing(int y) const { return row((y + ringRows_) % ringRows_); }

    HWY_INLINE void takeRow(int y) const {
        const State* cells = job_.current[y] - left_;
        Sum* sums = inRing(y);
        if (countsOnlyLive_) {
            for (int x = 0, end = length_; x < end; x += kLanes)
                Lanes::store(Lanes::every(0) - Lanes::minusOneIfLive(cells + x), sums + x);
        } else {
            for (int x = 0; x < length_; ++x) sums[x] = rule_.values[cells[x]];
        }
        int stageRow = ringRows_;
        for (const RangePlan::Direction direction : directions_) {
            if (direction.dy != 0) {
                runDown(direction, y + rule_.reach.height, stageRow, sums);
            } else {
                runAcross(sums, sums, length_);
            }
            stageRow += kRowsOfStage;
        }
    }

    /// Replaces row number `index` by its running sums. Those of the last rows are kept from `stageRow` on.
    HWY_INLINE void runDown(RangePlan::Direction direction, int index, int stageRow, Sum* sums) const {
        Sum* kept = row(stageRow + index % kRowsOfStage);
        const Sum* behind =
            row(stageRow + (index + kRowsOfStage - direction.dy) % kRowsOfStage) - direction.dx;
        for (int x = 0, end = length_; x < end; x += kLanes) {
            const auto running = Lanes::load(sums + x) + Lanes::load(behind + x);
            Lanes::store(running, sums + x);
            Lanes::store(running, kept + x);
        }
    }

    HWY_INLINE void addTaps(const Sources& sources, Sum* totals) const {
        const auto zero = Lanes::every(0);
        const std::span<const std::int32_t> places = sources.places;
        const auto added = places.first(sources.endOfAdded);
        const auto subtracted = places.first(sources.endOfSubtracted).subspan(added.size());
        const auto scaled = places.subspan(sources.endOfSubtracted);
        const Sum* ring = row(0);
        for (int x = 0, end = job_.size.width; x < end; x += kVectorsAtOnce * kLanes) {
            std::array<typename Lanes::Sums, kVectorsAtOnce> sums{zero, zero, zero, zero};
            for (const std::int32_t place : added) {
                for (int i = 0; i < kVectorsAtOnce; ++i)
                    sums[i] += Lanes::load(ring + x + place + i * kLanes);
            }
            for (const std::int32_t place : subtracted) {
                for (int i = 0; i < kVectorsAtOnce; ++i)
                    sums[i] -= Lanes::load(ring + x + place + i * kLanes);
            }
            for (std::size_t tap = 0; tap < scaled.size(); ++tap) {
                for (int i = 0; i < kVectorsAtOnce; ++i)
                    sums[i] +=
                        Lanes::load(ring + x + scaled[tap] + i * kLanes) * Lanes::every(sources.factors[tap]);
            }
            for (int i = 0; i < kVectorsAtOnce; ++i) Lanes::store(sums[i], totals + x + i * kLanes);
        }
    }

    const RangeRule& rule_;
    std::span<const RangePlan::Direction> directions_;
    const ByteJob job_;
    const bool countsOnlyLive_ = rule_.values == StateMap{0, 1};
    const int left_;
    const int length_;
    const int stride_;
    const int ringRows_;
    const int firstTotals_;
    Sum* sums_;
    std::vector<Sources> sources_;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

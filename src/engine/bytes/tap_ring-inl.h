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

/// Rows of running sums go round a ring that holds all that the taps reach. With numbers of a byte, it takes
/// only a plan's `columnGroups`.
template <typename Number>
class TapRing {
    using Lanes = SumLanes<Number>;
    static constexpr int kLanes = Lanes::kLanes;
    static constexpr bool kIsNarrow = sizeof(Number) == 1;

public:
    /// They share the work of fetching each tap.
    static constexpr int kVectorsAtOnce = 4;

    /// It gives a row of totals for each list of taps.
    TapRing(const RangeRule& rule, const RangePlan& plan, std::span<const RangePlan::Taps> lists,
            const ByteJob& job, KernelScratch& scratch)
        : rule_(rule),
          plan_(plan),
          job_(job),
          left_(rule.reach.width + RangePlan::kMargin),
          length_(ceilDiv(job.size.width + 2 * left_, kLanes) * kLanes),
          stride_(length_ + (kVectorsAtOnce + 1) * kLanes),
          ringRows_(2 * rule.reach.height + 1 + RangePlan::kMargin),
          firstTotals_(ringRows_ + kRowsOfStage * static_cast<int>(plan.directions.size())),
          numbers_(zeroed<Number>(scratch, (firstTotals_ + lists.size() + 1) * stride_)),
          sources_(lists.size()) {
        for (std::size_t list = 0; list < lists.size(); ++list) {
            for (const auto [dx, dy, factor] : lists[list])
                sources_[list].add(inRing(dy) + left_ + dx, factor);
        }
        for (int y = -rule.reach.height; y < rule.reach.height; ++y) takeRow(y);
    }

    /// Call it for each of the job's rows in turn.
    HWY_INLINE void addUp(int y) {
        takeRow(y + rule_.reach.height);
        for (std::size_t list = 0; list < sources_.size(); ++list) {
            addTaps(sources_[list], row(firstTotals_ + static_cast<int>(list)));
            sources_[list].moveDown(stride_, row(0), row(ringRows_));
        }
    }
    [[nodiscard]] const Number* totals(int list) const { return row(firstTotals_ + list); }
    /// From one list's to the next's.
    [[nodiscard]] int stride() const { return stride_; }

private:
    /// A direction looks up to two rows back.
    static constexpr int kRowsOfStage = 3;

    /// Where a row's taps read. Most have a factor of 1 or -1, and need no multiplication.
    struct Sources {
        std::vector<const Number*> added;
        std::vector<const Number*> subtracted;
        std::vector<std::pair<const Number*, std::int32_t>> scaled;

        void add(const Number* sums, std::int32_t factor) {
            if (factor == 1) return added.push_back(sums);
            if (factor == -1) return subtracted.push_back(sums);
            scaled.emplace_back(sums, factor);
        }
        void moveDown(std::ptrdiff_t stride, const Number* ring, const Number* ringEnd) {
            const auto move = [=](const Number*& sums) {
                sums += ringEnd - sums > stride ? stride : stride - (ringEnd - ring);
            };
            std::ranges::for_each(added, move);
            std::ranges::for_each(subtracted, move);
            for (auto& [sums, factor] : scaled) move(sums);
        }
    };

    /// A row of running sums starts `left_` cells before the job's, and has zeros on either side.
    [[nodiscard]] Number* row(int index) const { return numbers_ + std::ptrdiff_t{index} * stride_ + kLanes; }
    [[nodiscard]] Number* inRing(int y) const { return row((y + ringRows_) % ringRows_); }

    HWY_INLINE void takeRow(int y) const {
        const State* cells = job_.current[y] - left_;
        Number* sums = inRing(y);
        if (countsOnlyLive_) {
            for (int x = 0, end = length_; x < end; x += kLanes)
                Lanes::store(Lanes::every(0) - Lanes::minusOneIfLive(cells + x), sums + x);
        } else {
            for (int x = 0; x < length_; ++x) sums[x] = rule_.values[cells[x]];
        }
        int stageRow = ringRows_;
        for (const RangePlan::Direction direction : plan_.directions) {
            if (direction.dy != 0) {
                runDown(direction, y + rule_.reach.height, stageRow, sums);
            } else if constexpr (!kIsNarrow) {
                runAcross(sums, sums, length_);
            }
            stageRow += kRowsOfStage;
        }
    }

    /// Replaces row number `index` by its running sums. Those of the last rows are kept from `stageRow` on.
    HWY_INLINE void runDown(RangePlan::Direction direction, int index, int stageRow, Number* sums) const {
        Number* kept = row(stageRow + index % kRowsOfStage);
        const Number* behind =
            row(stageRow + (index + kRowsOfStage - direction.dy) % kRowsOfStage) - direction.dx;
        for (int x = 0, end = length_; x < end; x += kLanes) {
            const auto running = Lanes::load(sums + x) + Lanes::load(behind + x);
            Lanes::store(running, sums + x);
            Lanes::store(running, kept + x);
        }
    }

    HWY_INLINE void addTaps(const Sources& sources, Number* totals) const {
        const auto zero = Lanes::every(0);
        for (int x = 0, end = job_.size.width; x < end; x += kVectorsAtOnce * kLanes) {
            std::array<typename Lanes::Sums, kVectorsAtOnce> sums{zero, zero, zero, zero};
            for (const Number* source : sources.added) {
                for (int i = 0; i < kVectorsAtOnce; ++i) sums[i] += Lanes::load(source + x + i * kLanes);
            }
            for (const Number* source : sources.subtracted) {
                for (int i = 0; i < kVectorsAtOnce; ++i) sums[i] -= Lanes::load(source + x + i * kLanes);
            }
            if constexpr (!kIsNarrow) {
                for (const auto& [source, factor] : sources.scaled) {
                    for (int i = 0; i < kVectorsAtOnce; ++i)
                        sums[i] += Lanes::load(source + x + i * kLanes) * Lanes::every(factor);
                }
            }
            for (int i = 0; i < kVectorsAtOnce; ++i) Lanes::store(sums[i], totals + x + i * kLanes);
        }
    }

    const RangeRule& rule_;
    const RangePlan& plan_;
    const ByteJob job_;
    const bool countsOnlyLive_ = rule_.values == StateMap{0, 1};
    const int left_;
    const int length_;
    const int stride_;
    const int ringRows_;
    const int firstTotals_;
    Number* numbers_;
    std::vector<Sources> sources_;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

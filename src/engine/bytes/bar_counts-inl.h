// The bars of a ColumnPlan, a row at a time. Highway includes this once for each instruction set, hence the
// odd guard.
#if defined(VIDA_BAR_COUNTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_BAR_COUNTS_INL_H
#undef VIDA_BAR_COUNTS_INL_H
#else
#define VIDA_BAR_COUNTS_INL_H
#endif

#include <hwy/highway.h>

#include "engine/bytes/byte_kernel.h"
#include "engine/bytes/sums-inl.h"
#include "rules/range_plan.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// The count of live cells in each column of each of a ColumnPlan's extents, across a job and its margins.
class BarCounts {
    using Bytes = SumLanes<std::uint8_t>;

public:
    static constexpr int kVectorsAtOnce = 2;

    BarCounts(const ColumnPlan& plan, int reach, const ByteJob& job, KernelScratch& scratch)
        : plan_(plan),
          left_(ceilDiv(reach, Bytes::kLanes) * Bytes::kLanes),
          cells_(job.current.from({-left_, 0})),
          length_(left_ + ceilDiv(job.size.width + reach, Bytes::kLanes) * Bytes::kLanes),
          counts_(zeroed<std::uint8_t>(
              scratch, (plan.extents.size() + plan.groups.size()) * length_ + ByteJob::kSlack * 2)) {
        for (const auto& group : plan.groups) {
            std::vector<const std::uint8_t*>& sources = sources_.emplace_back();
            for (const auto [rows, dx] : group) sources.push_back(row(rows) + left_ + dx);
        }
        for (std::size_t i = 0; i < plan.extents.size(); ++i) {
            const auto [top, bottom] = plan.extents[i];
            for (int x = 0; x < length_; x += Bytes::kLanes) {
                auto count = Bytes::every(0);
                for (int y = top; y <= bottom; ++y) count -= Bytes::minusOneIfLive(cells_[y] + x);
                Bytes::store(count, row(i) + x);
            }
        }
    }

    /// From the row above.
    HWY_INLINE void slideTo(int y) const {
        for (std::size_t i = 0; i < plan_.extents.size(); ++i) {
            const auto [top, bottom] = plan_.extents[i];
            slideCounts(cells_[y + bottom], cells_[y + top - 1], row(i), length_);
        }
    }

    /// Writes each group's totals for the first `width` cells.
    HWY_INLINE void addUp(int width) const {
        for (std::size_t group = 0; group < sources_.size(); ++group) {
            const std::span<const std::uint8_t* const> sources = sources_[group];
            std::uint8_t* to = totals(group);
            for (int x = 0; x < width; x += kVectorsAtOnce * Bytes::kLanes) {
                auto first = Bytes::every(0);
                auto second = Bytes::every(0);
                for (const std::uint8_t* source : sources) {
                    first += Bytes::load(source + x);
                    second += Bytes::load(source + x + Bytes::kLanes);
                }
                Bytes::store(first, to + x);
                Bytes::store(second, to + x + Bytes::kLanes);
            }
        }
    }

    [[nodiscard]] std::uint8_t* totals(std::size_t group) const { return row(plan_.extents.size() + group); }
    [[nodiscard]] int stride() const { return length_; }

private:
    [[nodiscard]] std::uint8_t* row(std::size_t index) const { return counts_ + index * length_; }

    const ColumnPlan& plan_;
    int left_;
    ByteRows cells_;
    int length_;
    std::uint8_t* counts_;
    std::vector<std::vector<const std::uint8_t*>> sources_;
};

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include "engine/pacer.h"

#include <algorithm>

namespace vida {

void Pacer::run(const BigInt& left, Deadline deadline, const std::function<double(double)>& step) {
    while (left > 0) {
        const Slice slice = beginSlice(deadline);
        double workDone = 0;
        do {
            workDone += step(slice.work);
        } while (left > 0 && workDone < slice.work && since(slice.start) < slice.length);
        endSlice(slice, workDone);
        if (Clock::now() >= deadline) break;
    }
    rest();
}

Pacer::Slice Pacer::beginSlice(Deadline deadline) const {
    constexpr Seconds kShortestSlice{0.004};
    const auto start = Clock::now();
    const Seconds untilDeadline = std::max<Seconds>(deadline - start, kShortestSlice);
    const Seconds length = std::min(untilDeadline, longestSlice_);
    return {start, length, workPerSecond_ * length.count()};
}

void Pacer::endSlice(const Slice& slice, double workDone) {
    learn(slice, workDone, since(slice.start));
}

void Pacer::learn(const Slice& slice, double workDone, Seconds took) {
    constexpr double kMostGrowth = 4;
    // A slice that was cut short says little, unless it was slow all the same.
    if (workDone < slice.work && took <= slice.length) return;
    workPerSecond_ = std::min(workDone / took.count(), kMostGrowth * workPerSecond_);
}

}  // namespace vida

#include "volume/engine/engine.h"

#include <cmath>

namespace vida {

void VolumeEngine::setGeneration(const BigInt& generation) {
    generation_ = generation;
    periods_ = {};
}

void VolumeEngine::writeRows(std::int64_t first, ConstRowWords words) {
    partsDone_ = 0;
    statistics_.reset();
    periods_ = {};
    storeRows(first, words);
}

VolumeStatistics VolumeEngine::statistics() {
    if (!statistics_) statistics_ = count();
    return *statistics_;
}

BigInt VolumeEngine::advance(const BigInt& limit, Deadline deadline) {
    BigInt left = limit;
    const auto step = [&](double work) { return continueGeneration(left, work); };
    onDevice([&] { pacer_->run(left, deadline, step); });
    return limit - left;
}

double VolumeEngine::continueGeneration(BigInt& left, double work) {
    constexpr double kWorkToBegin = 1e4;
    const Parts all = parts();
    const auto affordable = static_cast<std::size_t>(std::ceil(work / all.workEach));
    const std::size_t some = std::min(all.count - partsDone_, std::max(affordable, all.atOnce));
    stepParts(partsDone_, some);
    partsDone_ += some;
    if (partsDone_ == all.count) {
        swapCopies();
        partsDone_ = 0;
        statistics_.reset();
        const BigInt done = 1 + periods_.generationsToSkip(*this, left - 1);
        generation_ += done;
        left -= done;
    }
    return static_cast<double>(some) * all.workEach + kWorkToBegin;
}

void VolumeEngine::run(const BigInt& generations, const Limits& limits) {
    constexpr Seconds kBetweenPolls{0.05};
    for (BigInt done = 0; done < generations;) {
        limits.poll(shareOf(done, generations));
        done += advance(generations - done, deadlineIn(kBetweenPolls));
    }
}

}  // namespace vida

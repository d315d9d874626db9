#include "engine/pass_engine.h"

#include <cmath>

namespace vida {
namespace {

constexpr Seconds kShortestSlice{0.004};
constexpr Seconds kLongestSlice{0.04};

// Work is counted in cell updates. Moving the cells costs as much as a few generations, and a pass has
// a cost of its own however small it is.
constexpr double kGenerationsPerCopy = 4;
constexpr double kWorkPerPass = 1e5;

}  // namespace

void PassEngine::setGeneration(const BigInt& generation) {
    abandonPass();
    generation_ = generation;
}

BigInt PassEngine::advance(const BigInt& limit, Deadline deadline) {
    BigInt left = limit;
    if (pass_ && left < pass_->depth && left > 0) abandonPass();
    while (left > 0) {
        const auto start = Clock::now();
        const Seconds slice = std::clamp<Seconds>(deadline - start, kShortestSlice, kLongestSlice);
        const double budget = workPerSecond_ * slice.count();
        double work = 0;
        while (left > 0 && work < budget && since(start) < slice) {
            if (!pass_) {
                pass_ = beginPass(atMost(left, UINT64_MAX));
                partsDone_ = 0;
            }
            const Pass pass = *pass_;
            const double workPerPart = pass.cellsPerPart * (pass.depth + kGenerationsPerCopy);
            const auto count =
                std::min(pass.parts - partsDone_,
                         static_cast<std::size_t>(std::ceil(budget / std::max(workPerPart, 1.0))));
            if (count > 0) runParts(pass, partsDone_, count);
            partsDone_ += count;
            work += static_cast<double>(count) * workPerPart + kWorkPerPass;
            if (partsDone_ < pass.parts) continue;

            endPass(pass);
            pass_.reset();
            left -= pass.depth;
            generation_ += pass.depth;
            if (pass.parts == 0) {
                const BigInt repeats = left - left % (2 * pass.depth);
                left -= repeats;
                generation_ += repeats;
            }
        }
        waitForParts();
        // A slice that was cut short says little, unless it was slow all the same.
        const Seconds took = since(start);
        if (work >= budget || took > slice)
            workPerSecond_ = std::min(work / took.count(), 4 * workPerSecond_);
        if (Clock::now() >= deadline) break;
    }
    return limit - left;
}

}  // namespace vida

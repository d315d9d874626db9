#include "engine/pass_engine.h"

#include <cmath>

namespace vida {
namespace {

// Work is counted in cell updates. Moving the cells costs as much as a few generations, and a pass has
// a cost of its own however small it is.
constexpr double kGenerationsPerCopy = 4;
constexpr double kWorkPerPass = 1e5;

// A look for a period reads the whole board, so it must be small, and the job long enough to repay the looks.
constexpr double kMostCellsToSeekPeriod = 1 << 20;
constexpr int kLeastGenerationsToSeekPeriod = 100'000;

}  // namespace

void PassEngine::setGeneration(const BigInt& generation) {
    abandonPass();
    generation_ = generation;
}

void PassEngine::abandonPass() {
    pass_.reset();
    periods_.reset();
}

BigInt PassEngine::advance(const BigInt& limit, Deadline deadline) {
    BigInt left = limit;
    const bool passOvershoots = pass_ && left > 0 && left < pass_->depth;
    if (passOvershoots) abandonPass();
    pacer_->run(left, deadline, [&](double work) { return continuePass(left, work); });
    return limit - left;
}

double PassEngine::continuePass(BigInt& left, double work) {
    if (!pass_) {
        const std::uint64_t longest = periods_ ? periods_->longestPass(generation_) : UINT64_MAX;
        pass_ = beginPass(atMost(left, longest));
        partsDone_ = 0;
    }
    const double workPerPart = pass_->cellsPerPart * (pass_->depth + kGenerationsPerCopy);
    const auto affordable = static_cast<std::size_t>(std::ceil(work / std::max(workPerPart, 1.0)));
    const std::size_t count =
        std::min(pass_->parts - partsDone_, std::max<std::size_t>(affordable, pass_->threads));
    if (count > 0) runParts(*pass_, partsDone_, count);
    partsDone_ += count;
    if (partsDone_ == pass_->parts) finishPass(left);
    return static_cast<double>(count) * workPerPart + kWorkPerPass;
}

void PassEngine::finishPass(BigInt& left) {
    const Pass pass = *pass_;
    endPass(pass);
    pass_.reset();
    left -= pass.depth;
    generation_ += pass.depth;
    if (pass.parts == 0) return skipWholePeriods(2 * pass.depth, left);
    seekPeriod(left);
    if (periods_ && periods_->period()) skipWholePeriods(*periods_->period(), left);
}

void PassEngine::seekPeriod(const BigInt& left) {
    if (left < kLeastGenerationsToSeekPeriod) return;
    if (!topology().isBounded() || topology().extent().area() > kMostCellsToSeekPeriod) return;
    if (!periods_) periods_.emplace();
    if (periods_->wantsLook(generation_)) periods_->look(read(kEverywhere), generation_);
}

void PassEngine::skipWholePeriods(const BigInt& period, BigInt& left) {
    const BigInt skipped = left - left % period;
    left -= skipped;
    generation_ += skipped;
}

}  // namespace vida

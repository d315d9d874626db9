#include "engine/pass_engine.h"

#include <cmath>

namespace vida {
namespace {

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
    const bool passOvershoots = pass_ && left > 0 && left < pass_->depth;
    if (passOvershoots) abandonPass();
    while (left > 0) {
        const Pacer::Slice slice = pacer_->beginSlice(deadline);
        double workDone = 0;
        do {
            workDone += continuePass(left, slice.work);
        } while (left > 0 && workDone < slice.work && since(slice.start) < slice.length);
        pacer_->endSlice(slice, workDone);
        if (Clock::now() >= deadline) break;
    }
    pacer_->rest();
    return limit - left;
}

double PassEngine::continuePass(BigInt& left, double work) {
    if (!pass_) {
        pass_ = beginPass(atMost(left, UINT64_MAX));
        partsDone_ = 0;
    }
    const double workPerPart = pass_->cellsPerPart * (pass_->depth + kGenerationsPerCopy);
    const auto affordable = static_cast<std::size_t>(std::ceil(work / std::max(workPerPart, 1.0)));
    const std::size_t count = std::min(pass_->parts - partsDone_, affordable);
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
    if (pass.parts > 0) return;

    // All is asleep, so any number of pairs of passes would change nothing.
    const BigInt skipped = left - left % (2 * pass.depth);
    left -= skipped;
    generation_ += skipped;
}

}  // namespace vida

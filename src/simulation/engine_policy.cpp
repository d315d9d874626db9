#include "simulation/engine_policy.h"

#include <cmath>
#include <utility>

namespace vida {
namespace {

constexpr Seconds kFirstTrial{0.01};
constexpr Seconds kLongestEarlyTrial{10};

/// HashLife is slow until it has seen the pattern's parts, so its trial is this share of the job.
constexpr double kHashLifesShare = 0.25;

/// Where the cells are looked at often, jumps are short and its speed soon shows. Then a trial need be only
/// this share of the time so far.
constexpr double kShareForShortJumps = 0.1;

/// A trial must promise to save this much, and this many times the cost of moving the cells.
constexpr Seconds kLeastToRepayTrial{0.03};
constexpr double kMovesToRepayTrial = 8;
constexpr double kBytesMovedPerSecond = 1e8;

/// HashLife must meet each different square, and all that it turns into, before it gains anything.
constexpr Seconds kToLearnSquare{30e-6};
constexpr Seconds kShortestDelay{0.05};

/// While cells move there are two engines and a copy, so they move only within this share of the memory.
constexpr double kMemoryShareToMove = 0.25;

/// A GPU's first trials go on compiling, and on finding how much work a slice can take.
constexpr int kTrialsToWarmGpu = 2;

/// A trial in which no generation ended counts as this much of one.
constexpr double kLeastGenerations = 0.5;

/// The next trial, as a multiple of all the time so far.
constexpr double kTrialAfterHashLifeLost = 2;
constexpr double kTrialAfterDelay = 3;
constexpr double kTrialAfterFailedMove = 4;

}  // namespace

EnginePolicy::EnginePolicy(std::uint64_t memory) : memory_(memory), trialLength_(kFirstTrial) {}

EnginePolicy::Decision EnginePolicy::decide(const Measurement& measurement) {
    trialElapsed_ += measurement.elapsed;
    trialGenerations_ += measurement.generations;
    const bool isOver = measurement.generationsLeft == 0 && measurement.generationsInJob == 0;
    if (trialElapsed_ < trialLength_ || isOver) return Decision::TooSoon;

    total_ += trialElapsed_;
    const Decision decision = measurement.onHashLife ? judgeHashLife(measurement) : judgeTiles(measurement);
    trialElapsed_ = {};
    trialGenerations_ = 0;
    return decision;
}

/// The tiles go on until they have spent what HashLife would need to learn the pattern. By then a soup has
/// settled, and a job that ends sooner has lost nothing.
bool EnginePolicy::confirmHashLife(std::size_t variety) {
    const Seconds toLearn = static_cast<double>(variety) * kToLearnSquare;
    if (toLearn - total_ < kShortestDelay) return true;
    trialLength_ = std::min(toLearn - total_, kTrialAfterDelay * total_);
    return false;
}

/// The tiles' rate is that of the pattern as it was, and they slow down as it grows.
bool EnginePolicy::confirmTiles(double growth) {
    const Seconds tilesTime = std::exchange(tilesTime_, {});
    if (growth <= 1) return true;
    const double meanGrowth = (1 + growth) / 2;
    tileRate_ /= growth;
    timeSaved_ += (meanGrowth - 1) * tilesTime;
    if (timeSaved_ <= Seconds(0)) return true;
    trialLength_ = std::min(total_, longestTrial());
    return false;
}

void EnginePolicy::moveFailed() {
    total_ += std::exchange(trialElapsed_, {});
    trialGenerations_ = 0;
    trialLength_ = std::max(kFirstTrial, kTrialAfterFailedMove * total_);
}

Seconds EnginePolicy::longestTrial() const {
    return std::max(kLongestEarlyTrial, kHashLifesShare * total_);
}

EnginePolicy::Decision EnginePolicy::judgeTiles(const Measurement& measurement) {
    tileRate_ = std::max(trialGenerations_, kLeastGenerations) / trialElapsed_.count();
    trialLength_ = std::min(2 * trialLength_, std::max(kFirstTrial, total_));
    if (measurement.onGpu) {
        // A later trial may compile a kernel too, so the better of two counts.
        const double earlierRate = std::exchange(lastGpuRate_, tileRate_);
        tileRate_ = std::max(tileRate_, earlierRate);
        if (++trialsOnGpu_ <= kTrialsToWarmGpu) return Decision::KeepTiles;
    }

    const auto bytes = static_cast<double>(measurement.memoryUsed);
    const Seconds untilLook(measurement.generationsLeft.toDouble() / tileRate_);
    const Seconds remaining = std::max(untilLook, Seconds(measurement.generationsInJob / tileRate_));
    const Seconds moving(bytes / kBytesMovedPerSecond);
    const bool worthMoving =
        total_ >= moving && remaining >= kLeastToRepayTrial + kMovesToRepayTrial * moving;
    const bool hasRoom = bytes <= kMemoryShareToMove * static_cast<double>(memory_);
    if (!worthMoving || !hasRoom) return Decision::KeepTiles;

    const Seconds forShortJumps = std::max(kFirstTrial, kShareForShortJumps * total_);
    const Seconds wanted = std::max(kHashLifesShare * untilLook, forShortJumps);
    trialLength_ = std::min({wanted, kHashLifesShare * remaining, longestTrial()});
    timeSaved_ = {};
    tilesTime_ = {};
    return Decision::TryHashLife;
}

EnginePolicy::Decision EnginePolicy::judgeHashLife(const Measurement& measurement) {
    if (tileRate_ == 0) return Decision::KeepHashLife;
    const Seconds tilesWouldTake(trialGenerations_ / tileRate_);
    tilesTime_ += tilesWouldTake;
    timeSaved_ = std::min(timeSaved_ + tilesWouldTake - trialElapsed_, total_);

    // It shows nothing until a jump lands, so it may fall behind by part of what that jump is worth.
    const BigInt& left = measurement.generationsLeft;
    const double jump = left == 0 ? 0 : std::ldexp(1.0, trailingZeros(left));
    const Seconds jumpIsWorth(jump / tileRate_);
    const Seconds mayFallBehind = std::min(jumpIsWorth / 2, longestTrial());
    if (timeSaved_ + mayFallBehind > Seconds(0)) return Decision::KeepHashLife;

    trialLength_ = kTrialAfterHashLifeLost * total_;
    return Decision::ReturnToTiles;
}

}  // namespace vida

#include "window/player.h"

namespace vida {
namespace {

constexpr int kFastestPaced = 30;
constexpr std::size_t kSamplesKept = 300;

/// While running, counting the cells gets one part of the time in this many.
constexpr int kCountingShare = 40;

}  // namespace

void Player::setRunning(bool running) {
    running_ = running;
    owed_ = 0;
    history_.endStep();
    due_ = meterStart_ = Clock::now();
    meteredGenerations_ = meteredFrames_ = 0;
    stale_ = true;
}

void Player::stepBy(const BigInt& generations) {
    if (running_ || owed_ == 0) setRunning(false);
    owed_ += generations;
}

void Player::faster() {
    if (perSecond_ == kEveryFrame) {
        step_ = std::min<BigInt>(2 * step_, powerOfTwo(200));
    } else {
        perSecond_ = perSecond_ == kFastestPaced ? kEveryFrame : perSecond_ == 8 ? 15 : 2 * perSecond_;
    }
}

void Player::slower() {
    if (step_ > 1) {
        step_ /= 2;
        if (running_) owed_ = std::min(owed_, step_);
    } else {
        perSecond_ = perSecond_ == kEveryFrame ? kFastestPaced : (perSecond_ + 1) / 2;
    }
}

std::string Player::speed() const {
    if (perSecond_ != kEveryFrame) return fmt::format("{} a second", perSecond_);
    if (step_ >= 1 << 20 && mpz_popcount(step_.get_mpz_t()) == 1)
        return fmt::format("2^{} a frame", bitWidth(step_) - 1);
    return withCommas(step_) + " a frame";
}

Deadline Player::nextWork() const {
    if (owed_ > 0 || history_.isReplaying()) return {};
    return running_ ? due_ : kNoDeadline;
}

bool Player::work(Deadline deadline) {
    if (history_.isReplaying()) {
        history_.replay(deadline);
        stale_ = true;
        return false;
    }
    if (running_ && owed_ == 0 && Clock::now() >= due_) {
        owed_ = step_;
        if (perSecond_ != kEveryFrame) {
            const auto interval = Clock::duration(std::chrono::seconds(1)) / perSecond_;
            due_ = std::max(due_, Clock::now() - interval / 2) + interval;
        }
    }
    if (owed_ == 0) return false;
    stale_ = true;
    const BigInt done = history_.advance(owed_, deadline);
    owed_ -= done;
    meteredGenerations_ += done.get_d();
    return owed_ == 0;
}

void Player::updateFigures() {
    ++meteredFrames_;
    if (const double seconds = since(meterStart_).count(); seconds >= (perSecond_ == kEveryFrame ? 0.5 : 2)) {
        generationsPerSecond_ = std::exchange(meteredGenerations_, 0) / seconds;
        framesPerSecond_ = std::exchange(meteredFrames_, 0) / seconds;
        meterStart_ = Clock::now();
    }

    const bool busy = owed_ > 0 || (running_ && perSecond_ == kEveryFrame);
    if (!stale_ || history_.isReplaying() || (busy && Clock::now() < nextCount_)) return;
    const auto start = Clock::now();
    statistics_ = busy ? history_.engine().recentStatistics() : history_.engine().statistics();
    nextCount_ = start + kCountingShare * (Clock::now() - start);
    stale_ = busy;

    const BigInt& generation = history_.engine().generation();
    while (!samples_.empty() && samples_.back().generation >= generation) samples_.pop_back();
    samples_.push_back({generation, statistics_.population.get_d()});
    if (samples_.size() > kSamplesKept) samples_.pop_front();
}

}  // namespace vida

#include "session/player.h"

#include <array>

namespace vida {
namespace {

/// The speeds below one step a frame, in steps a second.
constexpr std::array kSlowSpeeds{1, 2, 4, 8, 15, 30};

/// Doubling stops at a step of 2 to this power.
constexpr int kLargestDoubling = 200;

}  // namespace

void Player::setRunning(bool running) {
    running_ = running;
    owed_ = 0;
    warmingSteps_ = 0;
    history_.endStep();
    due_ = Clock::now();
    meter_.restart();
}

void Player::stepBy(const BigInt& generations) {
    if (running_ || !owesGenerations()) setRunning(false);
    if (!isMidStep()) {
        asked_ = 0;
        isLeap_ = false;
        stepStart_ = Clock::now();
    }
    asked_ += generations;
    owed_ += generations;
}

void Player::approach(const BigInt& generations) {
    const BigInt warming = std::min<BigInt>(generations, kFramesToWarm);
    setRunning(false);
    stepBy(generations - warming);
    isLeap_ = isMidStep();
    warmingSteps_ = static_cast<int>(warming.get_si());
}

void Player::setStep(const BigInt& step) {
    step_ = step;
    perSecond_ = kEveryFrame;
}

void Player::setRate(int perSecond) {
    step_ = 1;
    perSecond_ = perSecond;
}

void Player::faster() {
    if (perSecond_ == kEveryFrame) {
        step_ = std::min<BigInt>(2 * step_, powerOfTwo(kLargestDoubling));
        return;
    }
    const auto* next = std::ranges::upper_bound(kSlowSpeeds, perSecond_);
    perSecond_ = next == kSlowSpeeds.end() ? kEveryFrame : *next;
}

void Player::slower() {
    if (step_ > 1) {
        step_ /= 2;
        if (running_) owed_ = std::min(owed_, step_);
    } else if (perSecond_ == kEveryFrame) {
        perSecond_ = kSlowSpeeds.back();
    } else if (perSecond_ > kSlowSpeeds.front()) {
        perSecond_ = *std::prev(std::ranges::lower_bound(kSlowSpeeds, perSecond_));
    }
}

std::string Player::speed() const {
    constexpr int kLeastAsPower = 1 << 20;
    if (perSecond_ != kEveryFrame) return fmt::format("{} a second", perSecond_);
    const int exponent = bitWidth(step_) - 1;
    if (step_ >= kLeastAsPower && step_ == powerOfTwo(exponent)) return fmt::format("2^{} a frame", exponent);
    return withCommas(step_) + " a frame";
}

Deadline Player::nextStep() const {
    const bool hasAnother = running_ || warmingSteps_ > 0;
    return hasAnother && !isMidStep() ? due_ : kNoDeadline;
}

void Player::beginStep() {
    asked_ = running_ ? step_ : 1;
    owed_ = asked_;
    isLeap_ = false;
    stepStart_ = Clock::now();
    if (!running_) --warmingSteps_;
    if (!running_ || perSecond_ == kEveryFrame) return;
    // A step that is a little late does not put off the rest.
    const auto interval = Clock::duration(std::chrono::seconds(1)) / perSecond_;
    due_ = std::max(due_, stepStart_ - interval / 2) + interval;
}

bool Player::work(Deadline deadline) {
    const BigInt done = history_.advance(owed_, deadline);
    owed_ -= done;
    meter_.add(done.get_d());
    return owed_ == 0;
}

}  // namespace vida

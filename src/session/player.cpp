#include "session/player.h"

#include <algorithm>
#include <cmath>

namespace vida {
namespace {

Clock::duration intervalAt(int perSecond) {
    return Clock::duration(std::chrono::seconds(1)) / perSecond;
}

}  // namespace

void Player::setRunning(bool running) {
    running_ = running;
    runsOnArrival_ = false;
    owed_ = 0;
    warmingSteps_ = 0;
    cue_ = Cue::None;
    history_.endStep();
    due_ = Clock::now();
    meter_.restart();
}

void Player::runOnArrival() {
    if (running_ || !owesGenerations()) return setRunning(true);
    runsOnArrival_ = true;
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
    warmingSteps_ = static_cast<int>(warming.toInt64());
}

void Player::takePace(const Speed& speed) {
    ownSpeed_ = speed;
    isPaced_ = false;
    if (!running_ || owed_ <= ownSpeed_.step) return;
    owed_ = ownSpeed_.step;
    cue_ = Cue::None;
}

void Player::setScore(const std::shared_ptr<const Score>& score) {
    clock_.reset();
    cue_ = Cue::None;
    isPaced_ = score && score->cues().setsPace;
    if (!score) return;
    clock_.emplace(score);
    scoreSpeed_ = {};
    noteScoreSpeed();
}

void Player::noteScoreSpeed() {
    const Generations pace = clock_->paceAt(history_.generation());
    if (pace >= 1) {
        scoreSpeed_ = {wholePart(pace)};
    } else if (pace > 0) {
        const double perSecond = std::round(pace.toDouble() * Score::kTicksPerSecond);
        scoreSpeed_ = {1, std::max(static_cast<int>(perSecond), 1)};
    }
}

Deadline Player::nextStep() const {
    const bool hasAnother = running_ || warmingSteps_ > 0;
    return hasAnother && !isMidStep() ? due_ : kNoDeadline;
}

void Player::beginStep(bool mayCatchUp) {
    isLeap_ = false;
    stepStart_ = Clock::now();
    if (running_) {
        asked_ = isPaced_ ? takeScoreStep(mayCatchUp) : takeOwnStep();
        if (clock_) endStepAtCue();
    } else {
        asked_ = 1;
        --warmingSteps_;
    }
    owed_ = asked_;
}

BigInt Player::takeOwnStep() {
    if (ownSpeed_.perSecond) putOffNextStep(intervalAt(*ownSpeed_.perSecond));
    return ownSpeed_.step;
}

BigInt Player::takeScoreStep(bool mayCatchUp) {
    constexpr Clock::rep kMostTicksLate = 8;
    const Clock::duration tick = intervalAt(Score::kTicksPerSecond);
    const Clock::rep ticksLate =
        mayCatchUp ? std::clamp<Clock::rep>((stepStart_ - due_) / tick, 0, kMostTicksLate) : 0;
    noteScoreSpeed();
    const ScoreClock::Move move = clock_->advance(history_.generation(), 1 + static_cast<int>(ticksLate));
    // Ticks that are late can be made up for, as long as they bring no generations.
    due_ = std::max(due_, stepStart_ - (ticksLate + 1) * tick) + move.ticks * tick;
    return move.generations;
}

/// A step that is a little late does not put off the rest.
void Player::putOffNextStep(Clock::duration interval) {
    due_ = std::max(due_, stepStart_ - interval / 2) + interval;
}

void Player::endStepAtCue() {
    const Score::Cues& cues = clock_->score()->cues();
    const BigInt now = history_.generation();
    cue_ = Cue::None;
    for (const auto& [generation, cue] : {std::pair(cues.loop, Cue::Loop), std::pair(cues.stop, Cue::Stop)}) {
        if (!generation || *generation <= std::max(now, cues.first) || *generation > now + asked_) continue;
        asked_ = *generation - now;
        cue_ = cue;
    }
}

bool Player::work(Deadline deadline) {
    const BigInt done = history_.advance(owed_, deadline);
    owed_ -= done;
    meter_.add(done.toDouble());
    const bool isDone = owed_ == 0;
    if (runsOnArrival_ && !owesGenerations()) setRunning(true);
    return isDone;
}

}  // namespace vida

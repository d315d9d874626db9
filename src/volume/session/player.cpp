#include "volume/session/player.h"

namespace vida {

Deadline VolumePlayer::nextWork() const {
    if (!isRunning_) return kNoDeadline;
    return isMidStep() ? Deadline() : stepDue_;
}

void VolumePlayer::setRunning(bool isRunning) {
    isRunning_ = isRunning;
    left_ = 0;
    stepDue_ = Clock::now();
    rate_ = {};
    history_.endStep();
}

void VolumePlayer::setSpeed(const Speed& speed) {
    speed_ = speed;
    left_ = std::min(left_, speed.step);
    stepDue_ = Clock::now();
}

void VolumePlayer::work(Deadline deadline) {
    if (Clock::now() < nextWork()) return;
    if (!isMidStep()) {
        left_ = speed_.step;
        // A run that has fallen behind does not hurry to catch up.
        if (speed_.perSecond)
            stepDue_ = std::max(after(stepDue_, Seconds(1) / *speed_.perSecond), Clock::now());
    }
    const BigInt done = history_.advance(left_, deadline);
    left_ -= done;
    rate_.add(done.toDouble());
}

void VolumePlayer::stepBy(const BigInt& generations) {
    constexpr Seconds kTimeBetweenPolls{0.03};
    setRunning(false);
    for (BigInt done = 0; done < generations;) {
        history_.limits().poll(shareOf(done, generations));
        done += history_.advance(generations - done, deadlineIn(kTimeBetweenPolls));
    }
}

}  // namespace vida

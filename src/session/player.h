#pragma once

#include "session/history.h"

namespace vida {

/// Decides when to step, and how far. A step is the generations of one frame.
class Player {
public:
    explicit Player(History& history) : history_(history) {}

    [[nodiscard]] bool isRunning() const { return running_; }
    /// Either way it drops the rest of a step.
    void setRunning(bool running);
    /// Pauses, and has work() do this many generations.
    void stepBy(const BigInt& generations);

    [[nodiscard]] const BigInt& step() const { return step_; }
    void setStep(const BigInt& step);
    void faster();
    void slower();
    [[nodiscard]] std::string speed() const;

    /// When a run's next step may begin.
    [[nodiscard]] Deadline nextStep() const { return running_ && !isMidStep() ? due_ : kNoDeadline; }
    void beginStep();
    [[nodiscard]] bool isMidStep() const { return owed_ > 0; }
    [[nodiscard]] double stepProgress() const { return shareOf(asked_ - owed_, asked_); }
    [[nodiscard]] Seconds timeInStep() const { return since(stepStart_); }

    /// Goes on with the step until about the deadline. True if that completes it.
    bool work(Deadline deadline);

    /// Whether more steps follow with no rest.
    [[nodiscard]] bool isFlatOut() const { return isMidStep() || (running_ && perSecond_ == kEveryFrame); }
    [[nodiscard]] double generationsPerSecond() const { return meter_.rate(); }

private:
    static constexpr int kEveryFrame = 0;

    History& history_;
    bool running_ = false;
    BigInt step_ = 1;
    int perSecond_ = kEveryFrame;
    BigInt asked_;  ///< the generations of this step
    BigInt owed_;   ///< those still to do
    Clock::time_point stepStart_;
    Deadline due_;
    RateMeter meter_;
};

}  // namespace vida

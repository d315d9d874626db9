#pragma once

#include "session/history.h"

namespace vida {

/// Decides when to step, and how far. A step is the generations of one frame.
class Player {
public:
    explicit Player(History& history) : history_(history) {}

    [[nodiscard]] bool isRunning() const { return running_; }
    /// Either way it drops the rest of a step or an approach.
    void setRunning(bool running);
    /// Pauses, and has work() do this many generations.
    void stepBy(const BigInt& generations);
    /// The same, but the last kFramesToWarm are each a step of their own, from which a picture gets its ages
    /// and trails. The step before those is the leap.
    void approach(const BigInt& generations);

    [[nodiscard]] const BigInt& step() const { return step_; }
    void setStep(const BigInt& step);
    /// One generation a step, and so many steps a second.
    void setRate(int perSecond);
    void faster();
    void slower();
    [[nodiscard]] std::string speed() const;

    /// When the next step of a run or an approach may begin.
    [[nodiscard]] Deadline nextStep() const;
    void beginStep();
    [[nodiscard]] bool isMidStep() const { return owed_ > 0; }
    [[nodiscard]] bool isLeaping() const { return isMidStep() && isLeap_; }
    /// Whether it is on its way to some generation: in a step, or between those of an approach.
    [[nodiscard]] bool owesGenerations() const { return isMidStep() || warmingSteps_ > 0; }
    [[nodiscard]] double stepProgress() const { return shareOf(asked_ - owed_, asked_); }
    [[nodiscard]] Seconds timeInStep() const { return since(stepStart_); }

    /// Goes on with the step until about the deadline. True if that completes it.
    bool work(Deadline deadline);

    /// Whether more steps follow with no rest.
    [[nodiscard]] bool isFlatOut() const {
        return owesGenerations() || (running_ && perSecond_ == kEveryFrame);
    }
    [[nodiscard]] double generationsPerSecond() const { return meter_.rate(); }

private:
    static constexpr int kEveryFrame = 0;

    History& history_;
    bool running_ = false;
    BigInt step_ = 1;
    int perSecond_ = kEveryFrame;
    BigInt asked_;          ///< the generations of this step
    BigInt owed_;           ///< those still to do
    int warmingSteps_ = 0;  ///< of an approach, that are yet to begin
    bool isLeap_ = false;   ///< this step
    Clock::time_point stepStart_;
    Deadline due_;
    RateMeter meter_;
};

}  // namespace vida

#pragma once

#include "session/history.h"
#include "session/score_clock.h"
#include "session/speed.h"

namespace vida {

/// Decides when to step, and how far. A step is the generations of one frame.
class Player {
public:
    /// A score's, which a run has come to.
    enum class Cue { None, Stop, Loop };

    explicit Player(History& history) : history_(history) {}

    [[nodiscard]] bool isRunning() const { return running_; }
    /// Either way it drops the rest of a step or an approach.
    void setRunning(bool running);
    /// Pauses if anything is under way, and otherwise runs.
    void runOrPause() { setRunning(!running_ && !owesGenerations()); }
    /// Runs, once any step or approach is over.
    void runOnArrival();
    /// Pauses, and has work() do this many generations.
    void stepBy(const BigInt& generations);
    /// The same, but the last kFramesToWarm are each a step of their own, from which a picture gets its ages
    /// and trails. The step before those is the leap.
    void approach(const BigInt& generations);

    /// The score's, while that sets the pace.
    [[nodiscard]] const Speed& speed() const { return isPaced_ ? scoreSpeed_ : ownSpeed_; }
    /// The user's own, which a score may stand in for.
    void setSpeed(const Speed& speed) { ownSpeed_ = speed; }
    /// Brings it down to a generation a step.
    void shortenStep() { ownSpeed_.step = 1; }
    // These take the pace from a score.
    void takePace(const Speed& speed);
    void faster() { takePace(speed().faster()); }
    void slower() { takePace(speed().slower()); }

    /// From its beginning, and at its pace if it has one. Null ends it. No cell changes.
    void setScore(const std::shared_ptr<const Score>& score);
    /// The same score, but the pace stays with whoever has it.
    void rewindScore() { clock_.emplace(score()); }
    [[nodiscard]] std::shared_ptr<const Score> score() const { return clock_ ? clock_->score() : nullptr; }
    [[nodiscard]] double scoreTick() const { return clock_ ? clock_->tickAt(history_.generation()) : 0; }
    /// Whether each tick of a score is a step.
    [[nodiscard]] bool isPaced() const { return isPaced_; }
    /// That the last step ended on.
    [[nodiscard]] Cue cue() const { return running_ ? cue_ : Cue::None; }

    /// When the next step of a run or an approach may begin.
    [[nodiscard]] Deadline nextStep() const;
    /// A score's step may have no generations. With `mayCatchUp`, it may be of several ticks.
    void beginStep(bool mayCatchUp);
    [[nodiscard]] bool isMidStep() const { return owed_ > 0; }
    [[nodiscard]] bool isLeaping() const { return isMidStep() && isLeap_; }
    /// Whether it is on its way to some generation: in a step, or between those of an approach.
    [[nodiscard]] bool owesGenerations() const { return isMidStep() || warmingSteps_ > 0; }
    [[nodiscard]] BigInt generationsOwed() const { return owed_ + warmingSteps_; }
    [[nodiscard]] double stepProgress() const { return shareOf(asked_ - owed_, asked_); }
    [[nodiscard]] Seconds timeInStep() const { return since(stepStart_); }

    /// Goes on with the step until about the deadline. True if that completes it.
    bool work(Deadline deadline);

    /// Whether more steps follow with no rest.
    [[nodiscard]] bool isFlatOut() const { return owesGenerations() || (running_ && !speed().perSecond); }
    [[nodiscard]] double generationsPerSecond() const { return meter_.rate(); }

private:
    // These give the generations of a run's next step, and say when the one after is due.
    [[nodiscard]] BigInt takeOwnStep();
    [[nodiscard]] BigInt takeScoreStep(bool mayCatchUp);
    void putOffNextStep(Clock::duration interval);
    void noteScoreSpeed();
    void endStepAtCue();

    History& history_;
    bool running_ = false;
    bool runsOnArrival_ = false;
    Speed ownSpeed_;
    BigInt asked_;          ///< the generations of this step
    BigInt owed_;           ///< those still to do
    int warmingSteps_ = 0;  ///< of an approach, that are yet to begin
    bool isLeap_ = false;   ///< this step
    Clock::time_point stepStart_;
    Deadline due_;
    RateMeter meter_;

    std::optional<ScoreClock> clock_;
    bool isPaced_ = false;
    Speed scoreSpeed_;     ///< the nearest to its pace, when it last moved
    Cue cue_ = Cue::None;  ///< that this step ends on
};

}  // namespace vida

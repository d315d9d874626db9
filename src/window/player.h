#pragma once

#include <deque>

#include "simulation/history.h"

namespace vida {

/// Decides how many generations each frame gets, and keeps the figures that the window shows.
class Player {
public:
    struct Sample {
        BigInt generation;
        double population;
    };

    explicit Player(History& history) : history_(history) {}

    [[nodiscard]] bool isRunning() const { return running_; }
    void setRunning(bool running);
    /// Pauses, and does this many generations over the next frames.
    void stepBy(const BigInt& generations);

    [[nodiscard]] const BigInt& step() const { return step_; }
    void setStep(const BigInt& step) { step_ = step, perSecond_ = kEveryFrame; }
    void faster();
    void slower();
    [[nodiscard]] std::string speed() const;

    /// Works until about the deadline. True if a whole step has just been completed.
    bool work(Deadline deadline);
    /// When work() will next have something to do.
    [[nodiscard]] Deadline nextWork() const;
    [[nodiscard]] bool isMidStep() const { return owed_ > 0; }

    /// Call it after any change to the cells, and update the figures once a frame.
    void noteChange() { stale_ = true; }
    void updateFigures();
    void forgetSamples() { samples_.clear(); }
    [[nodiscard]] const Statistics& statistics() const { return statistics_; }
    [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }
    [[nodiscard]] double generationsPerSecond() const { return generationsPerSecond_; }
    [[nodiscard]] double framesPerSecond() const { return framesPerSecond_; }

private:
    static constexpr int kEveryFrame = 0;

    History& history_;
    bool running_ = false;
    BigInt step_ = 1;
    int perSecond_ = kEveryFrame;
    BigInt owed_;
    Deadline due_;

    bool stale_ = true;
    Deadline nextCount_;
    Statistics statistics_;
    std::deque<Sample> samples_;

    Clock::time_point meterStart_;
    double meteredGenerations_ = 0;
    int meteredFrames_ = 0;
    double generationsPerSecond_ = 0;
    double framesPerSecond_ = 0;
};

}  // namespace vida

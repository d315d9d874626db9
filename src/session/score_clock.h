#pragma once

#include <memory>

#include "session/score.h"

namespace vida {

/// Where the cells are in a score. A generation alone does not say, since a score may dwell on one.
class ScoreClock {
public:
    /// It starts at the beginning.
    explicit ScoreClock(std::shared_ptr<const Score> score)
        : score_(std::move(score)), generation_(score_->cues().first) {}

    [[nodiscard]] const std::shared_ptr<const Score>& score() const { return score_; }

    /// For cells at that generation, however they came there.
    [[nodiscard]] double tickAt(const BigInt& generation) const;
    /// The generations in the next tick.
    [[nodiscard]] Generations paceAt(const BigInt& generation) const;

    struct Move {
        BigInt generations;
        int ticks = 0;
    };
    /// Moves on by up to `mostTicks`, but by only one that brings generations, so that each step is seen.
    [[nodiscard]] Move advance(const BigInt& generation, int mostTicks);

private:
    std::shared_ptr<const Score> score_;
    double tick_ = 0;
    BigInt generation_;  ///< at that tick
};

}  // namespace vida

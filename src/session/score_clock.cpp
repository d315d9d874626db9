#include "session/score_clock.h"

#include <algorithm>

namespace vida {

double ScoreClock::tickAt(const BigInt& generation) const {
    return generation == generation_ ? tick_ : score_->tickOf(generation);
}

Generations ScoreClock::paceAt(const BigInt& generation) const {
    const double tick = tickAt(generation);
    return score_->timeAt(tick + 1) - score_->timeAt(tick);
}

ScoreClock::Move ScoreClock::advance(const BigInt& generation, int mostTicks) {
    tick_ = tickAt(generation);
    Move move;
    while (move.generations == 0 && move.ticks < mostTicks) {
        ++tick_;
        ++move.ticks;
        move.generations = std::max<BigInt>(wholePart(score_->timeAt(tick_)) - generation, 0);
    }
    generation_ = generation + move.generations;
    return move;
}

}  // namespace vida

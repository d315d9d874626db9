#pragma once

#include "rules/neighbourhood.h"

namespace vida {

/// A two-state rule with more states laid over it. docs/rules.md says what each kind does.
struct LayeredRule {
    /// Decay is the family that Golly calls Generations.
    enum class Kind { Decay, History, Super, Investigator };

    /// Under History and Super, the state that never changes and kills the live cells beside it.
    static constexpr State kWall = 6;

    Kind kind = Kind::Decay;
    int states = 3;
    RuleTable base;  ///< as it acts on stored cells, so it keeps empty space empty
    unsigned neighbours = kMoore;

    [[nodiscard]] State next(const Neighbourhood& cells) const;

    /// Where all nine cells are below this state, a cell's next depends only on its own and on what `base`
    /// makes of those that are live.
    [[nodiscard]] int plainStates() const;
    /// Of a plain state: whether `base` sees it as live, and what follows it.
    [[nodiscard]] bool isLive(State state) const;
    [[nodiscard]] State after(State state, bool baseSaysLive) const;

    bool operator==(const LayeredRule&) const = default;
};

}  // namespace vida

#include "rules/layered_rule.h"

#include <bit>
#include <initializer_list>

namespace vida {
namespace {

/// A bit for each state.
using StateSet = std::uint32_t;

constexpr StateSet setOf(std::initializer_list<int> states) {
    StateSet set = 0;
    for (const int state : states) set |= 1U << state;
    return set;
}

constexpr bool isIn(StateSet set, int state) {
    return (set >> state & 1) != 0;
}

constexpr StateSet kOddStates = 0xAAAAAAAA;

/// The states of the neighbours.
StateSet statesBeside(const Neighbourhood& cells, unsigned neighbours) {
    StateSet seen = 0;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) seen |= (neighbours >> cell & 1) << cells[cell];
    return seen;
}

template <typename Predicate>
bool livesByTable(const RuleTable& table, const Neighbourhood& cells, Predicate isLive) {
    unsigned entry = 0;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) entry |= isLive(cells[cell]) ? 1U << cell : 0;
    return table[entry];
}

// Super's first seven states are History.

State superDeath(State state) {
    constexpr std::array<State, 6> kAfterOddStates{2, 4, 4, 8, 10, 12};
    return state / 2U < kAfterOddStates.size() ? kAfterOddStates[state / 2] : 0;
}

State superBirth(State state, StateSet live) {
    if (state == 4 || state == 8) return state - 1;
    const int highest = std::bit_width(live) - 1;
    const StateSet others = live & ~std::bit_floor(live);
    if (highest >= 9 && others == 0) return highest;
    if (highest >= 13 && others == setOf({3})) return highest;
    if ((highest == 9 || highest == 11) && others == setOf({7})) return highest;
    return (live & setOf({1, 3, 5, 9, 11})) != 0 ? 1 : 13;
}

State superRest(State state, StateSet beside) {
    switch (state) {
        case 14:
            return 0;
        case 16:
            return (beside & (kOddStates | setOf({14}))) != 0 ? 14 : state;
        case 18:
            return isIn(beside, 22) ? 22 : state;
        case 20:
            return isIn(beside, 18) ? 18 : state;
        case 22:
            return isIn(beside, 20) ? 20 : state;
        case 24:
            return (beside & (kOddStates | setOf({14, 18}))) != 0 ? 18 : state;
        default:
            return state;
    }
}

State nextUnderSuper(const LayeredRule& rule, const Neighbourhood& cells) {
    const State self = cells[kSelf];
    const StateSet beside = statesBeside(cells, rule.neighbours);
    const bool isLive = self % 2 == 1;
    if (self == LayeredRule::kWall) return LayeredRule::kWall;
    if (isIn(beside, LayeredRule::kWall)) {
        if (self == 7 || self == 8 || self >= 13) return 0;
        if (isLive) return superDeath(self);
    }
    const bool lives = livesByTable(rule.base, cells, [](State state) { return state % 2 == 1; });
    if (isLive) return lives ? self : superDeath(self);
    return lives ? superBirth(self, beside & kOddStates) : superRest(self, beside);
}

State nextUnderInvestigator(const LayeredRule& rule, const Neighbourhood& cells) {
    constexpr StateSet kStepsUp = setOf({6, 10, 12, 19});
    constexpr StateSet kStepsDown = kStepsUp << 1;
    constexpr StateSet kKills = setOf({2, 3, 6, 7, 14, 16});
    constexpr StateSet kGivesBirth = setOf({8, 9, 12, 13, 14});
    constexpr StateSet kNeedsALiveCell = setOf({15, 16});
    constexpr StateSet kAlwaysLive = setOf({1, 2, 4, 6, 8, 10, 12, 15, 16});

    const State self = cells[kSelf];
    if (self >= 2) return isIn(kStepsUp, self) ? self + 1 : isIn(kStepsDown, self) ? self - 1 : self;
    const StateSet beside = statesBeside(cells, rule.neighbours);
    if (self == 1 && (beside & kKills) != 0) return 0;
    if (self == 0 && (beside & kGivesBirth) != 0) return 1;
    if (self == 0 && (beside & kNeedsALiveCell) != 0 && !isIn(beside, 1)) return 0;
    const StateSet live = kAlwaysLive | (self == 0 ? setOf({17, 19}) : setOf({18, 20}));
    return livesByTable(rule.base, cells, [&](State state) { return isIn(live, state); }) ? 1 : 0;
}

}  // namespace

State LayeredRule::next(const Neighbourhood& cells) const {
    if (kind == Kind::Investigator) return nextUnderInvestigator(*this, cells);
    if (kind != Kind::Decay) return nextUnderSuper(*this, cells);
    return after(cells[kSelf], livesByTable(base, cells, [](State state) { return state == 1; }));
}

int LayeredRule::plainStates() const {
    return kind == Kind::Decay ? states : kind == Kind::Investigator ? 2 : kWall;
}

bool LayeredRule::isLive(State state) const {
    return kind == Kind::History || kind == Kind::Super ? state % 2 == 1 : state == 1;
}

State LayeredRule::after(State state, bool baseSaysLive) const {
    if (kind == Kind::Investigator) return baseSaysLive ? 1 : 0;
    if (kind == Kind::Decay) {
        if (state <= 1 && baseSaysLive) return 1;
        return state == 0 ? 0 : (state + 1) % states;
    }
    if (isLive(state)) return baseSaysLive ? state : superDeath(state);
    return baseSaysLive ? superBirth(state, setOf({1})) : state;
}

}  // namespace vida

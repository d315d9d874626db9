// One generation under a two-state rule with more states laid over it, as in rules/layered_rule.cpp. The list
// is the base rule's table.
// Macros: LAYER, one of the four below; those of the two files below.
#define GENERATIONS 0
#define HISTORY 1
#define SUPER 2
#define INVESTIGATOR 3

#include "across_edges.glsl"
#include "list.glsl"

uniform uint states;
uniform uint neighbours;  // a bit for each, as in the table's entries

out uint next;

// Sets of states have a bit for each.
#define S(state) (1u << state)
const uint kOddStates = 0xAAAAAAAAu;
const uint kWall = 6u;

bool isIn(uint set, uint state) { return state < 32u && (set >> state & 1u) != 0u; }

uint beside = 0u;  // the neighbours' states
uint entry = 0u;

void see(uint state, uint live, uint bit) {
    if (isIn(live, state)) entry |= bit;
    if (LAYER != GENERATIONS && (neighbours & bit) != 0u) beside |= S(state);
}

// What the base rule makes of the cells whose states are `live`. It also fills in `beside`.
bool lives(uint self, uint live) {
    see(stateBeside(-1, -1), live, 256u); see(stateBeside(0, -1), live, 128u); see(stateBeside(1, -1), live, 64u);
    see(stateBeside(-1,  0), live,  32u); see(self,               live,  16u); see(stateBeside(1,  0), live,  8u);
    see(stateBeside(-1,  1), live,   4u); see(stateBeside(0,  1), live,   2u); see(stateBeside(1,  1), live,  1u);
    return listed(entry).r == 1u;
}

uint underGenerations(uint self) {
    if (self <= 1u && lives(self, S(1))) return 1u;
    return self == 0u || self + 1u == states ? 0u : self + 1u;
}

uint superDeath(uint self) { return self >= 13u ? 0u : self == 5u ? 4u : self + 1u; }

uint superBirth(uint self) {
    if (self == 4u || self == 8u) return self - 1u;
    uint live = beside & kOddStates;
    for (uint state = 9u; LAYER == SUPER && state <= 25u; state += 2u) {
        uint allowedWith = state >= 13u ? S(3) : S(7);
        if ((live & ~allowedWith) == S(state)) return state;
    }
    return (live & (S(1) | S(3) | S(5) | S(9) | S(11))) != 0u ? 1u : 13u;
}

uint superRest(uint self) {
    if (self == 14u) return 0u;
    if (self == 16u && (beside & (kOddStates | S(14))) != 0u) return 14u;
    if (self == 18u && isIn(beside, 22u)) return 22u;
    if (self == 20u && isIn(beside, 18u)) return 18u;
    if (self == 22u && isIn(beside, 20u)) return 20u;
    if (self == 24u && (beside & (kOddStates | S(14) | S(18))) != 0u) return 18u;
    return self;
}

uint underSuper(uint self) {
    bool livesNext = lives(self, kOddStates);
    bool isLive = isIn(kOddStates, self);
    if (self == kWall) return kWall;
    if (isIn(beside, kWall) && (self == 7u || self == 8u || self >= 13u)) return 0u;
    if (isLive) return livesNext && !isIn(beside, kWall) ? self : superDeath(self);
    return livesNext ? superBirth(self) : superRest(self);
}

uint underInvestigator(uint self) {
    const uint kStepsUp = S(6) | S(10) | S(12) | S(19);
    const uint kKills = S(2) | S(3) | S(6) | S(7) | S(14) | S(16);
    const uint kGivesBirth = S(8) | S(9) | S(12) | S(13) | S(14);
    const uint kNeedsALiveCell = S(15) | S(16);
    const uint kAlwaysLive = S(1) | S(2) | S(4) | S(6) | S(8) | S(10) | S(12) | S(15) | S(16);

    if (self >= 2u) return isIn(kStepsUp, self) ? self + 1u : isIn(kStepsUp << 1, self) ? self - 1u : self;
    bool livesNext = lives(self, kAlwaysLive | (self == 0u ? S(17) | S(19) : S(18) | S(20)));
    if (self == 1u && (beside & kKills) != 0u) return 0u;
    if (self == 0u && (beside & kGivesBirth) != 0u) return 1u;
    if (self == 0u && (beside & kNeedsALiveCell) != 0u && !isIn(beside, 1u)) return 0u;
    return livesNext ? 1u : 0u;
}

void main() {
    uint self = stateBeside(0, 0);
    next = LAYER == GENERATIONS ? underGenerations(self) : LAYER == INVESTIGATOR ? underInvestigator(self) : underSuper(self);
}

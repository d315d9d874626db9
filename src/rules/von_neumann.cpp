#include "rules/von_neumann.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "rules/tree_builder.h"

namespace vida::von_neumann {
namespace {

enum Direction { kRight, kUp, kLeft, kDown, kDirections };

// The states. An arrow's is the first of its kind plus its direction.
constexpr int kGround = 0;
constexpr int kLastSensitised = 8;
constexpr int kOrdinary = 9;
constexpr int kSpecial = 17;
constexpr int kExcited = 4;  // added to an arrow
constexpr int kConfluent = 25;
constexpr int kExcitedNext = 1;  // added to a confluent cell
constexpr int kExcitedNow = 2;
constexpr int kCrossingAcross = 29;
constexpr int kCrossingUpright = 30;
constexpr int kCrossingBoth = 31;

bool isArrow(int state) {
    return state >= kOrdinary && state < kConfluent;
}

bool isHorizontal(int direction) {
    return direction == kRight || direction == kLeft;
}

int turned(int direction, int quarters) {
    return (direction + quarters) % kDirections;
}

struct Arrow {
    int kind;  ///< kOrdinary or kSpecial
    bool isExcited;
    int direction;

    explicit Arrow(int state)
        : kind(state < kSpecial ? kOrdinary : kSpecial),
          isExcited(state - kind >= kExcited),
          direction((state - kind) % kDirections) {}

    [[nodiscard]] int with(bool excitement) const { return kind + direction + (excitement ? kExcited : 0); }
};

/// All that a cell heeds of the neighbour on one side. Many states look alike, which keeps the work small.
struct Side {
    int input = 0;  ///< the kind of an arrow that points at the cell
    bool isExcited = false;
    bool isOutput = false;  ///< any other arrow
    bool feeds = false;     ///< a confluent cell that passes a signal this way
    /// Under Hutton32, where it matters to an arrow that points here: ground, sensitised, or kSpecial for
    /// any quiet special arrow. Else kConfluent.
    int target = kConfluent;

    bool operator==(const Side&) const = default;
};

Side sideOf(int state, int direction, VonNeumannVariant variant) {
    Side side;
    if (isArrow(state)) {
        const Arrow arrow(state);
        side.isOutput = arrow.direction != turned(direction, 2);
        if (!side.isOutput) side = {.input = arrow.kind, .isExcited = arrow.isExcited};
        if (variant == VonNeumannVariant::Hutton && arrow.kind == kSpecial && !arrow.isExcited)
            side.target = kSpecial;
    } else if (state >= kCrossingAcross) {
        side.feeds = state == kCrossingBoth || (state == kCrossingAcross) == isHorizontal(direction);
    } else if (state >= kConfluent) {
        side.feeds = state >= kConfluent + kExcitedNow;
    } else if (variant == VonNeumannVariant::Hutton) {
        side.target = state;
    }
    return side;
}

/// The four sides, summed up as sets with a bit for each direction.
struct Surroundings {
    static constexpr unsigned kAcross = 1U << kRight | 1U << kLeft;
    static constexpr unsigned kUpright = 1U << kUp | 1U << kDown;

    unsigned inputs = 0;
    unsigned ordinaryInputs = 0;
    unsigned excitedOrdinary = 0;
    unsigned excitedSpecial = 0;
    unsigned outputs = 0;
    unsigned feeders = 0;
    std::array<int, kDirections> targets{};

    [[nodiscard]] Surroundings with(const Side& side, int direction) const {
        const auto bitIf = [&](bool holds) { return holds ? 1U << direction : 0; };
        Surroundings more = *this;
        more.inputs |= bitIf(side.input != 0);
        more.ordinaryInputs |= bitIf(side.input == kOrdinary);
        more.excitedOrdinary |= bitIf(side.input == kOrdinary && side.isExcited);
        more.excitedSpecial |= bitIf(side.input == kSpecial && side.isExcited);
        more.outputs |= bitIf(side.isOutput);
        more.feeders |= bitIf(side.feeds);
        more.targets[direction] = side.target;
        return more;
    }

    [[nodiscard]] bool hasOrdinarySignal() const { return excitedOrdinary != 0; }
    [[nodiscard]] bool hasSpecialSignal() const { return excitedSpecial != 0; }

    [[nodiscard]] bool feed(const Arrow& arrow) const {
        const unsigned sources = feeders | (arrow.kind == kOrdinary ? excitedOrdinary : excitedSpecial);
        return (sources & ~(1U << arrow.direction)) != 0;
    }

    [[nodiscard]] int crossing() const {
        if (!hasOrdinarySignal()) return kConfluent;
        if ((excitedOrdinary & kUpright) == 0) return kCrossingAcross;
        return (excitedOrdinary & kAcross) == 0 ? kCrossingUpright : kCrossingBoth;
    }
};

int nextOfSensitised(int state, const Surroundings& around) {
    constexpr std::array kFinished{kOrdinary + kLeft, kOrdinary + kDown,  kSpecial + kRight,
                                   kSpecial + kUp,    kSpecial + kLeft,   kSpecial + kDown,
                                   kConfluent,        kOrdinary + kRight, kOrdinary + kUp};
    const int bits = 2 * state + (around.hasOrdinarySignal() || around.hasSpecialSignal() ? 1 : 0);
    return bits <= kLastSensitised ? bits : kFinished[bits - kLastSensitised - 1];
}

int nextOfArrow(const Arrow& arrow, const Surroundings& around) {
    const bool isDestroyed = arrow.kind == kOrdinary ? around.hasSpecialSignal() : around.hasOrdinarySignal();
    return isDestroyed ? kGround : arrow.with(around.feed(arrow));
}

int nextOfConfluent(int state, const Surroundings& around) {
    const bool allInputsFire = around.hasOrdinarySignal() && around.excitedOrdinary == around.ordinaryInputs;
    const bool wasNext = ((state - kConfluent) & kExcitedNext) != 0;
    return kConfluent + (wasNext ? kExcitedNow : 0) + (allInputsFire ? kExcitedNext : 0);
}

int nextUnderOriginal(int state, const Surroundings& around) {
    if (state <= kLastSensitised) return nextOfSensitised(state, around);
    if (isArrow(state)) return nextOfArrow(Arrow(state), around);
    return around.hasSpecialSignal() ? kGround : nextOfConfluent(state, around);
}

int nextUnderNobili(int state, const Surroundings& around) {
    if (state < kConfluent || around.hasSpecialSignal()) return nextUnderOriginal(state, around);
    const auto isOnBothAxes = [](unsigned sides) {
        return (sides & Surroundings::kAcross) != 0 && (sides & Surroundings::kUpright) != 0;
    };
    if (isOnBothAxes(around.ordinaryInputs) && isOnBothAxes(around.outputs)) return around.crossing();
    const int plain = state >= kCrossingAcross ? kConfluent : state;
    const int next = nextOfConfluent(plain, around);
    const bool remembers = around.outputs == 0 && ((next - kConfluent) & kExcitedNext) == 0;
    return remembers ? plain : next;
}

// Under Hutton32 a sensitised state's number is the bits that it has heard, after a leading 1.

int nextOfHuttonSensitised(int state, const Surroundings& around) {
    const unsigned signals = around.excitedOrdinary | around.excitedSpecial;
    if (signals == 0) {
        constexpr std::array kUnheard{0, 2, 4, 6, 8, 7, kSpecial, kOrdinary + kExcited + kLeft, 8};
        return kUnheard[state];
    }
    int source = kLeft;
    while ((signals >> source & 1) == 0) source = turned(source, 1);
    const int heading = turned(source, 2);
    const auto ordinary = [&](int quarters) { return kOrdinary + turned(heading, quarters); };
    const auto special = [&](int quarters) { return kSpecial + turned(heading, quarters); };
    const bool isOne = around.hasOrdinarySignal();
    const int bit = isOne ? 1 : 0;
    switch (state) {
        case kGround:
            return isOne ? 1 : ordinary(0);
        case 4:
            return isOne ? ordinary(2) : kLastSensitised;
        case 5:
            if (!isOne) return ordinary(3);
            return (around.excitedSpecial >> source & 1) != 0 ? kConfluent + heading : special(0);
        case 6:
            return special(1 + bit);
        case 7:
            return isOne ? kConfluent : special(3);
        case kLastSensitised:
            return ordinary(bit);
        default:
            return 2 * state + bit;
    }
}

/// The arrow at the tip of an arm also retracts, and changes its kind to end what it builds.
int nextOfHuttonOrdinary(const Arrow& arrow, const Surroundings& around) {
    if (around.hasSpecialSignal()) return kGround;
    const int target = around.targets[arrow.direction];
    const bool isFed = around.feed(arrow);
    if (arrow.isExcited && target == 7) return isFed ? 1 : kGround;
    const bool retracts =
        target == kLastSensitised || target == kSpecial || target == (arrow.isExcited ? 4 : 5);
    if (isFed && retracts) return kGround;
    if (arrow.isExcited && !isFed && target <= 3) return kSpecial + kExcited + arrow.direction;
    return arrow.with(isFed);
}

int nextOfHuttonSpecial(const Arrow& arrow, const Surroundings& around) {
    const int target = around.targets[arrow.direction];
    if (arrow.isExcited && target == kGround) return arrow.with(around.hasSpecialSignal());
    if (!arrow.isExcited || target > kLastSensitised || around.ordinaryInputs == 0)
        return nextOfArrow(arrow, around);
    const int ordinary = kOrdinary + arrow.direction;
    if (target <= 4) return around.hasOrdinarySignal() ? ordinary + kExcited : arrow.with(true);
    return around.hasOrdinarySignal() ? kGround : ordinary;
}

int nextUnderHutton(int state, const Surroundings& around) {
    if (state <= kLastSensitised) return nextOfHuttonSensitised(state, around);
    if (state < kSpecial) return nextOfHuttonOrdinary(Arrow(state), around);
    if (state < kConfluent) return nextOfHuttonSpecial(Arrow(state), around);
    if (around.hasSpecialSignal()) return kGround;
    const bool isJunction = std::popcount(around.inputs) == 2 && std::popcount(around.outputs) == 2;
    const bool crosses = state >= kCrossingAcross || (state == kConfluent && isJunction);
    return crosses ? around.crossing() : nextOfConfluent(state, around);
}

class TreeMaker {
public:
    TreeMaker(VonNeumannVariant variant, int states)
        : next_(variant == VonNeumannVariant::Original ? nextUnderOriginal
                : variant == VonNeumannVariant::Nobili ? nextUnderNobili
                                                       : nextUnderHutton),
          builder_(states) {
        for (int direction = 0; direction < kDirections; ++direction) {
            auto& [sides, sideOfState] = looks_[direction];
            for (int state = 0; state < states; ++state) {
                const Side side = sideOf(state, direction, variant);
                if (std::ranges::count(sides, side) == 0) sides.push_back(side);
                sideOfState.push_back(std::ranges::find(sides, side) - sides.begin());
            }
        }
    }

    [[nodiscard]] RuleTree make() { return builder_.finish(nodeAt(0, {}), false); }

private:
    /// The different ways in which a neighbour can look, and which of them each state has.
    struct Looks {
        std::vector<Side> sides;
        std::vector<std::size_t> sideOfState;
    };

    [[nodiscard]] TreeBuilder::Node nodeAt(std::size_t depth, const Surroundings& known) {
        constexpr std::array kOrder{kUp, kLeft, kRight, kDown};  // that of RuleTree
        std::vector<TreeBuilder::Node> answers(builder_.states());
        if (depth == kOrder.size()) {
            for (int state = 0; state < builder_.states(); ++state)
                answers[state] = TreeBuilder::outcome(next_(state, known));
            return builder_.ask(answers);
        }
        const auto& [sides, sideOfState] = looks_[kOrder[depth]];
        std::vector<TreeBuilder::Node> below;
        for (const Side& side : sides) below.push_back(nodeAt(depth + 1, known.with(side, kOrder[depth])));
        for (int state = 0; state < builder_.states(); ++state) answers[state] = below[sideOfState[state]];
        return builder_.ask(answers);
    }

    int (*next_)(int, const Surroundings&);
    TreeBuilder builder_;
    std::array<Looks, kDirections> looks_;
};

std::string nameOfState(int state) {
    constexpr std::array kDirectionNames{"east", "north", "west", "south"};
    constexpr std::array kConfluentNames{"confluent",
                                         "confluent, excited next",
                                         "confluent, excited",
                                         "confluent, excited twice",
                                         "crossing, horizontal",
                                         "crossing, vertical",
                                         "crossing, both ways"};
    if (state == kGround) return "ground";
    if (state == 1) return "sensitised";
    if (state <= kLastSensitised) return "sensitised " + fmt::format("{:b}", state).substr(1);
    if (state >= kConfluent) return kConfluentNames[state - kConfluent];
    const Arrow arrow(state);
    return fmt::format("{} {}{}", arrow.kind == kOrdinary ? "ordinary" : "special",
                       kDirectionNames[arrow.direction], arrow.isExcited ? ", excited" : "");
}

StateStyle styleFor(int states) {
    // Golly's, which is how these machines are known.
    constexpr auto kColours = std::to_array<StateStyle::Rgb>(
        {0x303030, 0xFF0000, 0xFF7D00, 0xFF9619, 0xFFAF32, 0xFFC84B, 0xFFE164, 0xFFFA7D,
         0xFBFF00, 0x5959FF, 0x6A6AFF, 0x7A7AFF, 0x8B8BFF, 0x1BB01B, 0x24C824, 0x49FF49,
         0x6AFF6A, 0xEB2424, 0xFF3838, 0xFF4949, 0xFF5959, 0xB938FF, 0xBF49FF, 0xC559FF,
         0xCB6AFF, 0x00FF80, 0xFF8040, 0xFFFF80, 0x21D7D7, 0x1BB0B0, 0x189C9C, 0x158989});
    StateStyle style{.colours = {kColours.begin(), kColours.begin() + states}, .hasOwnColours = true};
    for (int state = 0; state < states; ++state) style.names.push_back(nameOfState(state));
    return style;
}

Rule makeRule(VonNeumannVariant variant) {
    const int states = variant == VonNeumannVariant::Original ? kCrossingAcross : kCrossingBoth + 1;
    const char* name = variant == VonNeumannVariant::Original ? "JvN29"
                       : variant == VonNeumannVariant::Nobili ? "Nobili32"
                                                              : "Hutton32";
    return Rule({name, TreeMaker(variant, states).make(), styleFor(states)});
}

}  // namespace
}  // namespace vida::von_neumann

vida::Rule vida::makeVonNeumannRule(VonNeumannVariant variant) {
    return von_neumann::makeRule(variant);
}

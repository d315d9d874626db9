#include "rules/state_style.h"

#include <span>

namespace vida {
namespace {

using Rgb = StateStyle::Rgb;

constexpr Rgb kDarkGrey = 0x303030;
constexpr Rgb kRed = 0xFF0000;
constexpr Rgb kYellow = 0xFFFF00;

struct StyledState {
    Rgb colour;
    const char* name;
};

// The colours are Golly's, which is how the forums know these states.
constexpr auto kHistoryStates = std::to_array<StyledState>({
    {kDarkGrey, "dead"},
    {0x00FF00, "live"},
    {0x000080, "once live"},
    {0xD8FFD8, "marked, live"},
    {0xFF0000, "marked, dead"},
    {0xFFFF00, "live since the start"},
    {0x606060, "wall"},
});

constexpr auto kSuperStates = std::to_array<StyledState>({
    {kDarkGrey, "dead"},
    {0x00FF00, "live"},
    {0x0000A0, "once live"},
    {0xFFD8FF, "marked, live"},
    {0xFF0000, "marked, dead"},
    {0xFFFF00, "live since the start"},
    {0x606060, "wall"},
    {0xFF69B4, "second mark, live"},
    {0x800080, "second mark, dead"},
    {0x00BFFF, "blue, live"},
    {0x004080, "blue, once live"},
    {0x40E0D0, "teal, live"},
    {0x008040, "teal, once live"},
    {0xFFFFFF, "live, no trail"},
    {0xFF6347, "fading label"},
    {0xFA8072, "salmon, live"},
    {0xDB7093, "label that fades when touched"},
    {0xFFA500, "orange, live"},
    {0xF5DEB3, "cycling label 1"},
    {0x00FFFF, "cyan, live"},
    {0xC0C0C0, "cycling label 2"},
    {0xC0FF80, "lime, live"},
    {0xFFB6C1, "cycling label 3"},
    {0x00FF7F, "mint, live"},
    {0x010101, "hidden label"},
    {0xFF007F, "rose, live"},
});

constexpr auto kInvestigatorStates = std::to_array<StyledState>({
    {0x000000, "dead"},
    {0x00EC5B, "live"},
    {0x00C0FE, "kills, seen as live"},
    {0xFE0000, "kills, seen as dead"},
    {0xFEFEFE, "always live"},
    {0x4B4B4B, "always dead"},
    {0xEF29FE, "kills, blinking on"},
    {0x400080, "kills, blinking off"},
    {0xFEE600, "gives birth, seen as live"},
    {0x968000, "gives birth, seen as dead"},
    {0x82C800, "blinking on"},
    {0x007828, "blinking off"},
    {0xFE8C00, "gives birth, blinking on"},
    {0x8C4600, "gives birth, blinking off"},
    {0x0000FE, "kills and gives birth"},
    {0xC0C0C0, "live beside a live cell"},
    {0x808080, "kills, live beside a live cell"},
    {0xFE708C, "live to dead cells"},
    {0xAE00A8, "live to live cells"},
    {0x00987F, "live to dead cells, blinking"},
    {0x00493B, "live to live cells, blinking"},
});

StateStyle styleFrom(std::span<const StyledState> states) {
    StateStyle style{.hasOwnColours = true};
    for (const auto& [colour, name] : states) {
        style.colours.push_back(colour);
        style.names.emplace_back(name);
    }
    return style;
}

StateStyle decayingStyle(int states, Rgb first, Rgb last) {
    StateStyle style{.colours = colourRamp(states, first, last), .names = {"dead", "live"}};
    style.names.resize(states, "dying");
    return style;
}

}  // namespace

std::vector<Rgb> colourRamp(int states, Rgb first, Rgb last) {
    std::vector<Rgb> colours{kDarkGrey};
    const int steps = std::max(states - 2, 1);
    for (int step = 0; step < states - 1; ++step) {
        Rgb colour = 0;
        for (const int shift : {0, 8, 16}) {
            const Rgb from = first >> shift & 0xFF;
            const Rgb to = last >> shift & 0xFF;
            colour |= (from * (steps - step) + to * step + steps / 2) / steps << shift;
        }
        colours.push_back(colour);
    }
    return colours;
}

StateStyle usualStyle(int states) {
    return {.colours = colourRamp(states, kRed, kYellow), .names = std::vector<std::string>(states)};
}

StateStyle styleOf(const LayeredRule& rule) {
    using Kind = LayeredRule::Kind;
    StateStyle style = rule.kind == Kind::History        ? styleFrom(kHistoryStates)
                       : rule.kind == Kind::Super        ? styleFrom(kSuperStates)
                       : rule.kind == Kind::Investigator ? styleFrom(kInvestigatorStates)
                                                         : decayingStyle(rule.states, kRed, kYellow);
    if (rule.neighbours == kHexagonal) style.lattice = Lattice::Hexagonal;
    return style;
}

StateStyle styleOfRangeRule(int states) {
    return states > 2 ? decayingStyle(states, kYellow, kRed) : StateStyle();
}

}  // namespace vida

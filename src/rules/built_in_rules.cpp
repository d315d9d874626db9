#include "rules/built_in_rules.h"

#include <algorithm>

#include "core/text.h"

namespace vida {
namespace {

/// Brian Silverman's. A wire becomes an electron's head beside one or two heads.
Rule makeWireWorld() {
    enum WireState : std::uint32_t { kEmpty, kHead, kTail, kWire, kStates };
    constexpr std::uint32_t kCounts = 4;  // of heads; the last stands for three or more
    RuleTree tree{.states = kStates, .seesCorners = true};
    for (std::uint32_t heads = 0; heads < kCounts; ++heads)
        tree.entries.insert(tree.entries.end(),
                            {kEmpty, kTail, kWire, heads == 1 || heads == 2 ? kHead : kWire});
    for (std::size_t level = 1; level < RuleTree::kMooreOrder.size(); ++level) {
        const auto below = [&](std::uint32_t heads) {
            return static_cast<std::uint32_t>(((level - 1) * kCounts + std::min(heads, kCounts - 1)) *
                                              kStates);
        };
        tree.root = tree.entries.size();
        for (std::uint32_t heads = 0; heads < kCounts; ++heads)
            tree.entries.insert(tree.entries.end(),
                                {below(heads), below(heads + 1), below(heads), below(heads)});
    }
    return Rule({"WireWorld",
                 tree,
                 {.colours = {0x303030, 0x0080FF, 0xFFFFFF, 0xFF8000},
                  .hasOwnColours = true,
                  .names = {"empty", "electron head", "electron tail", "wire"}}});
}

}  // namespace

std::optional<Rule> builtInRule(std::string_view name) {
    if (toLower(name) != "wireworld") return std::nullopt;
    static const Rule wireWorld = makeWireWorld();
    return wireWorld;
}

}  // namespace vida

#include "rules/generations.h"

#include <algorithm>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "rules/birth_survival.h"
#include "rules/map_rule.h"

namespace vida {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

struct GenerationsRule {
    std::string base;
    std::int64_t states = 0;
};

std::optional<GenerationsRule> splitGenerations(std::string_view text) {
    if (startsWithNumbered(text, 'g') || startsWithNumbered(text, 'c')) {  // g4b2s345 or G4/B2/S345
        const std::size_t end = std::min(text.find_first_not_of(kDecimalDigits, 1), text.size());
        const auto states = parseInteger(text.substr(1, end - 1));
        std::string_view base = text.substr(end);
        if (base.starts_with('/')) base.remove_prefix(1);
        if (!states || !isBirthSurvival(base)) return std::nullopt;
        return GenerationsRule{std::string(base), *states};
    }
    const std::size_t slash = text.find_last_of("/_");
    if (slash == std::string_view::npos || isWholeMap(text)) return std::nullopt;
    const std::string_view base = text.substr(0, slash);
    const bool hasTwoLists = without(base, "/_").size() + 1 == base.size() && isBirthSurvival(base);
    if (!isWholeMap(base) && !hasTwoLists) return std::nullopt;

    std::string_view count = text.substr(slash + 1);  // 4, C4 or G4, and perhaps V or H
    if (startsWithNumbered(count, 'c') || startsWithNumbered(count, 'g')) count.remove_prefix(1);
    const std::size_t end = std::min(count.find_first_not_of(kDecimalDigits), count.size());
    const auto states = parseInteger(count.substr(0, end));
    const std::string_view suffix = count.substr(end);
    if (!states || !consistsOf(suffix, "VHLvhl")) return std::nullopt;
    return GenerationsRule{std::string(base) + std::string(suffix), *states};
}

/// "B2/S345H" with four states is "345/2/4H".
std::string canonicalName(const NamedTable& base, std::int64_t states) {
    if (isWholeMap(base.name)) return fmt::format("{}/{}", base.name, states);
    std::string_view lists = base.name;
    const std::string_view suffix = lists.substr(lists.size() - (base.neighbours == kMoore ? 0 : 1));
    lists.remove_suffix(suffix.size());
    const auto parts = split(lists, '/');
    return fmt::format("{}/{}/{}{}", parts[1].substr(1), parts[0].substr(1), states, suffix);
}

}  // namespace

bool isGenerations(std::string_view text) {
    return splitGenerations(text).has_value();
}

std::optional<Rule> parseGenerations(std::string_view text) {
    const auto parts = splitGenerations(text);
    if (!parts) return std::nullopt;
    const auto& [baseText, states] = *parts;
    if (states < 2 || states > kMostStates)
        throw InputError("rule {} has {} states, but Generations has 2 to {}", inQuotes(text), states,
                         kMostStates);
    const NamedTable base =
        isWholeMap(baseText) ? parseMap(baseText, HexagonalOrder::Reading) : parseBirthSurvival(baseText);
    const bool hasB0 = base.table[0];
    if (hasB0 && states == 2) return Rule::fromTable(base.table);  // Golly would not read it as Generations
    if (hasB0) throw InputError("rule {} has B0, which Generations does not allow", inQuotes(text));

    const LayeredRule rule{LayeredRule::Kind::Decay, static_cast<int>(states), base.table, base.neighbours};
    const StateStyle style = styleOf(rule);
    if (states == 2) return Rule({canonicalName(base, states), base.table, {.lattice = style.lattice}});
    return Rule({canonicalName(base, states), rule, style});
}

}  // namespace vida

#include "rules/rule.h"

#include <algorithm>
#include <array>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "rules/birth_survival.h"

namespace vida {
namespace {

constexpr auto kNamedRules = std::to_array<NamedRule>({
    {"Life", "B3/S23"},
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Day & Night", "B3678/S34678"},
    {"Day and Night", "B3678/S34678"},
    {"Seeds", "B2/S"},
    {"Life without Death", "B3/S012345678"},
    {"2x2", "B36/S125"},
    {"34 Life", "B34/S34"},
    {"Maze", "B3/S12345"},
    {"Mazectric", "B3/S1234"},
    {"Replicator", "B1357/S1357"},
    {"Diamoeba", "B35678/S5678"},
    {"Morley", "B368/S245"},
    {"Move", "B368/S245"},
    {"Anneal", "B4678/S35678"},
    {"Coral", "B3/S45678"},
    {"DryLife", "B37/S23"},
    {"Pedestrian Life", "B38/S23"},
    {"Serviettes", "B234/S"},
    {"Persian Rug", "B234/S"},
    {"LongLife", "B345/S5"},
    {"Gnarl", "B1/S1"},
    {"AntiLife", "B0123478/S01234678"},
    {"tlife", "B3/S2-i34q"},
    {"Just Friends", "B2-a/S12"},
});

std::string nameKey(std::string_view name) {
    return toLower(without(name, " '_-"));
}

/// Names the family of a well-formed rule that has more states or a wider range.
void refuseOtherFamilies(std::string_view written, const std::string& lower) {
    const auto refuse = [&](std::string_view family) {
        throw InputError("{} is {}; vida runs two-state rules on the 3x3 neighbourhood", inQuotes(written),
                         family);
    };
    const std::string key = nameKey(lower);
    const bool numbered = lower.size() > 1 && isDigit(lower[1]);
    if ((contains(lower, ",") && (isDigit(lower[0]) || (lower[0] == 'r' && numbered))) ||
        key == "boscosrule") {
        refuse("a Larger than Life rule");
    }
    const bool threeParts = std::ranges::count(lower, '/') == 2 && !lower.starts_with("map");
    if (threeParts || (lower[0] == 'g' && numbered) || key == "briansbrain" || key == "starwars") {
        refuse("a Generations rule, with more than two states");
    }
    if (key.ends_with("investigator") || key == "wireworld" || key.starts_with("jvn")) refuse("a rule table");
}

NamedTable parseMap(std::string_view text) {
    constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string digits = without(text.substr(3), "=");
    // The bits of a neighbourhood that make up an entry's number, from the highest.
    std::vector<int> order;
    if (digits.size() == 86) order = {8, 7, 6, 5, 4, 3, 2, 1, 0};
    if (digits.size() == 22) order = {1, 0, 5, 4, 3, 8, 7};
    if (digits.size() == 6) order = {7, 5, 4, 3, 1};
    const std::size_t slash = digits.rfind('/');
    if (order.empty() && (slash == 86 || slash == 22 || slash == 6)) {
        throw InputError("{} is a Generations rule, with more than two states", inQuotes(text));
    }
    if (order.empty() || !consistsOf(digits, kBase64)) {
        throw InputError("rule {} needs 86, 22 or 6 base64 characters after MAP", inQuotes(text));
    }
    NamedTable rule{{}, "MAP" + digits};
    for (unsigned neighbourhood = 0; neighbourhood < 512; ++neighbourhood) {
        std::size_t entry = 0;
        for (const int bit : order) entry = entry << 1 | (neighbourhood >> bit & 1);
        rule.table[neighbourhood] = (kBase64.find(digits[entry / 6]) >> (5 - entry % 6) & 1) != 0;
    }
    return rule;
}

/// A one-dimensional rule, drawn downward.
NamedTable parseWolfram(std::string_view text) {
    const auto number = parseInteger(text.substr(1));
    if (!number || *number > 254 || *number % 2 != 0) {
        throw InputError("rule {} needs an even number up to 254 after W", inQuotes(text));
    }
    NamedTable rule{{}, fmt::format("W{}", *number)};
    for (unsigned neighbourhood = 0; neighbourhood < 512; ++neighbourhood) {
        rule.table[neighbourhood] =
            (neighbourhood & kCentreBit) != 0 || (*number >> (neighbourhood >> 6) & 1) != 0;
    }
    return rule;
}

NamedTable parseAnySpelling(std::string_view written) {
    const std::string text = without(written, " \t");
    const std::string lower = toLower(text);
    if (text.empty()) throw InputError("the rule is empty; try B3/S23");
    for (const NamedRule& named : kNamedRules) {
        if (nameKey(named.name) == nameKey(text)) return parseBirthSurvival(named.rule);
    }
    refuseOtherFamilies(written, lower);
    if (lower.starts_with("map")) return parseMap(text);
    if (lower.size() > 1 && lower[0] == 'w' && isDigit(lower[1])) return parseWolfram(text);
    return parseBirthSurvival(text);
}

}  // namespace

Rule::Rule() {
    static const Rule life = parse("B3/S23");
    *this = life;
}

Rule Rule::parse(std::string_view text) {
    NamedTable rule = parseAnySpelling(text);
    return {rule.table, std::move(rule.name)};
}

RuleTable Rule::storedTable(bool oddGeneration) const {
    if (!table_[0]) return table_;
    const bool liveBefore = !alternates() || oddGeneration;  // the background, before and after the step
    const bool liveAfter = !alternates() || !oddGeneration;
    RuleTable stored;
    for (unsigned neighbourhood = 0; neighbourhood < 512; ++neighbourhood) {
        stored[neighbourhood] = table_[liveBefore ? 511 - neighbourhood : neighbourhood] != liveAfter;
    }
    return stored;
}

std::span<const NamedRule> namedRules() {
    return kNamedRules;
}

}  // namespace vida

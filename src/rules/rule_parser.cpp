// Tells the notations apart. Each has a reader of its own beside this file.
#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "rules/birth_survival.h"
#include "rules/built_in_rules.h"
#include "rules/generations.h"
#include "rules/map_rule.h"
#include "rules/mcell_rules.h"
#include "rules/other_families.h"
#include "rules/range_notation.h"
#include "rules/rule.h"
#include "rules/rule_names.h"

namespace vida {
namespace {

/// Longer text is no name, and in no notation but Larger than Life's.
constexpr std::size_t kLongestShortRule = 4096;

bool isWolfram(std::string_view text) {
    return startsWithNumbered(text, 'w');
}

/// A one-dimensional rule, drawn downward.
NamedTable parseWolfram(std::string_view text) {
    const auto number = parseInteger(text.substr(1));
    if (!number || *number > 254 || *number % 2 != 0) {
        throw InputError("rule {} needs an even number up to 254 after W", inQuotes(text));
    }
    const RuleTable table = tabulate([&](unsigned neighbourhood) {
        return (neighbourhood & kCentreBit) != 0 || (*number >> (neighbourhood >> 6) & 1) != 0;
    });
    return {table, fmt::format("W{}", *number)};
}

Rule lifeLike(NamedTable rule) {
    const Lattice lattice = rule.neighbours == kHexagonal ? Lattice::Hexagonal : Lattice::Square;
    return Rule({std::move(rule.name), rule.table, {.lattice = lattice}});
}

/// Nothing if the text, which has no spaces, is in no notation. Errors quote it as it was `written`.
std::optional<Rule> parseNotation(std::string_view text, std::string_view written) {
    if (auto rule = parseGenerations(text)) return rule;
    if (const auto game = mcellGameOf(text)) return parseMCellRule(*game, text);
    if (const auto family = otherFamilyOf(text)) refuseFamily(written, *family);
    if (isRangeNotation(text)) return parseRangeRule(text);
    if (startsWithAnyCase(text, "MAP")) return lifeLike(parseMap(text));
    if (isWolfram(text)) return lifeLike(parseWolfram(text));
    if (isBirthSurvival(text)) return lifeLike(parseBirthSurvival(text));
    return std::nullopt;
}

/// The base of a History, Super or Investigator rule. Nothing if it is no rule at all.
std::optional<NamedTable> parseBase(const SuffixedRule& rule, std::string_view written) {
    const std::string text = without(ruleNamed(rule.base).value_or(rule.base), " \t");
    if (isWholeMap(text)) return parseMap(text, HexagonalOrder::Reading);
    const std::optional<Rule> base = parseNotation(text, written);
    if (!base) return std::nullopt;
    if (!base->isLifeLike()) {
        throw InputError("rule {} needs a rule of two states and range 1 before {}", inQuotes(written),
                         rule.suffix);
    }
    if (isBirthSurvival(text) && base->name().starts_with('B')) return parseBirthSurvival(text);
    const std::string name = Rule::fromTable(base->table()).name();
    return isWholeMap(name) ? parseMap(name) : parseBirthSurvival(name);
}

std::optional<Rule> parseSuffixed(const SuffixedRule& rule, std::string_view written) {
    const std::optional<NamedTable> base = parseBase(rule, written);
    if (!base) return std::nullopt;
    if (blinks(base->table)) {
        throw InputError("rule {} has a background that blinks, so it cannot take {}; B0 needs S8 there",
                         inQuotes(written), rule.suffix);
    }
    const LayeredRule layered{rule.kind, rule.states, asStored(base->table, false), base->neighbours};
    const std::string stem = base->name == Rule().name() ? "Life" : base->name;
    return Rule({stem + std::string(rule.suffix), layered, styleOf(layered)});
}

std::optional<Rule> findWith(const RuleFinder::Find& find, std::string_view name) {
    return find && name.size() <= kLongestShortRule ? find(name) : std::nullopt;
}

/// A rule that is written out. A file's name may look like a faulty one, such as 2x2Blocks.
std::optional<Rule> parseWritten(std::string_view text, const RuleFinder& finder) {
    try {
        const SuffixedRule suffixed = splitSuffix(text);
        if (!suffixed.suffix.empty()) return parseSuffixed(suffixed, text);
        if (ruleNamed(text)) return std::nullopt;
        return parseNotation(without(text, " \t"), text);
    } catch (const InputError&) {
        if (auto rule = findWith(finder.own, text)) return rule;
        if (auto rule = findWith(finder.installed, text)) return rule;
        throw;
    }
}

[[noreturn]] void refuseUnknown(std::string_view written, const RuleFinder& finder) {
    if (written.ends_with(".rule"))
        throw InputError("{} is a file, not a rule's name; leave out .rule, and give its folder with --rules",
                         inQuotes(written));
    const std::string cause =
        finder.places.empty() ? fmt::format("unknown rule {}", inQuotes(written))
                              : fmt::format("unknown rule {}, and there is no .rule file of that name in {}",
                                            inQuotes(written), fmt::join(finder.places, ", "));
    if (const auto nearest = nearestRuleName(splitSuffix(written).base))
        throw InputError("{}; did you mean {}?", cause, *nearest);
    throw InputError("{}; try one like B3/S23, or give its folder with --rules", cause);
}

}  // namespace

Rule Rule::parse(std::string_view text) {
    return parse(text, RuleFinder());
}

Rule Rule::parse(std::string_view text, const RuleFinder& finder) {
    text = trim(text);
    const std::size_t longest = isRangeNotation(text) ? kLongestText : kLongestShortRule;
    if (text.size() > longest)
        throw InputError("rule {} passes the limit of {} characters", inQuotes(text), longest);
    if (text.empty()) throw InputError("the rule is empty; try B3/S23");
    if (toLower(text) == "life") return {};  // as in Golly, no file can change that

    if (auto rule = parseWritten(text, finder)) return *rule;
    if (auto rule = findWith(finder.own, text)) return *rule;
    const std::string_view meant = ruleNamed(text).value_or(text);
    if (auto rule = builtInRule(meant)) return *rule;
    const std::optional<std::string_view> refusedFamily = otherFamilyOf(meant);
    if (ruleNamed(text) && !refusedFamily) return parse(meant);
    if (auto rule = findWith(finder.installed, text)) return *rule;
    if (refusedFamily) refuseFamily(text, *refusedFamily);
    refuseUnknown(text, finder);
}

Rule Rule::fromTable(const RuleTable& table) {
    const std::optional<std::string> lists = spellBirthSurvival(table);
    return lifeLike(lists ? parseBirthSurvival(*lists) : NamedTable{table, spellMap(table)});
}

bool looksLikeRule(std::string_view text) {
    if (text.size() > kLongestShortRule) return false;
    const std::string_view base = splitSuffix(text).base;
    if (ruleNamed(base)) return true;
    const auto isProse = [](std::string_view word) {
        return word.size() > 1 && std::ranges::all_of(word, isLowerCase);
    };
    const auto parts = words(base);
    if (parts.size() > 1 && std::ranges::any_of(parts, isProse)) return false;
    const std::string plain = without(base, " \t");
    const bool isInNotation = isBirthSurvival(plain) || isWolfram(plain) || plain.starts_with("MAP") ||
                              isGenerations(plain) || isRangeNotation(plain);
    return isInNotation || otherFamilyOf(plain) || (parts.size() == 1 && namesRuleTable(plain));
}

SuffixedRule splitSuffix(std::string_view text) {
    using Kind = LayeredRule::Kind;
    text = trim(text);
    if (isWholeMap(without(text, " \t"))) return {text};  // base64 may happen to spell a suffix
    for (SuffixedRule rule : {SuffixedRule{text, "History", Kind::History, 7},
                              {text, "Super", Kind::Super, 26},
                              {text, "Investigator", Kind::Investigator, 21}}) {
        if (!endsWithAnyCase(text, rule.suffix)) continue;
        rule.base.remove_suffix(rule.suffix.size());
        if (rule.base.ends_with('-') && !rule.base.ends_with("--")) rule.base.remove_suffix(1);
        if (rule.base.empty()) rule.base = "Life";
        return rule;
    }
    return {text};
}

}  // namespace vida

#include "rules/range_notation.h"

#include <fmt/format.h>

#include <cctype>
#include <numeric>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "rules/range_shapes.h"
#include "rules/table.h"

// The errors of all but parseRangeRule() say what the rule "has", and it puts the rule's text before them.
namespace vida {
namespace {

using Conditions = RangeRule::Conditions;

/// A rule as it is written, in lower case.
struct RangeFields {
    std::int64_t range = 0;
    std::int64_t states = 2;
    std::optional<bool> countsCentre;
    std::optional<Intervals> survival;
    std::optional<Intervals> birth;
    std::string_view shape = "m";
    std::string_view stateWeights;
};

/// Kellie Evans's five numbers: the range, and the least and the most for birth and then for survival.
bool isFiveNumbers(std::string_view text) {
    return consistsOf(text, "0123456789,") && words(text, ",").size() == 5;
}

/// Adds "3", "2-3" or "2..3".
void addCounts(std::string_view text, Intervals& counts) {
    if (text.empty()) return;
    const auto ends = words(text, ".-");
    const bool isWellFormed = isDigit(text.front()) && isDigit(text.back()) && ends.size() <= 2;
    const auto least = isWellFormed ? parseInteger(ends.front()) : std::nullopt;
    const auto most = isWellFormed ? parseInteger(ends.back()) : std::nullopt;
    if (!least || !most || *most >= INT32_MAX)
        throw InputError("has {} where a count should be", inQuotes(text));
    if (*least > *most) throw InputError("has the counts {}, which run backward", inQuotes(text));
    counts.push_back({static_cast<std::int32_t>(*least), static_cast<std::int32_t>(*most)});
}

RangeFields readFields(std::string_view text) {
    RangeFields fields;
    Intervals* list = nullptr;  // that a bare number goes on with
    bool followsWeights = false;
    for (const std::string_view field : words(text, ",")) {
        const char key = field[0];
        const std::string_view value = field.substr(1);
        const auto number = parseInteger(value);
        if (!isDigit(key)) list = nullptr;
        if (followsWeights) {
            fields.stateWeights = field;
        } else if (list != nullptr) {
            addCounts(field, *list);
        } else if ((key == 's' && !fields.survival) || (key == 'b' && !fields.birth)) {
            list = &(key == 's' ? fields.survival : fields.birth).emplace();
            addCounts(value, *list);
        } else if (key == 'n') {
            fields.shape = value;
        } else if (key == 'r' && number) {
            fields.range = *number;
        } else if (key == 'c' && number) {
            fields.states = *number;
        } else if (key == 'm' && (number == 0 || number == 1)) {
            fields.countsCentre = number == 1;
        } else {
            throw InputError("has the unexpected part {}", inQuotes(field));
        }
        followsWeights = field.starts_with("nw");
    }
    if (!fields.survival || !fields.birth)
        throw InputError("has no {} part; try one like R5,C0,S33-57,B34-45", fields.survival ? "B" : "S");
    if (fields.range < 1 || fields.range > kWidestRange)
        throw InputError("has a range of {}, but Larger than Life has 1 to {}", fields.range, kWidestRange);
    if (fields.states < 0 || fields.states > kMostStates)
        throw InputError("has {} states, but the limit is {}", fields.states, kMostStates);
    fields.states = std::max<std::int64_t>(fields.states, 2);
    return fields;
}

Intervals merged(Intervals intervals) {
    std::ranges::sort(intervals);
    Intervals result;
    for (const Interval next : intervals) {
        if (result.empty() || next.least > result.back().most + 1) result.push_back(next);
        result.back().most = std::max(result.back().most, next.most);
    }
    return result;
}

/// Each number less one, where that is not negative.
Intervals lowered(const Intervals& intervals) {
    Intervals result;
    for (const auto [least, most] : intervals) {
        if (most > 0) result.push_back({std::max(least - 1, 0), most - 1});
    }
    return result;
}

/// The other numbers from 0 to `highest`.
Intervals complement(const Intervals& intervals, std::int32_t highest) {
    Intervals result;
    std::int32_t next = 0;
    for (const auto [least, most] : intervals) {
        if (least > next) result.push_back({next, least - 1});
        next = most + 1;
    }
    if (next <= highest) result.push_back({next, highest});
    return result;
}

/// Each number taken from `highest`.
Intervals reflected(const Intervals& intervals, std::int32_t highest) {
    Intervals result;
    for (const auto [least, most] : intervals) result.push_back({highest - most, highest - least});
    return merged(result);
}

/// As asStored() does for a table. `full` is the sum of a cell whose neighbours are all live.
std::array<Conditions, 2> storedPhases(const Conditions& written, std::int32_t full) {
    if (!contains(written.birth, 0)) return {written, written};
    const auto withResultsFlipped = [&](const Conditions& given) {
        return Conditions{complement(given.birth, full), complement(given.survival, full)};
    };
    const Conditions onLiveBackground{reflected(written.survival, full), reflected(written.birth, full)};
    if (!contains(written.survival, full)) return {withResultsFlipped(written), onLiveBackground};
    return {withResultsFlipped(onLiveBackground), withResultsFlipped(onLiveBackground)};
}

void readStateWeights(std::string_view digits, RangeRule& rule) {
    if (digits.empty()) return;
    if (std::ssize(digits) != rule.states)
        throw InputError("has {} weights for its states, but needs {}", digits.size(), rule.states);
    for (int state = 0; state < rule.states; ++state) rule.values[state] = hexDigitValue(digits[state]);
}

std::string spellList(const Intervals& intervals) {
    std::vector<std::string> parts;
    for (const auto [least, most] : intervals)
        parts.push_back(least == most ? std::to_string(least) : fmt::format("{}-{}", least, most));
    return fmt::format("{}", fmt::join(parts, ","));
}

/// Larger than Life's own form is kept where it was used. All else is written as HROT, with `conditions`.
std::string canonicalName(const RangeFields& fields, const Conditions& conditions) {
    std::string shape(fields.shape);
    if (!fields.stateWeights.empty()) shape += fmt::format(",{}", fields.stateWeights);
    for (char& letter : shape) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    const std::string start = fmt::format("R{},C{}", fields.range, fields.states == 2 ? 0 : fields.states);
    if (fields.countsCentre && fields.survival->size() == 1 && fields.birth->size() == 1) {
        const Interval survival = fields.survival->front();
        const Interval birth = fields.birth->front();
        return fmt::format("{},M{:d},S{}..{},B{}..{},N{}", start, *fields.countsCentre, survival.least,
                           survival.most, birth.least, birth.most, shape);
    }
    return fmt::format("{},S{},B{}{}", start, spellList(conditions.survival), spellList(conditions.birth),
                       shape == "M" ? "" : ",N" + shape);
}

/// Of a rule that has two states and a reach of 1.
RuleTable tableOf(RangeRule rule, const Conditions& written) {
    rule.phases = {written, written};
    return tabulate([&](unsigned neighbourhood) {
        std::int32_t sum = 0;
        for (std::size_t place = 0; place < rule.weights.size(); ++place)
            sum += rule.weights[place] * rule.values[neighbourhood >> (kNorthWest - place) & 1];
        return rule.next(neighbourhood >> kSelf & 1, sum, false) == 1;
    });
}

Rule makeRule(const RangeFields& fields) {
    RangeShape shape = parseRangeShape(fields.shape, static_cast<int>(fields.range));
    RangeRule rule{.states = static_cast<int>(fields.states),
                   .reach = shape.reach,
                   .weights = std::move(shape.weights),
                   .flipsOnOddCells = shape.lattice == Lattice::Triangular};
    readStateWeights(fields.stateWeights, rule);

    std::int32_t full = 0;
    for (const std::int32_t weight : rule.weights)
        full += std::max(weight, 0) * std::ranges::max(rule.values);
    const bool countsCentre = fields.countsCentre.value_or(false) && !shape.isWeighted;
    Conditions written{merged(*fields.birth), merged(*fields.survival)};
    const std::int32_t highest = full + (fields.countsCentre.value_or(false) ? 1 : 0);
    for (const Intervals* list : {&written.birth, &written.survival}) {
        // At range 1, lists often go on to 8 or 9 whatever the neighbourhood.
        constexpr std::int32_t kAlwaysAllowed = 9;
        if (!list->empty() && list->back().most > std::max(highest, kAlwaysAllowed))
            throw InputError("has a count of {}, but none can pass {}", list->back().most, highest);
    }
    if (countsCentre) written.survival = lowered(written.survival);

    StateStyle style = styleOfRangeRule(rule.states);
    style.lattice = shape.lattice;
    std::string name = canonicalName(fields, written);
    if (rule.states == 2 && rule.reach == Extent{1, 1} && !rule.flipsOnOddCells)
        return Rule({std::move(name), tableOf(rule, written), style});

    if (rule.states > 2 && contains(written.birth, 0)) throw InputError("has B0, which needs two states");
    const auto possible = [&](const Intervals& list) {
        Intervals kept;
        for (const auto [least, most] : list) {
            if (least <= full) kept.push_back({least, std::min(most, full)});
        }
        return kept;
    };
    rule.phases = storedPhases({possible(written.birth), possible(written.survival)}, full);
    const std::int32_t sumInSpace =
        std::accumulate(rule.weights.begin(), rule.weights.end(), 0) * rule.values[0];
    if (rule.next(0, sumInSpace, false) != 0 || rule.next(0, sumInSpace, true) != 0)
        throw InputError("has weights by which all empty space is born");
    return Rule({std::move(name), std::move(rule), style});
}

}  // namespace

bool isRangeNotation(std::string_view text) {
    return (startsWithNumbered(text, 'r') && contains(text, ",")) || isFiveNumbers(text);
}

Rule parseRangeRule(std::string_view text) {
    std::string lower = toLower(text);
    if (isFiveNumbers(text)) {
        const auto numbers = words(text, ",");
        lower =
            fmt::format("r{},m1,b{}-{},s{}-{}", numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
    }
    try {
        return makeRule(readFields(lower));
    } catch (const InputError& error) {
        throw InputError("rule {} {}", inQuotes(text), error.what());
    }
}

}  // namespace vida

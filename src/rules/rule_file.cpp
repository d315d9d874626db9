#include "rules/rule_file.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/text.h"
#include "rules/table.h"
#include "rules/table_reader.h"
#include "rules/tree_reader.h"

namespace vida {
namespace {

struct FileSection {
    std::string_view heading;
    RuleText body;
};

/// Every line of their bodies ends in a line feed.
std::vector<FileSection> sectionsOf(const RuleText& whole) {
    constexpr std::array<std::string_view, 6> kKnown{"@RULE",   "@TABLE", "@TREE",
                                                     "@COLORS", "@NAMES", "@ICONS"};
    std::vector<FileSection> sections;
    bool isWanted = false;
    std::uint64_t number = whole.firstLine;
    for (std::string_view rest = whole.text; !rest.empty(); ++number) {
        std::string_view line = takeRuleLine(rest);
        if (line.starts_with('@')) {
            const std::string_view heading = takeWord(line, " \t#");
            const bool isRepeated = std::ranges::count(sections, heading, &FileSection::heading) > 0;
            isWanted = !isRepeated && std::ranges::count(kKnown, heading) > 0;
            if (isWanted) sections.push_back({heading, {whole.source, "", number + 1}});
        } else if (isWanted) {
            sections.back().body.text.append(line).push_back('\n');
        }
    }
    return sections;
}

/// Takes the numbers that a line starts with, but no more than `most`.
std::vector<unsigned> takeLeadingNumbers(std::string_view& line, std::size_t most) {
    std::vector<unsigned> numbers;
    while (numbers.size() < most) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t,"), line.size()));
        unsigned number = 0;
        const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
        if (error != std::errc()) break;
        numbers.push_back(number);
        line.remove_prefix(end - line.data());
    }
    return numbers;
}

/// As in Golly, a line that makes no sense is passed over.
void readColours(std::string_view section, int states, StateStyle& style) {
    constexpr std::size_t kNumbersOfState = 4;
    constexpr std::size_t kNumbersOfRamp = 6;
    while (!section.empty()) {
        std::string_view line = takeRuleLine(section);
        const std::vector<unsigned> numbers = takeLeadingNumbers(line, kNumbersOfRamp);
        const auto colourAt = [&](std::size_t first) {
            const auto channel = [&](std::size_t index) { return std::min(numbers[first + index], 0xFFU); };
            return channel(0) << 16 | channel(1) << 8 | channel(2);
        };
        const bool isRamp = numbers.size() == kNumbersOfRamp;
        if (!isRamp && (numbers.size() < kNumbersOfState || std::cmp_greater_equal(numbers[0], states)))
            continue;
        if (style.colours.empty()) style.colours = usualStyle(states).colours;
        style.hasOwnColours = true;
        if (isRamp) {
            const std::vector<StateStyle::Rgb> ramp = colourRamp(states, colourAt(0), colourAt(3));
            std::copy(ramp.begin() + 1, ramp.end(), style.colours.begin() + 1);
        } else {
            style.colours[numbers[0]] = colourAt(1);
        }
    }
}

void readStateNames(std::string_view section, int states, StateStyle& style) {
    constexpr std::size_t kLongestName = 200;
    while (!section.empty()) {
        std::string_view line = takeRuleLine(section);
        const std::vector<unsigned> state = takeLeadingNumbers(line, 1);
        if (state.empty() || std::cmp_greater_equal(state[0], states)) continue;
        std::string name(trim(line).substr(0, kLongestName));
        std::ranges::replace_if(
            name, [](unsigned char letter) { return letter < ' '; }, ' ');
        style.names.resize(states);
        style.names[state[0]] = std::move(name);
    }
}

bool asksForHexagons(std::string_view icons) {
    while (!icons.empty()) {
        if (trim(takeRuleLine(icons)) == "hexagons") return true;
    }
    return false;
}

/// With two states it is Life-like, and so runs on the engines that keep a bit for each cell.
Rule::Family familyOfTree(RuleTree tree) {
    if (tree.states > 2) return tree;
    return tabulate([&](unsigned neighbourhood) {
        Neighbourhood cells{};
        for (std::size_t cell = 0; cell < cells.size(); ++cell) cells[cell] = neighbourhood >> cell & 1;
        return tree.next(cells) != 0;
    });
}

}  // namespace

RuleFile::RuleFile(const RuleText& whole) {
    std::string credits;
    for (auto& [heading, body] : sectionsOf(whole)) {
        if (heading == "@RULE") {
            credits = std::move(body.text);
        } else if (heading == "@COLORS") {
            colours_ = std::move(body.text);
        } else if (heading == "@NAMES") {
            names_ = std::move(body.text);
        } else if (heading == "@ICONS") {
            icons_ = std::move(body.text);
        } else if (!transitions_) {
            transitions_ = {heading == "@TABLE", std::move(body)};
        }
    }
    if (transitions_) transitions_->credits = std::move(credits);
}

std::string_view RuleFile::nameIn(std::string_view text) {
    std::string_view line = takeRuleLine(text);
    return takeWord(line) == "@RULE" ? trim(line) : "";
}

void RuleFile::borrowStyle(const RuleFile& other) {
    if (colours_.empty()) colours_ = other.colours_;
    if (names_.empty()) names_ = other.names_;
    if (icons_.empty()) icons_ = other.icons_;
}

void RuleFile::borrowAll(const RuleFile& other) {
    borrowStyle(other);
    if (!transitions_) transitions_ = other.transitions_;
}

Rule RuleFile::compile(std::string_view name, const Limits& limits) const {
    const RuleText& section = transitions_.value().section;
    const std::string place = fmt::format("{}:{}", section.source, section.firstLine - 1);
    std::optional<TransitionTable> table;
    RuleTree tree;
    try {
        if (transitions_->isTable) table = readTable(section, limits);
        tree = table ? table->toTree(limits) : readTree(section, limits);
    } catch (const TooLarge& error) {
        throw TooLarge("{}: {}", place, error.what());
    }
    if (const State born = tree.next({}); born != 0)
        throw InputError("{}: the rule turns empty space into state {}; vida needs it to stay 0", place,
                         born);
    StateStyle style = styleOver(usualStyle(tree.states), tree.states);
    if (table && table->isHexagonal()) style.lattice = Lattice::Hexagonal;
    return Rule({std::string(name), familyOfTree(std::move(tree)), std::move(style), textUnder(name)});
}

Rule RuleFile::restyle(const Rule& rule) const {
    Rule::Definition definition = rule.definition();
    definition.style = styleOver(rule.style(), rule.states());
    return Rule(std::move(definition));
}

StateStyle RuleFile::styleOver(StateStyle style, int states) const {
    readColours(colours_, states, style);
    readStateNames(names_, states, style);
    if (asksForHexagons(icons_)) style.lattice = Lattice::Hexagonal;
    return style;
}

/// One file that gives the same rule in the same style, with no other.
std::string RuleFile::textUnder(std::string_view name) const {
    std::string text = fmt::format("@RULE {}\n{}", name, transitions_->credits);
    const auto append = [&](std::string_view heading, const std::string& body) {
        if (!body.empty()) text += fmt::format("{}\n{}", heading, body);
    };
    append(transitions_->isTable ? "@TABLE" : "@TREE", transitions_->section.text);
    append("@NAMES", names_);
    append("@COLORS", colours_);
    append("@ICONS", icons_);
    return text;
}

}  // namespace vida

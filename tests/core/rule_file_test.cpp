#include "rules/rule_file.h"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "core/text.h"
#include "rules/rule_digest.h"
#include "support/cells.h"

namespace vida {
namespace {

Rule ruleOfFile(const std::string& text, const Limits& limits = {}) {
    return RuleFile({"Test.rule", text}).compile("Test", limits);
}

std::string tableOf(int states, std::string_view neighbourhood, std::string_view symmetry,
                    std::string_view lines) {
    return fmt::format("@RULE Test\n@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\n{}", states,
                       neighbourhood, symmetry, lines);
}

/// A random table, and the plainest way to run it: every binding, and every image of each.
class PlainTable {
public:
    static constexpr int kStates = 4;

    PlainTable(std::vector<CellBit> ring, std::string_view symmetry, Dice& dice) : ring_(std::move(ring)) {
        constexpr int kLines = 6;
        std::vector<std::size_t> order(ring_.size());
        std::iota(order.begin(), order.end(), 0);
        const int turns = symmetry.starts_with("rotate") ? symmetry[6] - '0' : 1;
        for (int turn = 0; turn < turns && symmetry != "permute"; ++turn) {
            images_.push_back(order);
            if (contains(symmetry, "reflect")) {
                images_.push_back(order);
                for (std::size_t& place : images_.back())
                    place = order.size() == 2 ? 1 - place : (order.size() - place) % order.size();
            }
            std::ranges::rotate(order, order.begin() + std::ssize(order) / turns);
        }
        for (int line = 0; line < kLines; ++line) addLine(dice);
    }

    [[nodiscard]] std::string text() const {
        std::string text;
        for (const auto& [name, values] : variables_)
            text += fmt::format("var {}={{{}}}\n", name, fmt::join(values, ","));
        for (const auto& line : lines_) text += fmt::format("{}\n", fmt::join(line, ","));
        return text;
    }

    /// Cells that some line is likely to match.
    [[nodiscard]] Neighbourhood someCells(Dice& dice) const {
        Neighbourhood cells{};
        for (State& cell : cells) cell = dice.between(0, kStates - 1);
        const std::string& line = lines_[dice.between(0, static_cast<int>(lines_.size()) - 1)];
        const std::size_t turn = dice.among({0, dice.between(0, 7)});
        for (std::size_t place = 0; place < ring_.size(); ++place) {
            if (isDigit(line[place + 1])) cells[ring_[(place + turn) % ring_.size()]] = line[place + 1] - '0';
        }
        return cells;
    }

    [[nodiscard]] State next(const Neighbourhood& cells) const {
        for (const std::string& line : lines_) {
            for (const int q : variables_.at('q')) {
                for (const int p : variables_.at('p')) {
                    std::string bound = line;
                    std::ranges::replace(bound, 'a', '0' + cells[kSelf]);
                    if (std::ranges::count(line, 'p') > 1) std::ranges::replace(bound, 'p', '0' + p);
                    if (std::ranges::count(line, 'q') > 1) std::ranges::replace(bound, 'q', '0' + q);
                    if (matches(bound, cells)) return bound.back() - '0';
                }
            }
        }
        return cells[kSelf];
    }

private:
    /// An item is one character. Of the inputs only p and q can come twice, and no line matches empty space.
    void addLine(Dice& dice) {
        std::string line;
        for (std::size_t place = 0; place <= ring_.size(); ++place) {
            const char any = static_cast<char>('a' + place);
            variables_[any] = {0, 1, 2, 3};
            line += dice.among({any, any, any, 'p', 'q', static_cast<char>(dice.between('0', '3'))});
        }
        line[dice.between(0, static_cast<int>(ring_.size()))] = dice.among({'1', '2', 'p', 'q'});
        const char output = dice.among({'p', 'q', 'a'});
        lines_.push_back(line +
                         (contains(line, {&output, 1}) ? output : static_cast<char>(dice.between('0', '3'))));
    }

    [[nodiscard]] bool allows(char item, State state) const {
        return isDigit(item) ? item - '0' == state : std::ranges::count(variables_.at(item), state) > 0;
    }

    [[nodiscard]] bool matches(const std::string& line, const Neighbourhood& cells) const {
        if (!allows(line[0], cells[kSelf])) return false;
        if (images_.empty()) return matchesInAnyOrder(line, cells);
        return std::ranges::any_of(images_, [&](const std::vector<std::size_t>& image) {
            for (std::size_t place = 0; place < ring_.size(); ++place) {
                if (!allows(line[place + 1], cells[ring_[image[place]]])) return false;
            }
            return true;
        });
    }

    /// By Hall's theorem: for any set of states, the items that allow one of them are enough for the cells.
    [[nodiscard]] bool matchesInAnyOrder(const std::string& line, const Neighbourhood& cells) const {
        for (unsigned set = 1; set < 1 << kStates; ++set) {
            int spare = 0;
            for (std::size_t place = 0; place < ring_.size(); ++place) {
                bool isOfUse = false;
                for (int state = 0; state < kStates; ++state)
                    isOfUse = isOfUse || ((set >> state & 1) != 0 && allows(line[place + 1], state));
                spare += (isOfUse ? 1 : 0) - static_cast<int>(set >> cells[ring_[place]] & 1);
            }
            if (spare < 0) return false;
        }
        return true;
    }

    std::vector<CellBit> ring_;
    std::vector<std::vector<std::size_t>> images_;  ///< none under permute
    std::map<char, std::vector<int>> variables_{{'p', {2, 3, 1}}, {'q', {3, 1}}};
    std::vector<std::string> lines_;
};

TEST(RuleFile, TablesOfEverySymmetryCompileToWhatTheySay) {
    struct Shape {
        const char* name;
        std::vector<CellBit> ring;
        const char* symmetries;
    };
    constexpr int kSamples = kIsSanitized ? 60 : 300;
    Dice dice(1);
    for (const auto& [name, ring, symmetries] : std::initializer_list<Shape>{
             {"vonNeumann",
              {kNorth, kEast, kSouth, kWest},
              "none rotate4 rotate4reflect reflect_horizontal permute"},
             {"Moore",
              {kNorth, kNorthEast, kEast, kSouthEast, kSouth, kSouthWest, kWest, kNorthWest},
              "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"},
             {"hexagonal",
              {kNorth, kEast, kSouthEast, kSouth, kWest, kNorthWest},
              "none rotate2 rotate3 rotate6 rotate6reflect permute"},
             {"oneDimensional", {kWest, kEast}, "none reflect permute"}}) {
        for (const std::string_view symmetry : words(symmetries)) {
            const PlainTable table(ring, symmetry, dice);
            const std::string text = tableOf(PlainTable::kStates, name, symmetry, table.text());
            const Rule rule = ruleOfFile(text);
            int changed = 0;
            for (int sample = 0; sample < kSamples; ++sample) {
                const Neighbourhood cells = table.someCells(dice);
                const State expected = table.next(cells);
                ASSERT_EQ(rule.tree()->next(cells), expected) << text << testing::PrintToString(cells);
                changed += expected != cells[kSelf] ? 1 : 0;
            }
            EXPECT_GT(changed, 0) << text;
            EXPECT_EQ(rule.style().lattice == Lattice::Hexagonal, ring.size() == 6);
        }
    }
}

TEST(RuleFile, TheEarliestBindingWinsWithTheFirstNameFastest) {
    // (p, q) = (2, 1) is tried before (1, 2), whichever image it needs.
    const Rule rule =
        ruleOfFile(tableOf(3, "vonNeumann", "rotate4", "var q={1,2}\nvar p={1,2}\n0,p,q,p,q,p\n"));
    for (const State north : {1, 2}) {
        Neighbourhood cells{};
        cells[kNorth] = cells[kSouth] = north;
        cells[kEast] = cells[kWest] = 3 - north;
        EXPECT_EQ(rule.tree()->next(cells), 2);
    }
}

TEST(RuleFile, EqualRulesHaveEqualTreesHoweverTheyAreWritten) {
    // A cell takes the state of the one to its west.
    const Rule shift =
        ruleOfFile(tableOf(3, "oneDimensional", "none", "var a={0,1,2}\nvar b=a\nvar c={b}\na,b,c,b"));
    std::string digits = "# no commas\n";
    for (int entry = 0; entry < 27; ++entry)
        digits += fmt::format("{0}{1}{2}{1}\r\n", entry / 9, entry / 3 % 3, entry % 3);
    std::string moore = "n_states: 3 # again\nvar w={2,1,0]\n";
    for (const char name : std::string_view("abcdefgh")) moore += fmt::format("var {} = {{w}}\n", name);
    for (const std::string& text : {
             tableOf(3, "oneDimensional", "reflect\nsymmetries:none", digits),
             tableOf(3, "Moore", "none", moore + "a b c d e f g w h w and more"),
             std::string("@UNKNOWN\n1\n@TREE\nnum_nodes=12\nnum_states=3\nnum_neighbors=4\n"
                         "1 2 2 2\n1 1 1 1\n1 0 0 0\n1 0 0 0\n# twice\n2 0 0 0\n2 1 1 1\n2 2 3 2\n"
                         "3 6 6 6\n3 5 5 5\n3 4 4 4\n4 7 8 9\n5 10 10 10\n@TABLE\nnot read\n"),
         }) {
        const Rule rule = ruleOfFile(text);
        EXPECT_TRUE(rule.actsLike(shift)) << text;
        EXPECT_FALSE(rule.tree()->seesCorners);
        EXPECT_TRUE(ruleOfFile(rule.definition().fileText).actsLike(shift));
    }
}

TEST(RuleFile, ALongTableKeepsEveryLine) {
    // It is large enough for the builder to drop unused nodes on the way.
    constexpr int kStates = 64;
    Dice dice(2);
    std::string lines;
    std::vector<std::pair<Neighbourhood, State>> expected;
    for (int line = 0; line < 1000; ++line) {
        Neighbourhood cells{};
        for (const CellBit cell : {kSelf, kNorth, kEast, kSouth, kWest}) {
            cells[cell] = dice.between(1, kStates - 1);
            lines += fmt::format("{},", cells[cell]);
        }
        expected.emplace_back(cells, dice.between(0, kStates - 1));
        lines += fmt::format("{}\n", expected.back().second);
    }
    const Rule rule = ruleOfFile(tableOf(kStates, "vonNeumann", "none", lines));
    for (const auto& [cells, next] : expected) ASSERT_EQ(rule.tree()->next(cells), next);
}

TEST(RuleFile, TwoStatesMakeALifeLikeRuleUnderTheFilesName) {
    const Rule rule = ruleOfFile(tableOf(2, "vonNeumann", "permute", "010001\n011101\n111110\n"));
    EXPECT_EQ(rule.name(), "Test");
    EXPECT_TRUE(rule.actsLike(Rule::parse("B13/S0123V")));
}

TEST(RuleFile, GivesColoursAndNames) {
    const std::string table = tableOf(4, "Moore", "none", "");
    EXPECT_FALSE(ruleOfFile(table).style().hasOwnColours);
    const StateStyle style = ruleOfFile(table +
                                        "@COLORS\n1 9 9 9\n0 0 200 0 0 100 a ramp\n0 1 2 3\n3 255 0 0#red\n"
                                        "4 1 1 1\nwords\n@NAMES\n2  a name \n9 none\n@ICONS\nhexagons\n")
                                 .style();
    EXPECT_THAT(style.colours, testing::ElementsAre(0x010203, 0x0000C8, 0x000096, 0xFF0000));
    EXPECT_THAT(style.names, testing::ElementsAre("", "", "a name", ""));
    EXPECT_TRUE(style.hasOwnColours);
    EXPECT_EQ(style.lattice, Lattice::Hexagonal);
}

TEST(RuleFile, AnErrorGivesItsLine) {
    const auto table = [](std::string_view lines) { return tableOf(3, "vonNeumann", "none", lines); };
    const std::string tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
    for (const auto& [text, error] : std::initializer_list<std::pair<std::string, const char*>>{
             {tableOf(257, "Moore", "none", ""), "3: n_states must be from 2 to 256"},
             {tableOf(3, "Margolus", "none", ""), "4: 'Margolus' is no neighborhood"},
             {tableOf(3, "hexagonal", "rotate4", ""), "5: 'rotate4' is no symmetry of the hexagonal"},
             {"@TABLE\nn_states:3\n\n010001", "4: the table needs a line 'neighborhood:'"},
             {table("n_states:4"), "6: n_states cannot change"},
             {table("\r\n0,1,0,0,1"), "7: a transition needs 6 items, but has 5"},
             {table("010003"), "6: a state must be from 0 to 2, and not '3'"},
             {table("0,a,0,0,0,1"), "6: 'a' is neither a state nor an earlier variable"},
             {table("var a={1-2}"), "6: '1-2' is neither"},
             {table("var a={}"), "6: a variable needs a name and states"},
             {table("0,{1,2},0,0,0,1"), "6: a transition cannot hold a set"},
             {table("var a={1,2}\n0,1,0,0,0,a"), "7: the new state 'a' could be any of several"},
             {table("000002"), "2: the rule turns empty space into state 2"},
             {"@TREE\nnum_states=2\n1 0 1", "3: a tree must start with"},
             {"@TREE\nnum_neighbors=6", "2: num_neighbors must be 4 or 8"},
             {tree + "1 0 2", "5: a state must be from 0 to 1"},
             {tree + "1 0 1 1", "5: a node needs its level and then 2 numbers"},
             {tree + "1 0 1\n2 0 1", "6: 1 is not an earlier node of level 1"},
             {tree + "1 0 1\n3 0 0", "6: 0 is not an earlier node of level 2"},
             {tree + "1 0 1", "5: the tree ends after 1 of its 2 nodes"},
             {tree + "1 0 1\n2 0 0", "6: the tree's last node must be of level 5"},
             {tree + "1 0 1\n2 0 0\n3 1 1", "7: the tree has more than 2 nodes"},
         }) {
        const auto read = [&text = text] { std::ignore = ruleOfFile(text); };
        EXPECT_THAT(refusal(read), testing::StartsWith(std::string("Test.rule:") + error));
    }
}

TEST(RuleFile, LargeTablesHeedTheLimits) {
    std::vector<int> states(255);
    std::iota(states.begin(), states.end(), 1);
    const std::string variables = fmt::format("var a={{{}}}\nvar b=a\nvar c=a\n", fmt::join(states, ","));
    const std::string vast = tableOf(256, "Moore", "none", variables + "0,a,a,b,b,c,c,0,0,1");
    EXPECT_THAT(refusal([&] { std::ignore = ruleOfFile(vast); }),
                testing::StartsWith("Test.rule:9: the table expands to 16581375 cases"));

    const std::string large = tableOf(256, "Moore", "none", variables + "0,0,b,a,0,b,0,0,a,1");
    EXPECT_THAT(refusal([&] { std::ignore = ruleOfFile(large, {.memory = 1 << 20}); }),
                testing::StartsWith("Test.rule:2: the rule's tree does not fit in 1"));
    int polls = 0;
    const Limits impatient{.watcher = [&](Progress /*done*/) {
        if (++polls == 3) throw Interrupted();
    }};
    EXPECT_THROW(std::ignore = ruleOfFile(large, impatient), Interrupted);
}

TEST(BuiltInRules, VonNeumannsAutomataHaveOldNamesAndStyles) {
    for (const auto& [old, name] :
         {std::pair{"JvN-29", "JvN29"}, {"jvn-32", "Nobili32"}, {"modJvN-32", "Hutton32"}}) {
        const Rule rule = Rule::parse(old);
        EXPECT_EQ(rule.name(), name);
        EXPECT_EQ(rule, Rule::parse(toLower(name)));
        EXPECT_EQ(std::ssize(rule.style().colours), rule.states());
        EXPECT_EQ(rule.style().names.at(14), "ordinary north, excited");
    }
}

// Checkpoints hold these numbers. Those of the four trees are also those of the rules' published tables.
TEST(RuleDigest, NeverChanges) {
    for (const auto& [name, digest] : std::initializer_list<std::pair<const char*, std::uint64_t>>{
             {"JvN29", 0xa86f0b473cf6a7ab},
             {"Nobili32", 0x589f7cfcf8962c6e},
             {"Hutton32", 0x22fa039b25a5c1a1},
             {"WireWorld", 0x698b3a3ab867eda0},
             {"B3/S23", 0x0d4ca90d22ef35a4},
             {"/2/3", 0x2af149e316d5bd62},
             {"LifeHistory", 0xff877197e970ff91},
             {"LifeSuper", 0xd820594abafa7332},
             {"LifeInvestigator", 0xb6d7d57f25f2997c},
             {"Bosco", 0xa76eb2c42983fe63},
         }) {
        EXPECT_EQ(digestOf(Rule::parse(name)), digest) << name;
    }
}

}  // namespace
}  // namespace vida

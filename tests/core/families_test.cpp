// The notations of the families that are not Life-like, and patterns with states.
#include <map>

#include "support/cells.h"
#include "support/states.h"

namespace vida {
namespace {

using testing::HasSubstr;

TEST(Families, EverySpellingHasGollysCanonicalName) {
    const std::vector<std::pair<const char*, const char*>> spellings{
        {"brian's brain", "/2/3"},
        {"B2/S345/C4", "345/2/4"},
        {"g4b2s345", "345/2/4"},
        {"s345/b2/4h", "345/2/4H"},
        {"3ia2-a_2ka/5", "2-a3ai/2ak/5"},
        {"23/3/2", "23/3/2"},
        {"MAPJqe1vQ==/7", "MAPJqe1vQ/7"},
        {"b3s23history", "LifeHistory"},
        {"HighLife-Super", "B36/S23Super"},
        {"Investigator", "LifeInvestigator"},
        {"b2o3m/s2-p4h", "B2o3m/S2om4H"},
        {"Bosco", "R5,C0,M1,S34..58,B34..45,NM"},
        {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
        {"r2,c2,s5,1-2,3,b7,8,nm", "R2,C0,S1-3,5,B7-8"},
        {"R2,C3,M1,S3,5,B,NN", "R2,C3,S2,4,B,NN"},
        {"r1,c3,s1,b2,nw1a1202131,012", "R1,C3,S1,B2,NW1A1202131,012"},
        {"R9,C0,S74,B56:T7,0", "R9,C0,S74,B56:T18,18"},
        {"wireworld", "WireWorld"},
    };
    for (const auto& [written, canonical] : spellings) {
        const RuleAndGrid read = RuleAndGrid::parse(written);
        EXPECT_EQ(read.name(), canonical);
        EXPECT_TRUE(RuleAndGrid::parse(canonical) == read) << canonical;
    }
}

TEST(Families, AFaultyRuleIsRefusedWithItsCause) {
    const std::vector<std::pair<const char*, const char*>> faults{
        {"23/3/257", "257 states"},
        {"23/03/3", "B0"},
        {"B03/S23History", "blinks"},
        {"/2/3History", "two states and range 1"},
        {"B1o/S2H", "count of 1"},
        {"R501,C0,S1,B1", "1 to 500"},
        {"R51,C0,S1,B1,NG", "limit for that neighbourhood is 50"},
        {"R2,C0,S25,B1", "none can pass 24"},
        {"R2,C0,S5-3,B1", "backward"},
        {"R2,C3,S1,B0", "needs two states"},
        {"R2,C0,S1", "no B part"},
        {"R2,C0,S1,B1,NQ", "unknown neighbourhood"},
        {"R2,C0,S1,B1,N@FFF", "needs 6"},
        {"R1,C3,S1,B1,NW111101111,01", "needs 3"},
        {"R1,C3,S1,B8,NW111101111,120", "empty space"},
    };
    for (const auto& [rule, cause] : faults)
        EXPECT_THAT(refusal([text = rule] { static_cast<void>(Rule::parse(text)); }), HasSubstr(cause));
}

TEST(Families, NeighbourhoodsHaveTheirKnownSizes) {
    constexpr int kRange = 6;
    const std::map<char, int> sizes{{'M', 168}, {'N', 84}, {'C', 136}, {'2', 112}, {'+', 24},
                                    {'X', 24},  {'*', 48}, {'#', 48},  {'B', 84},  {'D', 84},
                                    {'H', 126}, {'A', 36}, {'3', 18},  {'L', 252}};
    for (const auto& [letter, size] : sizes) {
        const auto rule = RuleAndGrid::parse(fmt::format("R{},C0,S,B1,N{}", kRange, letter));
        EXPECT_EQ(referenceAfter(rule, {{0, 0}}, 1).population(), size) << letter;
    }
}

TEST(Families, HexagonalLettersTellArrangementsApart) {
    // Each is the neighbours of an empty cell at the origin.
    const std::map<std::string, Pattern> arrangements{
        {"2o", {{0, -1}, {1, 0}}},
        {"2m", {{0, -1}, {1, 1}}},
        {"2p", {{0, -1}, {0, 1}}},
        {"3o", {{-1, -1}, {0, -1}, {1, 0}}},
        {"3m", {{0, -1}, {1, 0}, {0, 1}}},
        {"3p", {{0, -1}, {1, 1}, {-1, 0}}},
        {"4o", {{1, 1}, {0, 1}, {-1, 0}, {-1, -1}}},
        {"4m", {{1, 0}, {0, 1}, {-1, 0}, {-1, -1}}},
        {"4p", {{1, 0}, {1, 1}, {-1, 0}, {-1, -1}}},
    };
    for (const auto& [birth, unused] : arrangements) {
        const auto rule = RuleAndGrid::parse(fmt::format("B{}/SH", birth));
        for (const auto& [name, cells] : arrangements)
            EXPECT_EQ(referenceAfter(rule, cells, 1).contains({0, 0}), name == birth) << birth << " " << name;
    }
}

TEST(Families, TheLiveCellsOfHistoryAndSuperFollowTheirBaseRule) {
    const Pattern soup = soupOfStates(Rect::centred(16, 16), 6, 0.6, 1);
    for (const char* name : {"LifeHistory", "LifeSuper"}) {
        const RuleAndGrid marked = RuleAndGrid::parse(name);
        const StateMap fold = marked.rule.statesUnder(Rule());
        EXPECT_EQ(referenceAfter(marked, soup, 12).mapped(fold), referenceAfter({}, soup.mapped(fold), 12));
    }
}

TEST(PatternWithStates, AgreesWithAMapOfCellsUnderRandomEdits) {
    Dice dice(1);
    const Rect area = Rect::centred(150, 140);
    Pattern pattern;
    std::map<Point, State> model;
    for (int edit = 0; edit < 40; ++edit) {
        const Pattern cells = soupOfStates(dice.within(area, 70), dice.among({2, 3, 256}), 0.1, edit);
        const int kind = dice.between(0, 3);
        if (kind == 0) pattern.remove(cells);
        if (kind == 1) pattern.add(cells);
        if (kind == 2) cells.forEachRun([&](const auto& run) { pattern.addRun(run); });
        for (const auto& [key, block] : cells.blocks()) {
            if (kind == 3) pattern.addBlock(key.corner(), cells.statesOf(key));
        }
        cells.forEachCell([&](Point cell) { model[cell] = kind == 0 ? 0 : cells.at(cell); });
        EXPECT_EQ(pattern.includes(cells), kind != 0 || cells.empty());
    }

    const Point by{37, -5};
    Pattern wanted;
    Pattern turned;
    State highest = 0;
    for (const auto& [cell, state] : model) {
        ASSERT_EQ(pattern.at(cell), state);
        wanted.add(cell, state);
        turned.add(transformed(cell + by, Transform::RotateClockwise), state);
        highest = std::max(highest, state);
    }
    EXPECT_EQ(pattern, wanted);
    EXPECT_EQ(pattern.highestState(), highest);
    EXPECT_EQ(pattern.moved(by).transformed(Transform::RotateClockwise), turned);
    pattern.remove(wanted);
    EXPECT_EQ(pattern, Pattern());
}

}  // namespace
}  // namespace vida

#include "core/text.h"
#include "rules/mcell_rules.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

struct RuleCase {
    const char* typed;
    const char* expected;
};

TEST(Rule, EverySpellingHasOneCanonicalName) {
    for (const auto& [typed, name] : std::initializer_list<RuleCase>{
             {"b3s23", "B3/S23"},
             {"23/3", "B3/S23"},
             {"S23/B3", "B3/S23"},
             {"3/23", "B23/S3"},
             {"/2", "B2/S"},
             {"B2/S34h", "B2/S34H"},
             {"b13/s1v", "B13/S1V"},
             {"B3/S23:t20", "B3/S23:T20,20"},
             {"B3/S23:K30,20", "B3/S23:K30,20*"},
             {"B3/S23:T0,0", "B3/S23"},
             {"Conway\u2019s Game of Life", "B3/S23"},
             {"high-life", "B36/S23"},
             {"3-4 Life", "B34/S34"},
             {"Vote 4/5", "B4678/S35678"},
             {"tlife", "B3/S2-i34q"},
             {"LeapLife", "B2n3/S23-q"},
             {"Conway--", "B3/S2-ei3"},
             {"LifeHistory:T9", "LifeHistory:T9,9"},
             {"History", "LifeHistory"},
             {"b36s23super", "B36/S23Super"},
             {"23/3/2", "23/3/2"},
             {"B2/S34/C2H", "34/2/2H"},
             {"g2b36s23", "23/36/2"},
             {"NW1,NN1,RS2,RS3,RB3", "B3/S23"},
             {"C0,NN,Sb15a,Babbab3ab", "B1/S0V"},
         }) {
        EXPECT_EQ(RuleAndGrid::parse(typed).name(), name) << typed;
    }
    const char* lifeAsMap =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    EXPECT_EQ(Rule::parse(lifeAsMap).table(), Rule().table());
    for (const auto& [name, rule] : namedRules()) EXPECT_EQ(Rule::parse(name).name(), rule);
}

TEST(Rule, OtherNotationsAreLifeLikeWithTwoStatesAndRangeOne) {
    for (const auto& [typed, lists] : std::initializer_list<RuleCase>{
             {"23/3/2", "B3/S23"},
             {"R1,C0,M0,S2..3,B3..3,NM", "B3/S23"},
             {"R1,C2,S2-3,B3,6", "B36/S23"},
             {"R1,C0,M1,S1..1,B1..1,NN", "B1/S0V"},
             {"1,3,3,3,4", "B3/S23"},
         })
        EXPECT_TRUE(Rule::parse(typed).actsLike(Rule::parse(lists))) << typed;
}

TEST(Rule, ARefusalNamesTheFamilyOrTheCulprit) {
    for (const auto& [typed, cause] : std::initializer_list<RuleCase>{
             {"B3/S23|B36/S23", "alternating"},
             {"B45/S34L", "triangular"},
             {"Spark.rule", "leave out .rule"},
             {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"},
             {"3D4..7/5", "a 3D rule"},
             {"B3/S2?3", "'?'"},
             {"B2z3/S23", "'z'"},
             {"B3\\S23", "'\\'"},
             {"B3/S23/", "'/'"},
             {"B3/S2\u2013i3", "U+2013"},
             {"B3/S2-", "'-'"},
             {"B3/S29", "count of 9"},
             {"B5/S1V", "only 4"},
             {"MAPARYX!g", "base64"},
             {"Hihglife", "did you mean HighLife?"},
             {"Seds", "did you mean Seeds?"},
             {"Conway-", "did you mean"},
             {"MyOwnRule7", "try one like"},
             {"23", "unknown rule"},
             {"B3/S23:T99999999999999999999", "at most 2,000,000,000"},
             {"B3/S23:Q5", "P, T, K, C or S"},
             {"B3/S23:S5,6", "one size"},
             {"B3/S23:K0,5", "infinite side"},
             {"B3/S23:T4+1,4+1", "both axes"},
         }) {
        const char* text = typed;
        EXPECT_THAT(refusal([&] { static_cast<void>(RuleAndGrid::parse(text)); }), HasSubstr(cause)) << text;
    }
}

TEST(Rule, AnyTableHasANameThatReadsBack) {
    for (const char* name : {"B/S", "B36/S23", "B2/S34H", "B13/S1V", "B3/S2-i34q", "B013/S12"})
        EXPECT_EQ(Rule::fromTable(Rule::parse(name).table()).name(), name);
    Dice dice(1);
    RuleTable table;
    for (std::size_t entry = 0; entry < table.size(); ++entry) table[entry] = dice.between(0, 1) == 1;
    EXPECT_EQ(Rule::parse(Rule::fromTable(table).name()).table(), table);
}

TEST(Rule, MCellsFamiliesAreReadIfTheyHaveTwoStates) {
    struct Case {
        const char* game;
        const char* rule;
        const char* expected;
    };
    for (const Case& sample : std::initializer_list<Case>{
             {"Vote for Life", "56789", "B5678/S45678"},
             {"Generations", "23/36/2", "23/36/2"},
             {"Weighted Life", "NW1,NN1,NE1,WW1,ME1,EE1,SW1,SS1,SE1,HI0,RS3,RS4,RB3", "B3/S23"},
             {"Weighted Life", "NW5,NN1,NE5,WW1,ME0,EE1,SW5,SS1,SE5,HI0,RS2,RB10", "B2cn/S2ei"},
             {"Weighted Life", "NW1,NN1,NE0,WW1,ME0,EE1,SW0,SS1,SE1,HI0,RS3,RS4,RB2", "B2/S34H"},
             {"General binary", "C0,NN,Sb15a,Babbab3ab", "B1/S0V"},
             {"Neumann binary", "201101001100101101001011001101001", "B13/S024V"},
             {"Rules table", "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "B3/S23"},
             {"1-D binary", "R1,W6E", "W110"},
             {"Weighted Life", "NW1,HI7,RS2", "7 states"},
             {"Weighted Life", "NW1,XX2", "'xx2'"},
             {"General binary", "C48,NM,Sb,Bb", "48 states"},
             {"General binary", "C0,NM,S999b,Bb", "'999b'"},
             {"Neumann binary", "3012", "3 states"},
             {"Neumann binary", "20110", "needs 32"},
             {"Rules table", "1,0,0,0,2", "3 states"},
             {"Cyclic CA", "R1/T3/C3/NM", "'Cyclic CA' family"},
         }) {
        std::string name;
        const std::string why = refusal([&] { name = parseMCellRule(sample.game, sample.rule).name(); });
        if (name.empty()) {
            EXPECT_THAT(why, HasSubstr(sample.expected)) << sample.rule;
        } else {
            EXPECT_EQ(name, sample.expected) << sample.rule;
        }
    }
}

TEST(Rule, MCellsTablesKeepTheirDirections) {
    const auto bornBeside = [](const char* game, const char* text) {
        return referenceAfter({parseMCellRule(game, text), {}}, Pattern{{0, 0}}, 1);
    };
    const Pattern east{{1, 0}};
    const Pattern southWest{{-1, 1}};
    EXPECT_EQ(bornBeside("Weighted Life", "NE7,RB7"), southWest);
    EXPECT_EQ(bornBeside("General binary", "C0,NM,Sa,Baab"), southWest);
    EXPECT_EQ(bornBeside("General binary", "C0,NN,Sa,B8ab"), east);
    EXPECT_EQ(bornBeside("Neumann binary", "201000000000000000000000000000000"), east);
}

}  // namespace
}  // namespace vida

#include "search/soup_runner.h"

#include <map>
#include <set>

#include "support/objects.h"

namespace vida {
namespace {

using CountsByKind = std::map<std::string, std::uint64_t>;

CountsByKind countsOf(std::span<const CensusEntry> census) {
    CountsByKind counts;
    for (const CensusEntry& entry : census) counts[entry.apgcode + entry.name.value_or("")] += entry.count;
    return counts;
}

Verdict verdictOnSoup(const SoupFamily& family, std::uint64_t seed) {
    const Setup setup{.soup = SoupSetup{family.density, seed, family.region, family.symmetry},
                      .rule = family.rule};
    Simulation simulation = load(enginesFor("cpu"), setup, Workload::inspection()).simulation;
    return identify(simulation, family.maxGenerations, {});
}

struct Trial {
    const char* name;
    const char* rule;
    unsigned soups;
    const char* symmetry = "C1";
    int side = 16;
    double density = 0.5;
};

void PrintTo(const Trial& trial, std::ostream* stream) {
    *stream << trial.name;
}

class SoupRunners : public testing::TestWithParam<Trial> {};
INSTANTIATE_TEST_SUITE_P(Search, SoupRunners,
                         testing::Values(Trial{"Life", "B3/S23", 300}, Trial{"HighLife", "B36/S23", 300},
                                         Trial{"Hexagonal", "B2/S34H", 300},
                                         Trial{"Symmetric", "B3/S23", 60, "D4_+1", 31},
                                         Trial{"Sparse", "B3/S23", 30, "C1", 100, 0.08},
                                         Trial{"Blinking", "B0124/S0123", 60, "C1", 8},
                                         Trial{"Bosco", "Bosco", 30, "C1", 10}),
                         testing::PrintToStringParamName());

TEST_P(SoupRunners, AgreeWithIdentifyOnEverySoup) {
    const Trial& trial = GetParam();
    const SoupFamily family{Rule::parse(trial.rule), Rect::centred(trial.side, trial.side), trial.density,
                            Symmetry::parse(trial.symmetry)};
    SoupRunner runner(family, {});
    constexpr unsigned kSoupsPerLifespan = 10;
    for (unsigned seed = 0; seed < (kIsSanitized ? std::min(trial.soups / 10, 40U) : trial.soups); ++seed) {
        SCOPED_TRACE(seed);
        const Fate fate = runner.fateOf(seed);
        const Verdict verdict = verdictOnSoup(family, seed);
        ASSERT_EQ(countsOf(fate.census), countsOf(verdict.census));
        ASSERT_EQ(fate.kind == Fate::Kind::Settled, verdict.isProved());
        ASSERT_EQ(fate.kind == Fate::Kind::Grows, verdict.outcome == Outcome::Grows);
        if (!verdict.isProved()) continue;
        EXPECT_LE(fate.roughLifespan, verdict.generation);
        EXPECT_GE(fate.roughLifespan + Fate::kUsualShortfall, verdict.generation);
        if (seed % kSoupsPerLifespan == 0) {
            EXPECT_EQ(runner.lifespanOf(seed, fate.roughLifespan), verdict.generation);
        }
    }
}

TEST(SoupRunner, ASoupThatGrowsIsCountedToo) {
    constexpr std::uint64_t kMakesSwitchEngine = 13872;
    const Fate fate = SoupRunner({Rule(), Rect::centred(16, 16)}, {}).fateOf(kMakesSwitchEngine);
    EXPECT_EQ(fate.kind, Fate::Kind::Grows);
    EXPECT_GT(fate.rise, 0);
    EXPECT_GT(countsOf(fate.census)["xs4_33block"], 50U);
}

TEST(SoupRunner, ASoupBeyondTheSettlersRoomStillSettles) {
    const Fate fate = SoupRunner({Rule(), Rect::centred(2000, 8)}, {}).fateOf(0);
    EXPECT_EQ(fate.kind, Fate::Kind::Settled);
    EXPECT_GT(countsOf(fate.census)["xs4_33block"], 100U);
}

TEST(SoupRunner, ASoupWhoseObjectsCannotBeCountedIsNotCalledSettled) {
    SoupRunner runner({Rule::parse("B/S012345678"), Rect::centred(300, 300), 0.7}, {.memory = 2 << 20});
    EXPECT_EQ(runner.fateOf(0).kind, Fate::Kind::Unknown);
}

/// A rule with no birth on 1 or 2 neighbours, and some entries changed at random, so that it has no symmetry.
Rule lopsidedRule(Dice& dice) {
    RuleTable table = Rule::parse(dice.among({"B3/S23", "B36/S125", "B3/S245", "B3/S12H"})).table();
    for (int changes = 0; changes < 12;) {
        const auto neighbourhood = static_cast<unsigned>(dice.between(0, 511));
        if (std::popcount(neighbourhood) < 4) continue;
        table.flip(neighbourhood);
        ++changes;
    }
    return Rule::fromTable(table);
}

TEST(SoupRunner, EveryApgcodeDecodesToItsOwnObject) {
    Dice dice(22);
    std::vector<Rule> rules;
    for (const char* name : {"B3/S23", "B36/S23", "B2/S34H", "B3/S23H", "B2o/S2m34H", "B3/S023V", "B2-a/S12",
                             "B3678/S34678", "B368/S245", "B0124/S0123", "AntiLife"}) {
        rules.push_back(Rule::parse(name));
    }
    for (int i = 0; i < 8; ++i) rules.push_back(lopsidedRule(dice));

    std::size_t checked = 0;
    for (const Rule& rule : rules) {
        SoupRunner runner({.rule = rule, .region = Rect::centred(12, 12), .maxGenerations = 100}, {});
        std::set<std::string> apgcodes;
        for (unsigned seed = 0; seed < (kIsSanitized ? 4 : 60); ++seed) {
            for (const CensusEntry& entry : runner.fateOf(seed).census) apgcodes.insert(entry.apgcode);
        }
        for (const std::string& apgcode : apgcodes) expectApgcodeIsTrue(apgcode, {rule, {}});
        checked += apgcodes.size();
    }
    EXPECT_GT(checked, kIsSanitized ? 20U : 200U);
}

}  // namespace
}  // namespace vida

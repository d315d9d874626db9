// HashLife under the rules that are not Life-like.
#include "core/checksum.h"
#include "engine/reference/reference_engine.h"
#include "support/cells.h"
#include "support/states.h"

namespace vida {
namespace {

class HashLifeFamily : public testing::TestWithParam<const char*> {
protected:
    void paintBoth(const Pattern& cells, Ink ink) {
        engine->paint(cells, ink);
        judge->paint(cells, ink);
    }

    [[nodiscard]] Pattern soupIn(const Rect& region, std::uint64_t seed) const {
        return soupOfStates(region, engine->ruleAndGrid().rule.states(), 0.4, seed);
    }

    std::unique_ptr<Engine> engine = makeEngine("hashlife", GetParam());
    std::unique_ptr<Engine> judge = makeReferenceEngine(engine->ruleAndGrid(), 1 << 30);
};

INSTANTIATE_TEST_SUITE_P(Rules, HashLifeFamily,
                         testing::Values("/2/3", "345/2/200", "34/2/4H", "23/3/2", "LifeHistory",
                                         "B2-a/S12Super", "LifeInvestigator", "WireWorld", "Hutton32",
                                         "R1,C4,S2-4,B3,NW120301011"));

TEST_P(HashLifeFamily, StepsAndEditsAsTheReferenceDoes) {
    const Rect area = Rect::at({-20, -15}, 37, 29);
    Dice dice(7);
    paintBoth(soupIn(area, 1), Ink::Live);
    for (const int generations : {1, 2, 4, 8, 19}) {
        advance(*engine, generations);
        advance(*judge, generations);
        ASSERT_EQ(engine->read(kEverywhere), judge->read(kEverywhere)) << generations;
        ASSERT_EQ(engine->statistics(), judge->statistics());
        const Rect region = dice.within(area, 20);
        ASSERT_EQ(engine->read(region), judge->read(region));
        paintBoth(soupIn(dice.within(area, 20), generations), Ink::Live);
        paintBoth(soupIn(dice.within(area, 20), generations), Ink::Dead);
    }
    compareWithReference(*makeEngine("hashlife", GetParam()), area, dice, 4, 6);
}

TEST_P(HashLifeFamily, RestoresEitherKindOfTree) {
    const Pattern soup = soupIn(Rect::at({-70, 50}, 90, 30), 2);
    engine->paint(soup, Ink::Live);
    const Cells snapshot = engine->snapshot();
    EXPECT_EQ(toPattern(snapshot, 1 << 30), soup);

    const Pattern live(soup.occupied(), 1);
    engine->restore(Quadtree(live), 5, 1 << 30);
    EXPECT_EQ(engine->read(kEverywhere), live);
    engine->restore(snapshot, 0, 1 << 30);
    EXPECT_EQ(engine->read(kEverywhere), soup);
}

TEST(HashLifeStates, ALifeLikeRuleTakesLeavesOfStates) {
    const Pattern soup = Soup(0.4, 1).cellsIn(Rect::centred(150, 70));
    const auto engine = makeEngine("hashlife");
    engine->restore(Quadtree(soup).withLeafLevel(Quadtree::kStateLeafLevel), 0, 1 << 30);
    EXPECT_EQ(engine->read(kEverywhere), soup);
}

/// Each channel may differ by a step, since the sums are rounded in another order.
bool areAlike(Tint first, Tint second) {
    return std::ranges::all_of(std::array{0, kTintBits, 2 * kTintBits}, [&](int shift) {
        return std::abs(static_cast<int>(first >> shift & kFullTint) -
                        static_cast<int>(second >> shift & kFullTint)) <= 1;
    });
}

TEST(HashLifeStates, CountsAndTintsBinsAsTheReferenceDoes) {
    const auto engine = makeEngine("hashlife", "LifeHistory");
    const auto judge = makeReferenceEngine(engine->ruleAndGrid(), 1 << 30);
    for (Engine* each : {engine.get(), judge.get()})
        each->paint(soupOfStates(Rect::at({-70, -40}, 150, 90), 7, 0.2, 3), Ink::Live);
    for (const float blue : {0.0F, 1.0F}) {  // new lights must replace what was remembered
        StateLights lights{};
        for (int state = 0; state < 7; ++state)
            lights[state] = {static_cast<float>(state) / 6, static_cast<float>(state % 2), blue};
        for (const int level : {0, 1, 2, 3, 4, 6, 9, 40}) {
            const BinGrid grid{level, Rect::at({-9, -5}, 21, 12)};
            const Counts counts = engine->countWithTints(grid, lights);
            const Counts expected = judge->countWithTints(grid, lights);
            EXPECT_EQ(counts.onHost, expected.onHost) << level;
            EXPECT_TRUE(std::ranges::equal(counts.tintsOnHost, expected.tintsOnHost, areAlike)) << level;
        }
    }
}

TEST(HashLifeStates, MarksAreNotLiveHoweverManyTheyAre) {
    const auto engine = makeEngine("hashlife", "LifeHistory");
    engine->paint(Pattern(kGlider.occupied(), 2), Ink::Live);
    EXPECT_EQ(engine->statistics(), (Statistics{0, std::nullopt, BigRect{0, 0, 3, 3}}));

    engine->paint(kGlider, Ink::Live);
    advance(*engine, powerOfTwo(52));
    const BigInt far = powerOfTwo(50);
    EXPECT_EQ(engine->statistics(),
              (Statistics{5, BigRect{far, far, 3, 3}, BigRect{0, 0, far + 3, far + 3}}));

    // The glider's wake is far too long to be looked at cell by cell.
    StateLights lights{};
    lights[2] = {0, 0, 1};
    const BinGrid grid{48, Rect::at({}, 4, 4)};
    const Counts counts = engine->countWithTints(grid, lights);
    EXPECT_EQ(counts.tintsOnHost[grid.indexOf({2, 2})], toTint(lights[2]));
    EXPECT_EQ(counts.tintsOnHost[grid.indexOf({3, 0})], 0);
}

TEST(HashLifeStates, ASmallBudgetAndShortDeadlinesChangeNoCell) {
    constexpr std::uint64_t kBudget = 1 << 20;
    for (const char* rule : {"LifeHistory", "WireWorld"}) {
        const auto engine = makeEngine("hashlife", rule, kBudget);
        const auto roomy = makeEngine("hashlife", rule);
        const int states = engine->ruleAndGrid().rule.states();
        Pattern soup = soupOfStates(Rect::centred(160, 160), std::min(states, 4), 0.6, 4);
        soup.add(Pattern(Soup(0.3, 5).cellsIn(Rect::centred(160, 160)).occupied(), 3));
        for (Engine* each : {engine.get(), roomy.get()}) {
            each->paint(soup, Ink::Live);
            for (BigInt left = 600; left > 0;) left -= each->advance(left, deadlineIn(Seconds(0.001)));
        }
        EXPECT_EQ(checksumOf(engine->snapshot()), checksumOf(roomy->read(kEverywhere))) << rule;
        EXPECT_EQ(engine->statistics(), roomy->statistics());
        EXPECT_GT(roomy->memoryUsed(), 2 * kBudget) << rule;
        EXPECT_LE(engine->memoryUsed(), kBudget * 3 / 2) << rule;
    }
    EXPECT_THROW(makeEngine("hashlife", "/2/3", kBudget)->fill(Rect::centred(2000, 2000), Soup(0.4, 1)),
                 LimitReached);
}

TEST(HashLifeStates, RefusesWiderRangesAndSaysWhatRunsThem) {
    const std::string why =
        refusal([] { static_cast<void>(makeEngine("hashlife", "R5,C0,M1,S34..58,B34..45,NM")); });
    EXPECT_THAT(why, testing::HasSubstr("range 1"));
    EXPECT_THAT(why, testing::HasSubstr("--engine cpu"));
}

}  // namespace
}  // namespace vida

#include "search/soup_settler.h"

#include <hwy/targets.h>

#include "support/objects.h"

namespace vida {
namespace {

/// Compares them after every `stride` generations. Gives whether it settled.
bool followsEngine(const std::string& engineName, const std::string& rule, const Pattern& start,
                   int generations, int stride) {
    const auto settler = std::make_unique<SoupSettler>(Rule::parse(rule), Limits{});
    const auto engine = makeEngine(engineName, rule);
    settler->start(start);
    engine->paint(start, Ink::Live);
    for (int until = stride; until <= generations; until += stride) {
        const bool settled = settler->runUntil(until);
        if (settler->hasOverflowed()) return false;
        advance(*engine, settler->generation() - engine->generation());
        EXPECT_EQ(settler->cells(), engine->read(kEverywhere)) << "at generation " << settler->generation();
        if (settled || testing::Test::HasFailure()) return settled;
    }
    return false;
}

TEST(SoupSettler, MatchesTheReferenceInAnyRuleOnEveryInstructionSet) {
    Dice dice(3);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        for (const std::string& rule :
             {std::string("B3/S23"), std::string(kLargeRule), std::string("B2/S34H"), std::string("B013/S12"),
              std::string("W110"), dice.totalisticRule()}) {
            SCOPED_TRACE(rule);
            followsEngine("reference", rule, dice.soup().cellsIn(dice.within(Rect::centred(90, 90), 40)), 12,
                          4);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(SoupSettler, KeepsEscapingShipsInTheirPlaces) {
    for (unsigned seed = 0; seed < (kIsSanitized ? 3 : 30); ++seed) {
        SCOPED_TRACE(seed);
        EXPECT_TRUE(
            followsEngine("cpu", "B3/S23", Soup(0.5, seed).cellsIn(Rect::centred(48, 48)), 40'000, 200));
    }
}

TEST(SoupSettler, ShipsStillMeetWhatIsInTheirWay) {
    const Pattern oncoming = kGlider.transformed(Transform::FlipLeftRight);
    const Pattern lightweight = builtIn("lwss").transformed(Transform::FlipLeftRight);  // it flies east
    // Each sweeps from a miss, through every kind of collision, to a miss.
    for (int aside = -14; aside <= 14; aside += kIsSanitized ? 7 : 1) {
        SCOPED_TRACE(aside);
        // A block, a ship, a faster ship from behind, and a fire that has yet to spread to the glider's lane.
        for (const Pattern& other :
             {builtIn("block").moved({150 + aside, 150}), oncoming.moved({300 + aside, 0}),
              lightweight.moved({-150 + aside, 150}), builtIn("acorn").moved({130 + aside, 180})}) {
            Pattern cells = kGlider;
            cells.add(other);
            EXPECT_TRUE(followsEngine("cpu", "B3/S23", cells, 40'000, 400));
        }
    }
}

TEST(SoupSettler, SettlesShipsOfManyShapesAndGivesUpOnGrowth) {
    for (const char* name : {"hwss", "loafer", "copperhead", "weekender", "schick-engine", "pentadecathlon"})
        EXPECT_TRUE(followsEngine("cpu", "B3/S23", builtIn(name), 4000, 500)) << name;
    for (const char* name : {"gosper-gun", "blinker-puffer"})
        EXPECT_FALSE(followsEngine("cpu", "B3/S23", builtIn(name), 4000, 500)) << name;
}

}  // namespace
}  // namespace vida

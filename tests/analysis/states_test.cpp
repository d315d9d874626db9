// Verdicts under rules with more states or a wider range.
#include "support/states.h"
#include "analysis/body.h"
#include "analysis/copies.h"
#include "analysis/identify.h"
#include "analysis/settling.h"
#include "formats/library.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

/// Its cells fly up, one a generation, under Brian's Brain.
constexpr const char* kBrainShip = "2A$2B!";

Pattern withStates(const std::string& body) {
    return cellsOf("x = 0, y = 0, rule = /2/256\n" + body).normalised();
}

Pattern joined(Pattern first, const Pattern& second) {
    first.add(second);
    return first;
}

Verdict verdictUnder(const std::string& ruleAndGrid, const Pattern& cells, std::int64_t limit = 1000,
                     const Limits& limits = {}) {
    Simulation simulation(enginesFor({}), RuleAndGrid::parse(ruleAndGrid), Workload::inspection());
    simulation.restore(cells, 0);
    return identify(simulation, limit, limits);
}

/// The sentence, and then the census.
std::string reportOn(const std::string& ruleAndGrid, const Pattern& cells) {
    const Verdict verdict = verdictUnder(ruleAndGrid, cells);
    std::string text = describe(verdict);
    for (const auto& [name, apgcode, count] : verdict.census)
        text += fmt::format(" {} {} [{}];", count, name.value_or(""), apgcode);
    return text;
}

Pattern fromLibrary(const std::string& name) {
    return cellsOf(readDocument(openPattern(name))).normalised();
}

TEST(IdentifyStates, KnowsBriansBrain) {
    EXPECT_EQ(reportOn("/2/3", withStates(kBrainShip)),
              "It is a c orthogonal spaceship of period 1, with 4 cells. "
              "1 p1 c orthogonal ship, 4 cells [];");
    EXPECT_EQ(reportOn("/2/3", withStates("2.A$A2B$.2BA$.A!")),
              "It is an oscillator of period 3, with 8 cells. 1 p3 oscillator, 8 cells [];");
    EXPECT_EQ(reportOn("/2/5", withStates("A!")), "It dies at generation 4.");
}

TEST(IdentifyStates, ARepeatIsOfStatesAndNotOnlyOfPlaces) {
    const Pattern clock = withStates(".BA2C$C4.C$.4C!");
    EXPECT_THAT(reportOn("WireWorld", clock), HasSubstr("oscillator of period 10, with 10 cells."));
    EXPECT_THAT(reportOn("WireWorld", withStates("BA38C!")), HasSubstr("still from generation 40,"));
}

TEST(IdentifyStates, ShipsSettleOnlyIfTheyPart) {
    const Pattern up = withStates(kBrainShip);
    const Pattern down = up.transformed(Transform::FlipTopBottom);
    EXPECT_THAT(reportOn("/2/3", joined(up, down.moved({0, 9}))),
                HasSubstr("settles at generation 0 with 8 cells, and its ships escape. 2 p1 c orthogonal"));
    EXPECT_EQ(verdictUnder("/2/3", joined(up, down.moved({0, -900})), 300).outcome, Outcome::Unknown);
}

TEST(IdentifyStates, PathsMustKeepTwiceTheRangeApart) {
    const RuleAndGrid bosco = RuleAndGrid::parse("Bosco");
    const Pattern bug = fromLibrary("bug");
    const Repeat repeat = verdictUnder("Bosco", bug).repeat.value();
    ASSERT_EQ(repeat.shift.y, 0);
    Rect lane;
    for (const Pattern& phase : phasesOf(bosco, bug, false, repeat.period, {})) lane = lane | phase.bounds();
    const auto settlesWithGap = [&](Coord rows) {
        const Pattern oncoming = bug.transformed(Transform::FlipLeftRight);
        const Pattern cells = joined(bug, oncoming.moved({100 * repeat.shift.x, lane.height() + rows}));
        return proveSettled(phasesOf(bosco, cells, false, repeat.period + 1, {}), bosco.rule, {}).has_value();
    };
    EXPECT_FALSE(settlesWithGap(9));
    EXPECT_TRUE(settlesWithGap(10));
}

TEST(IdentifyStates, AShipMayPassOneCellAGeneration) {
    // A cell is born of the one that is two to its left and one above.
    const Verdict verdict = verdictUnder("R2,C0,S,B1,NW0000010000000000000000000", {{0, 0}});
    EXPECT_THAT(describe(verdict), HasSubstr("a (2,1)c spaceship of period 1,"));
}

TEST(IdentifyStates, TrianglesRepeatOnlyWhenTheyPointTheSameWay) {
    // A cell is born of the one to its left.
    const std::string drift = "R1,C0,S,B1,NW000100000L";
    EXPECT_EQ(verdictUnder(drift, {{0, 0}}).repeat, (Repeat{2, {2, 0}}));
    EXPECT_EQ(verdictUnder(drift + ":T8,8", {{0, 0}}).repeat, (Repeat{2, {2, 0}}));
    EXPECT_EQ(verdictUnder(drift + ":T7,8", {{0, 0}}).repeat, (Repeat{7, {}}));
}

TEST(IdentifyStates, MarksLeaveTheVerdictOfTwoStates) {
    const Pattern marks(Soup(0.1, 3).cellsIn(Rect::centred(60, 60)).occupied(), 4);
    for (const char* name : {"glider", "diehard", "herschel", "pulsar"}) {
        const Pattern cells = fromLibrary(name);
        const std::string expected = reportOn("B3/S23", cells);
        EXPECT_EQ(reportOn("LifeHistory", joined(marks, cells)), expected);
        EXPECT_EQ(reportOn("LifeSuper", joined(marks, {cells.occupied(), 13})), expected);
        EXPECT_EQ(reportOn("LifeInvestigator", cells), expected);
    }
    EXPECT_EQ(reportOn("LifeHistory", marks), "It has marks, but no live cells.");
}

TEST(IdentifyStates, WallsActButAreNotCounted) {
    const Pattern wall = withStates("12F!");
    EXPECT_EQ(reportOn("LifeHistory", joined(kGlider, wall.moved({0, -10}))), reportOn("B3/S23", kGlider));

    const Pattern doomed = joined(kGlider, wall.moved({5, 10}));
    const Verdict verdict = verdictUnder("LifeHistory", doomed);
    ASSERT_EQ(verdict.outcome, Outcome::Dies);
    EXPECT_EQ(verdict.population, 0);
    const auto isAliveAt = [&](const BigInt& generation) {
        const auto engine = makeEngine("reference", "LifeHistory");
        engine->paint(doomed, Ink::Live);
        advance(*engine, generation);
        return engine->statistics().population != 0;
    };
    EXPECT_TRUE(isAliveAt(verdict.generation - 1));
    EXPECT_FALSE(isAliveAt(verdict.generation));

    EXPECT_EQ(reportOn("LifeHistory", withStates("2A.F10.3A$2A!")),
              "It is an oscillator of period 2, with 7 cells. "
              "1 still life, 4 cells by walls []; 1 blinker [xp2_7];");
}

TEST(IdentifyStates, AMarkBesideAWallMayForbidABirth) {
    // Without the mark, the fourth cell of a block would be born there.
    const Pattern plain = withStates("2A$A$2.F!");
    const Pattern marked = withStates("2A$AH$2.F!");
    const RuleAndGrid super = RuleAndGrid::parse("LifeSuper");
    ASSERT_EQ(referenceAfter(super, plain, 1).at({1, 1}), 1);
    ASSERT_EQ(referenceAfter(super, marked, 1).at({1, 1}), 0);
    EXPECT_THAT(reportOn("LifeSuper", plain), HasSubstr("period 2, with 3 cells"));
    EXPECT_THAT(reportOn("LifeSuper", marked), HasSubstr("period 2 from generation 1, with 3 cells"));
    const Pattern harmless = joined(plain, withStates("H!").moved({9, 9}));
    EXPECT_EQ(reportOn("LifeSuper", harmless), reportOn("LifeSuper", plain));
}

TEST(IdentifyStates, AnObjectMayLieAcrossTheEdgesOfATorus) {
    const Topology torus = Topology::board(20, 20);
    const Pattern cells = withStates("B18.B19$A18.A!").moved({-10, -10});  // the ship, in the four corners
    const Verdict verdict = verdictUnder("/2/3:T20,20", cells);
    EXPECT_EQ(verdict.repeat, (Repeat{1, {0, -1}}));
    ASSERT_EQ(verdict.census.size(), 1U);
    ASSERT_EQ(verdict.census[0].count, 1U);
    std::vector<Rect> parts;
    foldOntoBoard(verdict.trajectories[0][0].boxAt(5, torus), torus, parts);
    Pattern outlined;
    for (const Rect& part : parts) outlined.add(Soup(1, 0).cellsIn(part));
    EXPECT_EQ(outlined.occupied(), referenceAfter(RuleAndGrid::parse("/2/3:T20,20"), cells, 5).occupied());
}

TEST(IdentifyStates, SaysWhyThereIsNoCensus) {
    std::string notice;
    const Limits limits{.listener = [&](const std::string& text) { notice = text; }};
    const Verdict verdict = verdictUnder("/2/3:K8*,8", withStates(kBrainShip), 100, limits);
    EXPECT_EQ(verdict.outcome, Outcome::Oscillator);
    EXPECT_THAT(verdict.census, testing::IsEmpty());
    EXPECT_THAT(notice, HasSubstr("mirrored"));
}

TEST(IdentifyStates, VerdictsOnSoupsHoldOnTheReferenceEngine) {
    constexpr int kLimit = 80;
    constexpr int kMostCalmStates = 8;  // Investigator's next ones force births for ever
    for (const char* name : {"/2/3", "345/2/4:T12,12", "WireWorld", "LifeInvestigator", "R2,C0,S6-9,B7-8",
                             "R2,C3,S5-9,B7-8:P10,10", "R1,C0,S3-5,B4,NL", "R2,C0,S0-3,B0-4,NN:T10,10"}) {
        const RuleAndGrid ruleAndGrid = RuleAndGrid::parse(name);
        const int states = std::min(ruleAndGrid.rule.states(), kMostCalmStates);
        int proved = 0;
        for (std::uint64_t seed = 0; seed < 5; ++seed) {
            SCOPED_TRACE(fmt::format("{}, seed {}", name, seed));
            const Pattern soup = soupOfStates(Rect::centred(6, 6), states, 0.5, seed);
            const Verdict verdict = verdictUnder(name, soup, kLimit);
            if (!verdict.isProved()) continue;
            ++proved;
            const auto engine = makeEngine("reference", name);
            engine->paint(soup, Ink::Live);
            advance(*engine, verdict.generation);
            const Pattern then = engine->read(kEverywhere);
            EXPECT_EQ(verdict.population, then.population());
            if (verdict.outcome == Outcome::Dies || verdict.outcome == Outcome::Settles) continue;
            const Repeat repeat = verdict.repeat.value();
            advance(*engine, repeat.period);
            EXPECT_EQ(shiftBetween(then, engine->read(kEverywhere), ruleAndGrid), repeat.shift);
        }
        EXPECT_GT(proved, 0) << name;
    }
}

TEST(BodyFinder, LeavesOutShipsWithStatesAndTheTrailsOfMarks) {
    const auto bodyAfter = [](const char* rule, const Pattern& cells) {
        const auto engine = makeEngine("cpu", rule);
        engine->paint(cells, Ink::Live);
        advance(*engine, 60);
        return BodyFinder({}).find(*engine);
    };
    const Pattern oscillator = withStates("2.A$A2B$.2BA$.A!");
    EXPECT_EQ(bodyAfter("/2/3", joined(oscillator, withStates(kBrainShip).moved({0, -9}))),
              oscillator.bounds());
    const Pattern block = fromLibrary("block");
    EXPECT_EQ(bodyAfter("LifeHistory", joined(block, kGlider.moved({9, 9}))), block.bounds());
    const Pattern square = Soup(1, 0).cellsIn(Rect::at({0, 40}, 6, 6));
    EXPECT_EQ(bodyAfter("Bosco", joined(square, fromLibrary("bug"))), square.bounds());
}

}  // namespace
}  // namespace vida

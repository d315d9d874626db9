#include "analysis/identify.h"
#include "analysis/population_history.h"
#include "formats/library.h"
#include "support/cells.h"

namespace vida {
namespace {

Verdict judged(const Pattern& cells, const std::string& ruleAndGrid = "B3/S23",
               const IdentifyOptions& options = {.measuresHeat = true}) {
    Simulation simulation(enginesFor("cpu"), RuleAndGrid::parse(ruleAndGrid), Workload::inspection());
    simulation.restore(cells, 0);
    return identify(simulation, std::nullopt, {}, options);
}

Pattern libraryCells(const std::string& name) {
    return cellsOf(readDocument(openPattern(name))).normalised();
}

Pattern together(Pattern first, const Pattern& second) {
    first.add(second);
    return first;
}

std::optional<Growth> growthOf(const std::function<std::int64_t(std::int64_t)>& population) {
    constexpr int kGenerations = 6000;
    PopulationHistory history;
    for (int time = 0; time <= kGenerations; ++time) history.add(population(time));
    return history.growth();
}

TEST(Growth, MayDependOnThePhase) {
    const Verdict line = judged({{0, 0}}, "MAPPPA88A");
    EXPECT_EQ(line.outcome, Outcome::Grows);
    EXPECT_EQ(line.rise, 1);
    EXPECT_THAT(describe(line), testing::StartsWith("It grows by 1 to 3 cells every 2 generations ("));

    // A gun of period 46, whose ships have 9 and 12 cells by turns.
    const auto gun = growthOf([](std::int64_t time) { return 50 + time / 46 * (time % 2 == 0 ? 9 : 12); });
    ASSERT_TRUE(gun);
    EXPECT_EQ(std::tuple(gun->period, gun->span, gun->rise, gun->greatestRise), std::tuple(46, 6000, 9, 12));
}

TEST(Growth, StartsWithAPhaseThatRises) {
    const auto growth = growthOf([](std::int64_t time) { return time % 2 == 0 ? 7 : time; });
    ASSERT_TRUE(growth);
    EXPECT_EQ(std::tuple(growth->span, growth->rise, growth->leastRise), std::tuple(5999, 2, 0));
}

TEST(Growth, IsLinearAndLasting) {
    EXPECT_FALSE(growthOf([](std::int64_t time) { return time * time / 50; }));
    EXPECT_FALSE(growthOf([](std::int64_t time) { return time % 2 == 0 ? 3 * time : 9000 - time; }));
    EXPECT_FALSE(growthOf([](std::int64_t time) { return time % 30; }));
    EXPECT_FALSE(growthOf([](std::int64_t time) { return time + (time == 3500 ? 1 : 0); }));
}

TEST(Growth, HasACensusOfItsWakeOrAReason) {
    const Pattern gun = libraryCells("gosper-gun");
    const Verdict verdict = judged(gun);
    ASSERT_FALSE(verdict.census.empty());
    EXPECT_EQ(verdict.census[0].name, "glider");
    const auto engine = makeEngine("hashlife");
    engine->paint(gun, Ink::Live);
    constexpr int kLater = 101;
    advance(*engine, verdict.censusGeneration.value() + kLater);
    for (const Trajectory& glider : verdict.trajectories[0])
        EXPECT_EQ(engine->read(glider.boxAt(kLater, {})).population(), kGlider.population());
    EXPECT_GE(verdict.census[0].count + 3, *verdict.censusGeneration / 30);

    Pattern walled = gun;
    walled.add({-20, -20}, 6);
    const Verdict withStates = judged(walled, "B3/S23History");
    EXPECT_EQ(withStates.outcome, Outcome::Grows);
    EXPECT_THAT(describeMissingCensus(withStates), testing::HasSubstr("needs a Life-like rule"));
}

TEST(Travel, BlinkersThatChangePlacesAreNoShip) {
    const Pattern blinkers = cellsOf("11bo$3o8bo$11bo!").moved({-8, 0});
    for (const char* grid :
         {"B3/S23:T20,20", "B3/S23:T20,0", "B3/S23History:T20,20", "R1,C2,S2-3,B3:T20,20"}) {
        const Verdict verdict = judged(blinkers, grid);
        EXPECT_EQ(verdict.outcome, Outcome::Oscillator) << grid;
        EXPECT_EQ(verdict.repeat, (Repeat{2, {}})) << grid;
        ASSERT_EQ(verdict.census.size(), 1U) << grid;
        EXPECT_EQ(verdict.census[0].count, 2U) << grid;
    }
}

TEST(Travel, NorAreOscillatorsThatDoSoMoreSlowlyThanLight) {
    const Pattern shuttle = libraryCells("queen-bee-shuttle").moved({-11, -12});
    const Pattern pair = together(shuttle, referenceAfter({}, shuttle, 15).moved({0, 14}));
    EXPECT_EQ(judged(pair, "B3/S23:T40,28").repeat, (Repeat{30, {}}));
}

TEST(Travel, ShipsKeepTheirOwnSpeedHoweverTheyAreArranged) {
    // Moving these by (10, 0) or by (1, 1) comes to the same.
    Pattern gliders;
    for (int i = 0; i < 10; ++i) gliders.add(movedAround(kGlider, {9 * i, -i}, Topology::board(90, 10)));
    EXPECT_EQ(judged(gliders, "B3/S23:T90,10").repeat, (Repeat{4, {1, 1}}));

    // After half a period each is where the other would be, had it moved half a lap.
    const Pattern ship = libraryCells("copperhead").moved({-4, -24});
    const Repeat alone = judged(ship).repeat.value();
    const Pattern pair = together(ship, referenceAfter({}, ship, 5).moved({0, 25}));
    for (const char* grid : {"B3/S23:T20,49", "B3/S23:T20,51"})
        EXPECT_EQ(judged(pair, grid).repeat, alone) << grid;
}

TEST(Travel, IsSeenAsAShipCrossesTheEdges) {
    for (int place = -6; place < 6; ++place) {
        const Pattern glider = movedAround(kGlider, {place, -place}, Topology::board(12, 12));
        EXPECT_EQ(judged(glider, "B3/S23:T12,12").repeat, (Repeat{4, {1, 1}})) << place;
    }
}

TEST(Effort, ServesTheLongestLivedSoups) {
    if (kIsSanitized) GTEST_SKIP() << "it only takes long";
    // 52513M, from Catagolue's census.
    const Pattern soup = cellsOf(
        "3o2b2obob2ob3o$2obob3o4bobo$bo2bo2bobob3obo$2bo2b2o3bo2bo$2bo5bobo3b2o$o4b2o3b3obo$3b2o2bo2bobo2bo$"
        "2b4obo2bob2o$2ob2o2b2o5b2o$ob4obo4b3o$o3b4o2b3o$b10o2b3o$2o3bob3obob3o$b2ob6o3bobo$obo5b4obo$"
        "3obobob2o5bo!");
    const Verdict verdict = judged(soup, "B3/S23", {.takesCensus = false});
    EXPECT_EQ(verdict.outcome, Outcome::Settles);
    EXPECT_EQ(verdict.generation, 52'513);
}

TEST(Effort, MayBeLessAndThenSaysWhyThereIsNoCensus) {
    const Verdict early = judged(libraryCells("acorn"), "B3/S23", {.effort = 1e-3});
    EXPECT_EQ(early.outcome, Outcome::Unknown);
    EXPECT_GT(early.generation, 100);
    EXPECT_THAT(describeMissingCensus(early), testing::HasSubstr("not known to settle"));
    const Verdict untried = judged(libraryCells("acorn"), "B3/S23", {.effort = 1e-12});
    EXPECT_THAT(describeMissingCensus(untried), testing::HasSubstr("too large"));
}

TEST(Heat, IsLifeWikis) {
    const std::vector<std::tuple<const char*, double, double>> known{{"block", 0, 0},
                                                                     {"blinker", 4, 0.8},
                                                                     {"pulsar", 128.0 / 3, 64.0 / 88},
                                                                     {"pentadecathlon", 22.4, 1},
                                                                     {"glider", 4, 1}};
    for (const auto& [name, mean, volatility] : known) {
        for (const char* grid : {"B3/S23", "B3/S23:T40,40"}) {
            const Heat heat = judged(libraryCells(name), grid).heat.value();
            EXPECT_DOUBLE_EQ(heat.mean, mean) << name;
            EXPECT_DOUBLE_EQ(heat.volatility(), volatility) << name;
        }
    }
    EXPECT_FALSE(judged(libraryCells("r-pentomino")).heat);
}

TEST(Heat, AddsUpOverPartsWithLongPeriods) {
    Pattern all;
    Heat sum;
    for (const char* name : {"tumbler", "pentadecathlon", "twin-bees-shuttle", "snacker", "block"}) {
        all.add(libraryCells(name).moved({0, all.bounds().bottom + 20}));
        const Heat part = judged(libraryCells(name)).heat.value();
        sum = {sum.mean + part.mean, sum.rotor + part.rotor, sum.stator + part.stator};
    }
    const Verdict verdict = judged(all);
    EXPECT_EQ(verdict.repeat, (Repeat{14'490, {}}));
    EXPECT_NEAR(verdict.heat.value().mean, sum.mean, 1e-9);
    EXPECT_EQ(verdict.heat.value().volatility(), sum.volatility());
}

TEST(Heat, CountsChangesOfStateButNoWalls) {
    EXPECT_EQ(judged(cellsOf("x = 2, y = 2, rule = /2/3\n2A$2B!"), "/2/3").heat.value().mean, 6);
    Pattern walled = libraryCells("blinker");
    walled.add({20, 20}, 6);
    const Verdict verdict = judged(walled, "B3/S23History");
    EXPECT_EQ(verdict.heat.value().volatility(), 0.8);
    EXPECT_EQ(verdict.bounds, BigRect::from(libraryCells("blinker").bounds()));
}

TEST(Bounds, AreThoseOfTheReportedGeneration) {
    for (const char* name : {"diehard", "pi-heptomino", "herschel", "blinker-puffer", "simkin-gun"}) {
        const Verdict verdict = judged(libraryCells(name));
        const auto engine = makeEngine("hashlife");
        engine->paint(libraryCells(name), Ink::Live);
        advance(*engine, verdict.generation);
        EXPECT_EQ(verdict.bounds, engine->statistics().bounds) << name;
        EXPECT_EQ(verdict.population, engine->statistics().population) << name;
    }
}

}  // namespace
}  // namespace vida

#include "analysis/identify.h"

#include <map>
#include <set>

#include "analysis/copies.h"
#include "analysis/settling.h"
#include "core/errors.h"
#include "core/text.h"
#include "formats/library.h"
#include "support/objects.h"

namespace vida {
namespace {

using testing::HasSubstr;

std::string censusOf(const Verdict& verdict) {
    return textOf(verdict.census);
}

TEST(Identify, RefusesWhatItCannotCopyAndReportsHowFarItGot) {
    std::string tree = "[M2]\n**$**$\n";
    for (int level = 4; level <= 30; ++level) tree += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
    const EngineFactory& engines = enginesFor({}, 1 << 20);
    Simulation vast = load(engines, Input::fromText("blocks", tree), {}, {}).simulation;
    EXPECT_THAT(refusal([&] { static_cast<void>(identify(vast, {}, engines.limits())); }),
                testing::HasSubstr("needs 576 PiB of memory"));

    const EngineFactory& cramped = enginesFor({}, 50'000);
    Simulation growing = load(cramped, {.pattern = "spacefiller"}, {}).simulation;
    const Verdict verdict = identify(growing, {}, cramped.limits());
    EXPECT_EQ(verdict.outcome, Outcome::Unknown);
    EXPECT_GT(verdict.generation, 100);
    EXPECT_THAT(verdict.limit, testing::Optional(testing::HasSubstr("out of memory")));
}

TEST(Settling, IsExactFarFromTheOrigin) {
    const Pattern glider = cellsOf("bo$2bo$3o!");  // it flies right and down
    const Pattern block = cellsOf("2o$2o!");
    const auto settles = [&](Point gliderAt, Point blockAt) {
        Pattern cells = glider.moved(gliderAt);
        cells.add(block.moved(blockAt));
        return proveSettled(phasesOf({}, cells, false, 9, {}), Rule(), {}).has_value();
    };
    constexpr Coord kFar = kMaxCoord - 1000;
    for (int aside = -12; aside <= 12; ++aside) {
        SCOPED_TRACE(aside);
        const bool misses = settles({0, 0}, {100 + aside, 100});
        EXPECT_TRUE(std::abs(aside) > 4 || !misses);
        EXPECT_TRUE(std::abs(aside) < 11 || misses);
        EXPECT_EQ(settles({kFar, kFar}, {kFar + 100 + aside, kFar + 100}), misses);
        EXPECT_EQ(settles({-kFar, -kFar}, {kFar + aside, kFar}), misses);
        EXPECT_TRUE(settles({kFar, kFar}, {-kFar + aside, -kFar}));
    }
}

TEST(Library, EachPatternDoesWhatItIsKnownFor) {
    const std::map<std::string_view, const char*> known{
        {"achims-p144", "oscillator of period 144,"},
        {"acorn", "settles at generation 5,206 with 633 cells"},
        {"b-heptomino", "settles at generation 148 "},
        {"beacon", "oscillator of period 2,"},
        {"beehive", "still, with 6"},
        {"blinker", "oscillator of period 2,"},
        {"blinker-puffer", "every 8 "},
        {"block", "still, with 4"},
        {"boojum-reflector", "still, with"},
        {"bug", "5c/6 orthogonal spaceship of period 6,"},
        {"canada-goose", "c/4 diagonal"},
        {"copperhead", "c/10 orthogonal"},
        {"cordership", "c/12 diagonal spaceship of period 96"},
        {"corner-glider", "still from generation 31, with 4"},
        {"dart", "c/3 orthogonal"},
        {"diehard", "dies at generation 130."},
        {"eater", "still, with 7"},
        {"eater-2", "still, with 19"},
        {"eater-3", "still, with 31"},
        {"eater-5", "still, with 12"},
        {"figure-eight", "oscillator of period 8,"},
        {"galaxy", "oscillator of period 8,"},
        {"glider", "c/4 diagonal spaceship of period 4,"},
        {"gosper-gun", "grows by 5 cells every 30 "},
        {"herschel", "settles at generation 128 "},
        {"hwss", "c/2 orthogonal spaceship of period 4,"},
        {"lidka", "settles at generation 29,055 "},
        {"loaf", "still, with 7"},
        {"loafer", "a c/7 orthogonal"},
        {"lwss", "c/2 orthogonal spaceship of period 4,"},
        {"marked-gun", "oscillator of period 30,"},
        {"mwss", "c/2 orthogonal spaceship of period 4,"},
        {"octagon", "oscillator of period 5,"},
        {"pentadecathlon", "oscillator of period 15,"},
        {"pi-heptomino", "period 2 from generation 173,"},
        {"pinwheel", "oscillator of period 4,"},
        {"pulsar", "oscillator of period 3,"},
        {"queen-bee-shuttle", "oscillator of period 30,"},
        {"r-pentomino", "settles at generation 1,103 with 116"},
        {"rabbits", "settles at generation 17,331 "},
        {"schick-engine", "c/2 orthogonal spaceship of period 12"},
        {"shift-register", "oscillator of period 762,"},
        {"simkin-gun", "every 120 "},
        {"sir-robin", "(2,1)c/6"},
        {"snacker", "oscillator of period 9,"},
        {"snark", "still, with"},
        {"space-rake", "every 20 "},
        {"spider", "c/5 orthogonal"},
        {"toad", "oscillator of period 2,"},
        {"tumbler", "oscillator of period 14,"},
        {"twin-bees-shuttle", "oscillator of period 46,"},
        {"weekender", "2c/7 orthogonal"}};
    const std::set<std::string_view> testedBelow{"brain-rakes", "breeder", "snowflake", "spacefiller",
                                                 "star-wars-gun"};
    for (const auto& [name, document] : readBuiltInPatterns()) {
        EXPECT_NE(document.description.credits.author, "") << name;
        if (testedBelow.contains(name)) continue;
        const Verdict verdict = verdictOn(cellsOf(document), document.description.ruleAndGrid.name());
        EXPECT_THAT(describe(verdict), HasSubstr(known.at(name))) << name;
        if (!document.description.ruleAndGrid.rule.isLifeLike()) continue;
        for (const CensusEntry& entry : verdict.census) {
            EXPECT_TRUE(entry.name) << name << " leaves " << entry.apgcode << ", which needs a name";
            expectApgcodeIsTrue(entry.apgcode, document.description.ruleAndGrid);
        }
    }
}

// It fills half of a diamond whose corners move at c/2. No verdict names such quadratic growth.
TEST(Library, TheSpacefillerGrowsQuadratically) {
    const Pattern spacefiller = builtIn("spacefiller");
    for (const int t : {40, 60, 100}) {
        const std::uint64_t expected = (t * t + 38 * t + 780) / 4;  // when t is a multiple of 4
        EXPECT_EQ(referenceAfter({}, spacefiller, t).population(), expected) << t;
    }
    EXPECT_EQ(verdictOn(spacefiller, "B3/S23", 200).outcome, Outcome::Unknown);
}

// It leaves a gun every 64 generations, and each gun makes a glider every 30. They keep step every 960.
TEST(Library, TheBreederGrowsQuadratically) {
    constexpr int kInterval = 960;
    Simulation simulation(enginesFor("cpu"), {}, Workload::inspection());
    simulation.restore(builtIn("breeder"), 0);
    std::vector<BigInt> populations;
    for (int interval = 1; interval <= 3; ++interval) {
        simulation.runTo(interval * kInterval, {});
        populations.push_back(simulation.statistics().population);
    }
    const BigInt secondDifference = populations[2] - 2 * populations[1] + populations[0];
    EXPECT_EQ(secondDifference, (kInterval / 64) * (kInterval / 30) * kGlider.population());
}

/// Under its own rule.
Pattern builtInAfter(const std::string& name, int generations) {
    const Document document = readDocument(openPattern(name));
    const auto engine = makeEngine("cpu", document.description.ruleAndGrid.name());
    engine->paint(cellsOf(document), Ink::Live);
    advance(*engine, generations);
    return engine->read(kEverywhere);
}

TEST(Library, TheBrainRakesFlyApartAndGrow) {
    const Pattern earlier = builtInAfter("brain-rakes", 200);
    const Pattern later = builtInAfter("brain-rakes", 208);
    EXPECT_EQ(later.population(), earlier.population() + 24);
    EXPECT_EQ(later.bounds(), earlier.bounds().grown(8));
}

TEST(Library, TheStarWarsGunStaysAndFiresFourWays) {
    const Rect home = builtIn("star-wars-gun").bounds();
    const Pattern earlier = builtInAfter("star-wars-gun", 200);
    const Pattern later = builtInAfter("star-wars-gun", 204);
    EXPECT_EQ(later.clipped(home), earlier.clipped(home));
    EXPECT_EQ(later.population(), earlier.population() + 48);
    EXPECT_EQ(later.bounds(), earlier.bounds().grown(4));
}

TEST(Library, TheSnowflakeGrowsFromOneCellWithSixArms) {
    EXPECT_EQ(referenceAfter(RuleAndGrid::parse("B1/S0123456H"), {{0, 0}}, 13).normalised(),
              builtIn("snowflake").normalised());
    const Pattern flake = builtInAfter("snowflake", 30);
    EXPECT_EQ(flake.bounds(), builtIn("snowflake").bounds().grown(30));
    const Pattern centred = flake.moved(-flake.bounds().centre());
    Pattern turned;  // by a sixth
    centred.forEachCell([&](Point cell) { turned.add({cell.x - cell.y, cell.x}); });
    EXPECT_EQ(turned, centred);
}

TEST(Library, TheBHeptominoMakesAHerschel) {
    const Pattern later = referenceAfter({}, builtIn("b-heptomino"), 20);
    const Verdict herschel = verdictOn(builtIn("herschel"));
    EXPECT_EQ(later.population(), 7U + 4U);  // and a block
    EXPECT_EQ(verdictOn(later).generation, herschel.generation);
}

/// With its corner there, flying right or left and down or up as the signs of `heading` say.
Pattern gliderAt(Point corner, Point heading) {
    Pattern glider = kGlider;
    if (heading.x < 0) glider = glider.transformed(Transform::FlipLeftRight);
    if (heading.y < 0) glider = glider.transformed(Transform::FlipTopBottom);
    return glider.normalised().moved(corner);
}

/// What is left beside a still life, which must be whole again, once a glider has met it.
Pattern leftBeside(const std::string& name, const Pattern& glider, int generations) {
    const Pattern still = builtIn(name).normalised();
    Pattern cells = still;
    cells.add(glider);
    cells = referenceAfter({}, cells, generations);
    EXPECT_TRUE(cells.includes(still)) << name;
    cells.remove(still);
    return cells;
}

TEST(Library, EatersEat) {
    constexpr int kMeal = 120;
    for (const Point lane : {Point{-8, -7}, Point{-8, -8}, Point{-7, -8}, Point{-6, -8}})
        EXPECT_EQ(leftBeside("eater-2", gliderAt(lane, {1, 1}), kMeal), Pattern());
    EXPECT_EQ(leftBeside("eater-3", gliderAt({17, -8}, {-1, 1}), kMeal), Pattern());
    EXPECT_EQ(leftBeside("eater-5", gliderAt({-3, -8}, {1, 1}), kMeal), Pattern());
    EXPECT_EQ(leftBeside("eater-5", gliderAt({6, -8}, {-1, 1}), kMeal), Pattern());
}

TEST(Library, ReflectorsTurnAGlider) {
    const Pattern turned = leftBeside("snark", gliderAt({21, 28}, {-1, -1}), 120);
    EXPECT_EQ(turned.population(), kGlider.population());
    EXPECT_EQ(referenceAfter({}, turned, 4), turned.moved({-1, 1}));

    const Pattern returned = leftBeside("boojum-reflector", gliderAt({-3, -8}, {1, 1}), 300);
    EXPECT_EQ(returned.population(), kGlider.population());
    EXPECT_EQ(referenceAfter({}, returned, 4), returned.moved({-1, -1}));
}

TEST(Identify, TakesACensus) {
    EXPECT_EQ(censusOf(verdictOn(builtIn("r-pentomino"))),
              "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf, ");
    EXPECT_THAT(censusOf(verdictOn(builtIn("acorn"))), HasSubstr("13 glider,"));
    EXPECT_EQ(censusOf(verdictOn(cellsOf("2ob2o$2ob2o!"))), "2 block, ");
    EXPECT_EQ(censusOf(verdictOn(cellsOf("2o$o2bo$2b2o!"))), "1 aircraft carrier, ");
    for (const char* name : {"pulsar", "pentadecathlon", "loafer", "beacon", "toad", "eater"})
        EXPECT_EQ(censusOf(verdictOn(builtIn(name))), fmt::format("1 {}, ", name));
    for (const char* name : {"lwss", "mwss", "hwss"})
        EXPECT_THAT(censusOf(verdictOn(builtIn(name))), matchesRegex("1 [a-z]*weight spaceship, "));
}

TEST(Identify, WorksOnBoardsAndInOtherRules) {
    const Verdict torus = verdictOn(builtIn("glider").moved({1, 1}), "B3/S23:T8,8");
    EXPECT_EQ(torus.outcome, Outcome::Spaceship);
    EXPECT_EQ(torus.repeat, (Repeat{4, {1, 1}}));
    EXPECT_EQ(censusOf(torus), "1 glider, ");
    EXPECT_EQ(verdictOn(builtIn("glider"), "B3/S23:K8*,8").outcome, Outcome::Oscillator);
    EXPECT_THAT(describe(verdictOn(cellsOf("b2o$o2bo!"), "B2/S")),
                HasSubstr("a c orthogonal spaceship of period 1"));
    EXPECT_EQ(censusOf(verdictOn(builtIn("glider"), "AntiLife")), "1 xq4_153, ");
    EXPECT_EQ(verdictOn(cellsOf("o!"), "B1/S", 300).outcome, Outcome::Unknown);
}

TEST(Identify, ShipsThatWillMeetHaveNotSettled) {
    Pattern headOn = builtIn("glider");
    headOn.add(builtIn("glider").transformed(Transform::FlipLeftRight).moved({2600, 1}));
    Pattern chase = builtIn("lwss");
    chase.add(builtIn("loafer").moved({-2000, -2}));
    for (const Pattern& cells : {headOn, chase}) {
        EXPECT_EQ(verdictOn(cells, "B3/S23", 5000).outcome, Outcome::Unknown);
        const Verdict verdict = verdictOn(cells);
        EXPECT_NE(verdict.outcome, Outcome::Unknown);
        EXPECT_GT(verdict.generation, 5000);
    }
    Pattern parting = builtIn("lwss");
    parting.add(builtIn("loafer").moved({2000, -2}));
    EXPECT_THAT(describe(verdictOn(parting)), HasSubstr("settles at generation 0 "));
}

TEST(Identify, VerdictsOnSoupsSurviveTenThousandMoreGenerations) {
    std::set<std::string> apgcodes;
    constexpr unsigned kSoups = kIsSanitized ? 40 : 500;
    for (unsigned seed = 0; seed < kSoups; ++seed) {
        SCOPED_TRACE(seed);
        const Pattern soup = Soup(0.5, seed).cellsIn(Rect::centred(16, 16));
        const Verdict verdict = verdictOn(soup);
        // The limit is counted in work, not time, and none of these soups reaches it.
        ASSERT_NE(verdict.outcome, Outcome::Unknown);
        for (const CensusEntry& entry : verdict.census) apgcodes.insert(entry.apgcode);
        const auto engine = makeEngine("hashlife");
        engine->paint(soup, Ink::Live);
        advance(*engine, verdict.generation);
        const Pattern then = engine->read(kEverywhere);
        ASSERT_EQ(verdict.population, then.population());

        const Repeat repeat = verdict.repeat.value_or(Repeat{});
        const std::int64_t laps = 4 * ceilDiv<std::int64_t>(2500, repeat.period);
        advance(*engine, laps * repeat.period);
        const Pattern later = engine->read(kEverywhere);
        if (verdict.outcome == Outcome::Settles) {
            EXPECT_EQ(later.population(), then.population());
            EXPECT_EQ(takeCensus({}, later, false, 4 * repeat.period, {}), verdict.census);
        } else if (verdict.outcome == Outcome::Grows) {
            EXPECT_EQ(later.population(), then.population() + laps * verdict.rise);
        } else {
            EXPECT_EQ(later, then.moved({laps * repeat.shift.x, laps * repeat.shift.y}));
        }
    }
    EXPECT_THAT(apgcodes, testing::IsSupersetOf({"xs4_33", "xp2_7", "xq4_153"}));
    for (const std::string& apgcode : apgcodes) expectApgcodeIsTrue(apgcode);
}

}  // namespace
}  // namespace vida

#include "analysis/census.h"

#include <set>

#include "analysis/life_names.h"
#include "formats/library.h"
#include "support/objects.h"

namespace vida {
namespace {

std::string censusAsText(const Pattern& cells, const std::string& ruleAndGrid, std::int64_t period) {
    return textOf(takeCensus(RuleAndGrid::parse(ruleAndGrid), cells, false, period, {}));
}

/// It is in its cycle by generation 60.
Pattern gunAndEater() {
    Pattern cells = builtIn("gosper-gun").normalised();
    cells.add(cellsOf("2o$o$b3o$3bo!").normalised().moved({35, 22}));
    return referenceAfter({}, cells, 60);
}

TEST(Census, AWatcherStopsALargeOneAtAnyStage) {
    const RuleAndGrid frozen = RuleAndGrid::parse("B/S012345678");
    const Pattern cells = Soup(0.2, 1).cellsIn(Rect::centred(400, 400));
    int polls = 0;
    int lastPoll = 0;
    const Limits limits{.watcher = [&](Progress) {
        if (++polls == lastPoll) throw Interrupted();
    }};
    // Finding the parts, joining the cells, looking for births, and naming the objects.
    for (const int poll : {10, 50, 100, 1000}) {
        polls = 0;
        lastPoll = poll;
        EXPECT_THROW(static_cast<void>(takeCensus(frozen, cells, false, 1, limits)), Interrupted);
    }
}

TEST(Census, SaysWhatItLeavesOutForLackOfMemory) {
    std::string notice;
    const Limits limits{.memory = 1 << 20, .listener = [&](const std::string& text) { notice = text; }};
    const Pattern crowd = Soup(0.2, 1).cellsIn(Rect::centred(1500, 1500));
    EXPECT_THAT(takeCensus(RuleAndGrid::parse("B/S012345678"), crowd, false, 1, limits), testing::IsEmpty());
    EXPECT_THAT(notice, matchesRegex("no census was taken.*--memory"));

    Pattern cells = cellsOf("56o$56o!");
    cells.add(cellsOf("2o!").moved({0, 50}));
    const auto census = takeCensus(RuleAndGrid::parse("B36/S125"), cells, false, 32766, limits);
    EXPECT_EQ(textOf(census), "1 xs2_3, ");
    EXPECT_THAT(notice, matchesRegex("the census leaves out 112 cells.*--memory"));
}

TEST(Census, RunsEachPartForItsOwnPeriod) {
    constexpr int kBlocksAcross = kIsSanitized ? 20 : 190;
    Pattern cells = builtIn("pentadecathlon").moved({-40, 0});
    const Pattern block = builtIn("block");
    for (int y = 0; y < kBlocksAcross; ++y) {
        for (int x = 0; x < kBlocksAcross; ++x) cells.add(block.moved({5 * x, 5 * y}));
    }
    EXPECT_EQ(censusAsText(cells, "B3/S23", 15),
              fmt::format("{} block, 1 pentadecathlon, ", kBlocksAcross * kBlocksAcross));
}

TEST(Census, AGunAndItsEaterAreOneObjectInEveryPhaseAndOnEveryGrid) {
    Pattern cells = gunAndEater();
    const std::string code = takeCensus({}, cells, false, 30, {}).at(0).apgcode;
    EXPECT_THAT(code, testing::StartsWith("xp30_"));
    expectApgcodeIsTrue(code);
    for (const char* grid : {"", ":T100,100", ":P100,100", ":K100*,100", ":T100+3,100"}) {
        cells = referenceAfter({}, cells, 7);
        EXPECT_EQ(censusAsText(cells, std::string("B3/S23") + grid, 30), "1 " + code + ", ") << grid;
    }
}

TEST(Census, AShipOwnsTheSmokeAndTheBlocksThatItClearsAway) {
    const auto engine = makeEngine("cpu");
    engine->paint(builtIn("cordership"), Ink::Live);
    for (const char* grid : {"", ":T200,200", ""}) {
        EXPECT_EQ(censusAsText(engine->read(kEverywhere), std::string("B3/S23") + grid, 96),
                  "1 two-engine Cordership, ");
        advance(*engine, 37);
    }
    Pattern parting = builtIn("cordership");
    parting.add(builtIn("block").moved({300, 0}));
    parting.add(builtIn("block").moved({0, 300}));
    EXPECT_EQ(textOf(verdictOn(parting).census), "2 block, 1 two-engine Cordership, ");
}

TEST(Census, SplitsPseudoObjectsAndKeepsTrueOnes) {
    EXPECT_EQ(censusAsText(cellsOf("2ob2o$2ob2o!"), "B3/S23", 1), "2 block, ");
    EXPECT_EQ(censusAsText(cellsOf("2b3o2$o5bo$o5bo$o5bo2$2b3o!"), "B3/S23", 2), "4 blinker, ");
    EXPECT_EQ(censusAsText(cellsOf("2o$2o2$4o$o2bo!"), "B3/S23", 1), "1 block on table, ");
    // The table needs the block. The block beyond it is only near.
    EXPECT_EQ(censusAsText(cellsOf("2o$2o2$2o$2o2$4o$o2bo!"), "B3/S23", 1), "1 block on table, 1 block, ");
    // These cells meet at a corner that hexagons do not have.
    EXPECT_EQ(censusAsText(cellsOf("2b2o$2o!"), "B/S1H", 1), "2 xs2_3, ");
}

TEST(Census, UsesJustTheSymmetriesOfTheRule) {
    const auto symmetriesOf = [](const char* rule) {
        return RuleGeometry(Rule::parse(rule)).symmetries.size();
    };
    EXPECT_EQ(symmetriesOf("B3/S23"), 8U);
    EXPECT_EQ(symmetriesOf("B2/S013V"), 8U);
    EXPECT_EQ(symmetriesOf("B/S012345678"), 8U);
    EXPECT_EQ(symmetriesOf("B2/S34H"), 12U);
    EXPECT_EQ(symmetriesOf("B2o/S2m34H"), 12U);

    const RuleAndGrid hexagonal = RuleAndGrid::parse("B45/S123H");
    const auto census = takeCensus(hexagonal, cellsOf("2b2o$bobo$2o!"), false, 1, {});
    ASSERT_FALSE(census.empty());
    for (const CensusEntry& entry : census) expectApgcodeIsTrue(entry.apgcode, hexagonal);
}

TEST(Census, EveryNameIsOfATrueAndCanonicalCode) {
    std::set<std::string_view> codes;
    std::set<std::string_view> names;
    for (const auto& [apgcode, name] : lifeNames()) {
        EXPECT_TRUE(codes.insert(apgcode).second) << apgcode;
        EXPECT_TRUE(names.insert(name).second) << name;
        expectApgcodeIsTrue(std::string(apgcode));
    }
}

TEST(Census, CountsWhatGrowthHasLeftBehind) {
    const auto wakeOf = [](const char* name, int generations, int period) {
        const auto engine = makeEngine("cpu");
        engine->paint(builtIn(name), Ink::Live);
        advance(*engine, generations);
        return textOf(takeCensusOfWake({}, engine->read(kEverywhere), false, period, {}));
    };
    // Neither the gun's own blocks nor the ships that escort a puffer are left behind.
    EXPECT_THAT(wakeOf("gosper-gun", 600, 30), matchesRegex("(19|20) glider, "));
    EXPECT_THAT(wakeOf("blinker-puffer", 800, 8), matchesRegex("(9[0-9]|100) blinker, "));
    EXPECT_THAT(wakeOf("space-rake", 800, 20), matchesRegex("(3[5-9]|40) glider, "));
}

}  // namespace
}  // namespace vida

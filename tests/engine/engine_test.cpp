// One suite holds every engine to the reference.
#include <hwy/targets.h>

#include "engine/cpu/cpu_engine.h"
#include "engine/reference/reference_engine.h"
#include "support/cells.h"

namespace vida {
namespace {

constexpr const char* kLopsidedMap =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAQgAA";

class EveryEngine : public testing::TestWithParam<std::string> {
protected:
    static std::unique_ptr<Engine> make(const std::string& ruleAndGrid) {
        return makeEngine(GetParam(), ruleAndGrid);
    }

    /// Those of the two that it can run, which is at least one.
    static std::vector<std::string> planeAnd(const std::string& board) {
        const Backend& backend = enginesFor({}).backend(GetParam());
        std::vector<std::string> names{"B3/S23", board};
        std::erase_if(names, [&](const std::string& name) {
            return backend.obstacle && backend.obstacle(RuleAndGrid::parse(name));
        });
        EXPECT_FALSE(names.empty());
        return names;
    }

    static void compare(const std::string& ruleAndGrid, const Rect& area, Dice& dice, int rounds,
                        int longestStep) {
        compareWithReference(*make(ruleAndGrid), area, dice, rounds, longestStep);
    }
};

class BoardEngine : public EveryEngine {};  ///< runs wrapped and dead-edged boards
class PlaneEngine : public EveryEngine {};
class TileEngine : public EveryEngine {};  ///< runs every grid, at a bit a cell

std::string nameOfTest(const testing::TestParamInfo<std::string>& info) {
    return info.param;
}

INSTANTIATE_TEST_SUITE_P(Engines, EveryEngine, testing::Values("gpu", "fragment", "cpu", "hashlife"),
                         nameOfTest);
INSTANTIATE_TEST_SUITE_P(Engines, BoardEngine, testing::Values("gpu", "fragment", "cpu"), nameOfTest);
INSTANTIATE_TEST_SUITE_P(Engines, PlaneEngine, testing::Values("gpu", "cpu", "hashlife"), nameOfTest);
INSTANTIATE_TEST_SUITE_P(Engines, TileEngine, testing::Values("gpu", "cpu"), nameOfTest);

TEST(Reference, KnowsTheTextbookCases) {
    EXPECT_EQ(referenceAfter({}, kGlider, 4), kGlider.moved({1, 1}));
    EXPECT_EQ(referenceAfter({}, {{-1, 0}, {0, 0}, {1, 0}}, 1), (Pattern{{0, -1}, {0, 0}, {0, 1}}));
    EXPECT_EQ(referenceAfter(RuleAndGrid::parse("B3/S23:T8,8"), kGlider, 32), kGlider);
    EXPECT_EQ(referenceAfter(RuleAndGrid::parse("B3/S23:P8,8"), kGlider, 32),
              (Pattern{{2, 2}, {3, 2}, {2, 3}, {3, 3}}));
    EXPECT_EQ(referenceAfter(RuleAndGrid::parse("AntiLife"), kGlider, 4), kGlider.moved({1, 1}));
}

TEST_P(BoardEngine, MatchesOnRandomSizesRulesAndEdges) {
    Dice dice(1);
    for (int trial = 0; trial < 24; ++trial) {
        const auto side = [&] {
            return dice.among(
                {dice.between(1, 9), dice.between(10, 300), dice.among({64, 127, 128, 129, 256, 257, 520})});
        };
        const int width = side();
        const int height = side();
        const std::string rule = trial % 3 == 0 ? dice.totalisticRule() : "B3/S23";
        compare(fmt::format("{}:{}{},{}", rule, dice.among({'T', 'P'}), width, height),
                Rect::centred(width, height), dice, 3, 40);
    }
}

TEST_P(BoardEngine, MatchesInEveryFamilyOfRules) {
    Dice dice(5);
    for (const char* rule :
         {"B3/S2-i34q", "B2/S34H", "B13/S1V", "AntiLife", "B013/S12", "B0/S", kLopsidedMap}) {
        for (const char kind : {'T', 'P'})
            compare(fmt::format("{}:{}67,35", rule, kind), Rect::centred(67, 35), dice, 3, 9);
    }
}

TEST_P(TileEngine, MatchesOnEveryTopologyAndFamilyOfRules) {
    Dice dice(2);
    for (const char* rule : {"B3/S23", kLopsidedMap, "B013/S12"}) {
        for (const char* grid : {"T70+9,33", "T33,70-20", "T2+1,1", "T3,40+7", "K130*,9", "K20*+1,21",
                                 "K9,66*+1", "C65,7", "C1,2", "S34", "S1", "P19,19"}) {
            const RuleAndGrid ruleAndGrid = RuleAndGrid::parse(fmt::format("{}:{}", rule, grid));
            compare(ruleAndGrid.name(), ruleAndGrid.topology.extent(), dice, 3, 25);
        }
    }
}

TEST(CpuBoard, MatchesWhereItIsNarrowAndSoKeptOnItsSide) {
    Dice dice(6);
    for (const char* rule : {"B3/S23", kLopsidedMap, "B2/S34H", "B013/S12"}) {
        for (const char* grid :
             {"T1,600", "P5,513", "T9+4,520", "T3,512-7", "K4*+1,530", "K7,520*+1", "C6,515"}) {
            const auto engine = makeEngine("cpu", fmt::format("{}:{}", rule, grid));
            compareWithReference(*engine, engine->ruleAndGrid().topology.extent(), dice, 2, 12);
        }
    }
    // On its side it is padded to one word in all, and not to one for each row.
    EXPECT_NO_THROW(static_cast<void>(makeEngine("cpu", "B3/S23:T1,1000000", 1 << 20)));
}

TEST_P(EveryEngine, KnowsTheSizeOfACopyAndHandsItOverInPieces) {
    for (const std::string& name : planeAnd("B3/S23:T4000,4000")) {
        const auto engine = make(name);
        Pattern cells = Soup(0.3, 1).cellsIn(Rect::at({-1900, -1900}, 500, 300));
        for (int i = 0; i < 2500; ++i) cells.add({i % 50 * 70 - 1700, i / 50 * 70 - 1500});
        ASSERT_GT(cells.bytes(), Pattern::kBytesPerPiece);
        engine->paint(cells, Ink::Live);

        Pattern joined;
        engine->forEachPiece([&](const Pattern& piece) { joined.add(piece); });
        EXPECT_EQ(joined, cells);
        for (const Rect& region : {kEverywhere, Rect::centred(700, 90), Rect::at({-1900, -1900}, 3000, 1)}) {
            const auto bytes = static_cast<double>(engine->read(region).bytes());
            EXPECT_GE(engine->bytesToRead(region), bytes);
            EXPECT_LE(engine->bytesToRead(region & cells.bounds()), 4 * bytes + 65536);
        }
    }
}

TEST_P(TileEngine, MatchesOnTubesAndBlinkingPlanes) {
    Dice dice(3);
    for (const char* name :
         {"B3/S23:T0,1", "B3/S23:T0,33", "B3/S23:T257,0", "B3/S23:T0,300", "B3/S23:T65,0", "B3/S23:T2,0",
          "B3/S23:P0,40", "B3/S23:P259,0", "B2/S:T256,0", "B013/S12", "B026/S1:T0,20"}) {
        const Rect extent = RuleAndGrid::parse(name).topology.extent();
        compare(name,
                extent & (extent.width() < 1000    ? Rect::centred(400, 24)
                          : extent.height() < 1000 ? Rect::centred(24, 400)
                                                   : Rect::centred(30, 30)),
                dice, 5, 30);
    }
}

TEST_P(PlaneEngine, MatchesOnThePlaneWithEditsBetweenSteps) {
    Dice dice(4);
    for (int trial = 0; trial < 6; ++trial) {
        const Coord far = dice.among<Coord>({0, 256, -(Coord{1} << 37), 1'000'000'000'000'000});
        compare("B3/S23", Rect::centred(70, 70).moved({far, -far}), dice, 12, dice.among({3, 20, 150}));
    }
    for (const char* rule : {"B36/S23", "B3/S2-i34q", "B2/S34H", "B13/S1V", "AntiLife", kLopsidedMap})
        compare(rule, Rect::centred(40, 40), dice, 4, 20);
}

TEST_P(PlaneEngine, LosesNothingAtTheSpeedOfLight) {
    Pattern ships{{0, 0}, {1, 0}, {-1, 1}, {2, 1}};
    for (int turn = 0; turn < 4; ++turn, ships = ships.transformed(Transform::RotateClockwise)) {
        const auto engine = make("B2/S");
        engine->paint(ships, Ink::Live);
        advance(*engine, 1500);
        EXPECT_EQ(engine->read(kEverywhere), referenceAfter(engine->ruleAndGrid(), ships, 1500));
    }
}

TEST_P(EveryEngine, CountsBinsAtEveryLevel) {
    for (const std::string& ruleAndGrid : planeAnd("B3/S23:T700,333")) {
        const auto engine = make(ruleAndGrid);
        const auto judge = makeReferenceEngine(engine->ruleAndGrid(), 1ULL << 32);
        for (Engine* each : {engine.get(), judge.get()}) each->fill(Rect::centred(700, 333), Soup(0.6, 5));
        for (const int level : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15}) {
            const BinGrid grid{level, Rect{-77, -50, 395, 290}.coarsened(level).grown(1)};
            std::vector<std::uint32_t> counts(grid.size().area(), 99);
            std::vector<std::uint32_t> expected(counts.size());
            engine->countInBins(grid, counts);
            judge->countInBins(grid, expected);
            EXPECT_TRUE(counts == expected) << ruleAndGrid << " at level " << level;
            std::ranges::fill(counts, 99);
            engine->countAside(grid, counts);
            EXPECT_TRUE(counts == expected) << ruleAndGrid << " aside, at level " << level;
        }
    }
}

TEST_P(EveryEngine, CountsHugeBinsInUnitsAndRoundsUp) {
    for (const std::string& ruleAndGrid : planeAnd("B3/S23:T700,333")) {
        const auto engine = make(ruleAndGrid);
        const Rect area = Rect::at(engine->ruleAndGrid().topology.anchor(), 700, 333);
        engine->fill(area, Soup(0.6, 5));
        const std::uint64_t population = Soup(0.6, 5).cellsIn(area).population();
        const auto mostRoundings =
            static_cast<std::uint32_t>(area.area() / (64 * 32)) + 32;  // one for each tile
        for (const int level : {16, 17, 18, 40, 62}) {
            const BinGrid grid{level, {-1, 0, 1, 1}};
            std::array<std::uint32_t, 2> counts{99, 99};
            engine->countInBins(grid, counts);
            const auto units =
                static_cast<std::uint32_t>(std::ceil(std::ldexp(population, -2 * (level - 15))));
            EXPECT_EQ(counts[0], 0U);
            EXPECT_THAT(counts[1], testing::AllOf(testing::Ge(units), testing::Le(units + mostRoundings)))
                << level;
        }
    }
}

TEST_P(PlaneEngine, DistanceCostsNothing) {
    const auto memoryFor = [&](Coord distance) {
        const auto engine = make("B3/S23");
        Pattern pair = kGlider;
        pair.add(kGlider.moved({distance, 0}));
        engine->paint(pair, Ink::Live);
        advance(*engine, 400);
        EXPECT_EQ(engine->read(kEverywhere), pair.moved({100, 100}));
        return engine->memoryUsed();
    };
    // A tree has a few more squares for each doubling of the distance. Tiles have nothing more.
    constexpr int kDoublings = 38;
    constexpr std::uint64_t kBytesPerDoubling = 5000;
    const std::uint64_t allowed = GetParam() == "hashlife" ? kDoublings * kBytesPerDoubling : 0;
    EXPECT_LE(memoryFor(Coord{4096} << kDoublings), memoryFor(4096) + allowed);
}

TEST_P(TileEngine, FreesTheTilesBehindAGlider) {
    const auto engine = make("B3/S23");
    engine->paint(kGlider, Ink::Live);
    advance(*engine, 1024 + 512);
    const std::uint64_t early = engine->memoryUsed();
    advance(*engine, 20 * 1024);
    EXPECT_EQ(engine->memoryUsed(), early);
    EXPECT_EQ(engine->read(kEverywhere), kGlider.moved({5504, 5504}));
}

TEST_P(TileEngine, AshSleepsForAnyTime) {
    const auto engine = make("B3/S23");
    engine->paint({{-1, 0}, {0, 0}, {1, 0}}, Ink::Live);
    advance(*engine, powerOfTwo(80) + 1);
    EXPECT_EQ(engine->read(kEverywhere), (Pattern{{0, -1}, {0, 0}, {0, 1}}));
}

TEST_P(TileEngine, StopsAtTheEndOfTheCoordinates) {
    const auto engine = make("B3/S23");
    const Pattern start = kGlider.moved({kMaxCoord - 1000, kMaxCoord - 1000});
    engine->paint(start, Ink::Live);
    EXPECT_THROW(engine->advance(8000, kNoDeadline), LimitReached);
    EXPECT_EQ(engine->read(kEverywhere),
              referenceAfter({}, start, static_cast<int>(engine->generation().toInt64())));
}

TEST_P(TileEngine, StopsAtAWholeGenerationWhenMemoryRunsOut) {
    const auto engine = makeEngine(GetParam(), "B2/S", 1 << 20);
    const auto roomy = makeCpuEngine(engine->ruleAndGrid(), {});
    for (Engine* each : {engine.get(), roomy.get()}) each->fill(Rect::centred(20, 20), Soup(0.3, 1));
    EXPECT_THROW(engine->advance(100'000, kNoDeadline), LimitReached);
    EXPECT_GT(engine->generation(), 100);
    advance(*roomy, engine->generation());
    EXPECT_EQ(engine->read(kEverywhere), roomy->read(kEverywhere));
}

TEST_P(EveryEngine, SlicesAndEditsWithinAPassChangeNothing) {
    // Each is large enough for a pass to take several slices.
    const Rect board = GetParam() == "fragment" ? Rect::centred(700, 400) : Rect::centred(8000, 4000);
    for (const std::string& ruleAndGrid :
         planeAnd(fmt::format("B3/S23:T{},{}", board.width(), board.height()))) {
        const auto engine = make(ruleAndGrid);
        const auto whole = makeCpuEngine(engine->ruleAndGrid(), {});
        const Rect area = GetParam() == "hashlife" ? Rect::centred(600, 600) : board;
        for (Engine* each : {engine.get(), whole.get()}) each->fill(area, Soup(0.4, 6));
        for (int slice = 0; engine->generation() < 60; ++slice) {
            advance(*whole, engine->advance(60 - engine->generation(), Clock::now()));
            if (slice > 12 || slice % 2 == 1) continue;
            for (Engine* each : {engine.get(), whole.get()})
                each->paint(kGlider.moved({slice, 0}), Ink::Live);
        }
        EXPECT_EQ(engine->read(kEverywhere), whole->read(kEverywhere));
    }
}

TEST_P(BoardEngine, ComesBackFromAPassThatOutlastsItsDeadline) {
    const auto engine = make("B3/S23:T16384,16384");
    engine->fill(kEverywhere, Soup(0.5, 1));
    EXPECT_EQ(engine->advance(1000, Clock::now()), 0);
}

TEST_P(BoardEngine, RefusesABoardBeyondMemory) {
    EXPECT_THAT(refusal([&] { make("B3/S23:T2000000000,2000000000"); }),
                testing::AllOf(testing::HasSubstr("needs"), testing::HasSubstr("would fit")));
    EXPECT_THAT(refusal([&] { makeEngine(GetParam(), "B3/S23:T9000,9000", 1 << 20); }),
                testing::HasSubstr("1 MiB is available"));
}

TEST_P(TileEngine, CountsPastThirtyTwoBits) {
    if (enginesFor({}).limits().memory < 2ULL << 30) GTEST_SKIP() << "it needs 2 GiB";
    const auto engine = make("B3/S23:T70000,62000");
    engine->fill(kEverywhere, Soup(1, 0));
    EXPECT_EQ(engine->statistics(), Statistics::of(4'340'000'000, Rect::centred(70000, 62000)));
    EXPECT_LE(static_cast<double>(engine->memoryUsed()), 1.15 * 4'340'000'000 / 4);
}

TEST(VectorEngines, MatchOnEveryInstructionSetAndThreadCount) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        for (const char* name : {"B3/S23:T1100,290", "B36/S23:P333,100", "B3/S23", "B3/S2-i34q"}) {
            const RuleAndGrid ruleAndGrid = RuleAndGrid::parse(name);
            const Rect area =
                ruleAndGrid.topology.isBounded() ? ruleAndGrid.topology.extent() : Rect::centred(150, 100);
            const Pattern expected = referenceAfter(ruleAndGrid, Soup(0.4, 7).cellsIn(area), 19);
            for (const int threads : {0, 1, 3}) {
                if (threads == 0 && ruleAndGrid.topology.isBounded()) continue;
                const auto engine =
                    threads == 0 ? makeEngine("hashlife", name) : makeCpuEngine(ruleAndGrid, {threads});
                engine->fill(area, Soup(0.4, 7));
                advance(*engine, 19);
                EXPECT_EQ(engine->read(kEverywhere), expected) << name;
                EXPECT_EQ(engine->statistics(), Statistics::of(expected.population(), expected.bounds()));
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(VectorEngines, StepAndCountAWideBoardOneGenerationAtATime) {
    const auto countsOf = [](Engine& engine, int level) {
        const Rect board = engine.ruleAndGrid().topology.extent();
        const BinGrid grid{level, board.moved(-board.corner()).coarsened(level)};
        std::vector<std::uint32_t> counts(grid.size().area());
        engine.countInBins(grid, counts);
        engine.expectPicture(grid);
        return counts;
    };
    // A soup, a gap that lets tiles sleep, and cells so dense that their counts would overflow a byte.
    const auto play = [&](Engine& engine) {
        const Rect board = engine.ruleAndGrid().topology.extent();
        engine.fill(board, Soup(0.4, 7));
        engine.erase(Rect::at(board.corner() + Point{700, 0}, 500, 100));
        engine.fill(Rect::at(board.corner() + Point{1400, 0}, 200, 100), Soup(1, 0));
        std::vector<std::vector<std::uint32_t>> counts;
        for (const int level : {5, 5, 6, 6, 7, 4, 4}) {
            counts.push_back(countsOf(engine, level));
            advance(engine, 1);
        }
        return std::pair{engine.read(kEverywhere), counts};
    };
    for (const char* name : {"B3/S23:T4230,100", "B3678/S34678:P2113,97", "B3/S2-i34q:K2200*,130"}) {
        const auto expected = play(*makeEngine("reference", name));
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            EXPECT_TRUE(play(*makeEngine("cpu", name)) == expected)
                << name << " with " << hwy::TargetName(target);
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(VectorEngines, MatchInAnyRuleOnEveryInstructionSet) {
    Dice dice(6);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        // The large ones have more signals than there are registers, and the small ones have no gates.
        std::vector<std::string> rules{kLargeRule, kLopsidedMap, "B013/S12", "B/S", "B/S012345678"};
        for (int i = 0; i < 6; ++i) rules.push_back(dice.totalisticRule());
        for (const std::string& rule : rules) {
            compareWithReference(*makeEngine("cpu", rule + ":T150,41"), Rect::centred(150, 41), dice, 2, 9);
            compareWithReference(*makeEngine("cpu", rule), Rect::centred(40, 40), dice, 1, 9);
            if (enginesFor({}).mayTryHashLife(RuleAndGrid::parse(rule)))
                compareWithReference(*makeEngine("hashlife", rule), Rect::centred(40, 40), dice, 1, 9);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace vida

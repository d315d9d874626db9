// One suite holds every engine to the reference.
#include <hwy/targets.h>

#include "engine/cpu/cpu_engine.h"
#include "engine/reference/reference_engine.h"
#include "support/cells.h"

namespace vida {
namespace {

const Pattern kGlider{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
constexpr const char* kLopsidedMap =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAQgAA";

class EveryEngine : public testing::TestWithParam<EngineKind> {
protected:
    std::unique_ptr<Engine> make(const std::string& ruleAndGrid) {
        return machine_.make(GetParam(), RuleAndGrid::parse(ruleAndGrid));
    }

    /// Steps, edits and looks at random, beside the reference. All edits fall within `area`.
    void compare(const std::string& ruleAndGrid, const Rect& area, Dice& dice, int rounds, int longestStep) {
        SCOPED_TRACE(ruleAndGrid);
        const auto engine = make(ruleAndGrid);
        const auto judge = makeReferenceEngine(engine->ruleAndGrid(), 1ULL << 32);
        const auto both = [&](const std::function<void(Engine&)>& act) { act(*engine), act(*judge); };
        both([&, soup = dice.soup()](Engine& each) { each.fill(area, soup); });
        for (int round = 0; round < rounds; ++round) {
            both([generations = dice.between(1, longestStep)](Engine& each) { advance(each, generations); });
            ASSERT_EQ(engine->read(kEverywhere), judge->read(kEverywhere)) << "in round " << round;
            ASSERT_EQ(engine->statistics(), judge->statistics());
            const Rect region = dice.within(area, 40);
            ASSERT_EQ(engine->read(region), judge->read(region));
            const Soup soup = dice.soup();
            switch (dice.between(0, 4)) {
                case 0:
                    both([&](Engine& each) { each.fill(region, soup); });
                    break;
                case 1:
                    both([&](Engine& each) { each.erase(region); });
                    break;
                case 2:
                    both([&](Engine& each) { each.paint(soup.cellsIn(region), Ink::Live); });
                    break;
                case 3:
                    both([&](Engine& each) { each.paint(soup.cellsIn(region), Ink::Dead); });
                    break;
                default:
                    break;
            }
        }
    }

    Machine machine_ = machineFor(GetParam());
};

class TileEngine : public EveryEngine {};

std::string nameOfTest(const testing::TestParamInfo<EngineKind>& info) {
    return std::string(nameOf(info.param));
}

INSTANTIATE_TEST_SUITE_P(Engines, EveryEngine,
                         testing::Values(EngineKind::Gpu, EngineKind::Cpu, EngineKind::HashLife), nameOfTest);
INSTANTIATE_TEST_SUITE_P(Engines, TileEngine, testing::Values(EngineKind::Gpu, EngineKind::Cpu), nameOfTest);

TEST(Reference, KnowsTheTextbookCases) {
    EXPECT_EQ(referenceAfter({}, kGlider, 4), kGlider.moved({1, 1}));
    EXPECT_EQ(referenceAfter({}, {{-1, 0}, {0, 0}, {1, 0}}, 1), (Pattern{{0, -1}, {0, 0}, {0, 1}}));
    EXPECT_EQ(referenceAfter(RuleAndGrid::parse("B3/S23:T8,8"), kGlider, 32), kGlider);
    EXPECT_EQ(referenceAfter(RuleAndGrid::parse("B3/S23:P8,8"), kGlider, 32),
              (Pattern{{2, 2}, {3, 2}, {2, 3}, {3, 3}}));
    EXPECT_EQ(referenceAfter(RuleAndGrid::parse("AntiLife"), kGlider, 4), kGlider.moved({1, 1}));
}

TEST_P(TileEngine, MatchesOnRandomSizesRulesAndEdges) {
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

TEST_P(EveryEngine, MatchesOnThePlaneWithEditsBetweenSteps) {
    Dice dice(4);
    for (int trial = 0; trial < 6; ++trial) {
        const Coord far = dice.among<Coord>({0, 256, -(Coord{1} << 37), 1'000'000'000'000'000});
        compare("B3/S23", Rect::centred(70, 70).moved({far, -far}), dice, 12, dice.among({3, 20, 150}));
    }
    for (const char* rule : {"B36/S23", "B3/S2-i34q", "B2/S34H", "B13/S1V", "AntiLife", kLopsidedMap})
        compare(rule, Rect::centred(40, 40), dice, 4, 20);
}

TEST_P(EveryEngine, LosesNothingAtTheSpeedOfLight) {
    Pattern ships{{0, 0}, {1, 0}, {-1, 1}, {2, 1}};
    for (int turn = 0; turn < 4; ++turn, ships = ships.transformed(Transform::RotateClockwise)) {
        const auto engine = make("B2/S");
        engine->paint(ships, Ink::Live);
        advance(*engine, 1500);
        EXPECT_EQ(engine->read(kEverywhere), referenceAfter(engine->ruleAndGrid(), ships, 1500));
    }
}

TEST_P(EveryEngine, CountsBinsAtEveryLevel) {
    for (const char* ruleAndGrid : {"B3/S23", "B3/S23:T700,333"}) {
        if (GetParam() == EngineKind::HashLife && RuleAndGrid::parse(ruleAndGrid).topology.isBounded())
            continue;
        const auto engine = make(ruleAndGrid);
        const auto judge = makeReferenceEngine(engine->ruleAndGrid(), 1ULL << 32);
        for (Engine* each : {engine.get(), judge.get()}) each->fill(Rect::centred(700, 333), Soup(0.6, 5));
        for (const int level : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 40, 62}) {
            const BinGrid grid{level, Rect{-77, -50, 395, 290}.coarsened(level).grown(1)};
            std::vector<std::uint32_t> counts(grid.size().area(), 99);
            std::vector<std::uint32_t> expected(counts.size());
            engine->countInBins(grid, counts);
            judge->countInBins(grid, expected);
            // Beyond the exact levels each tile may round up.
            if (level > BinGrid::kLastExactLevel)
                std::ranges::transform(counts, counts.begin(),
                                       [](std::uint32_t count) { return std::min(count, 1U); });
            EXPECT_TRUE(counts == expected) << ruleAndGrid << " at level " << level;
        }
    }
}

TEST_P(EveryEngine, DistanceCostsNothing) {
    const auto memoryFor = [&](Coord distance) {
        const auto engine = make("B3/S23");
        Pattern pair = kGlider;
        pair.add(kGlider.moved({distance, 0}));
        engine->paint(pair, Ink::Live);
        advance(*engine, 400);
        EXPECT_EQ(engine->read(kEverywhere), pair.moved({100, 100}));
        return engine->memoryUsed();
    };
    EXPECT_LE(memoryFor(1'000'000'000'000'000),
              memoryFor(4096) + (GetParam() == EngineKind::HashLife ? 200'000 : 0));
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
              referenceAfter({}, start, static_cast<int>(engine->generation().get_si())));
}

TEST_P(TileEngine, StopsAtAWholeGenerationWhenMemoryRunsOut) {
    Machine small = machineFor(GetParam(), 1 << 20);
    const auto engine = small.make(GetParam(), RuleAndGrid::parse("B2/S"));
    const auto roomy = makeCpuEngine(engine->ruleAndGrid(), {});
    for (Engine* each : {engine.get(), roomy.get()}) each->fill(Rect::centred(20, 20), Soup(0.3, 1));
    EXPECT_THROW(engine->advance(100'000, kNoDeadline), LimitReached);
    EXPECT_GT(engine->generation(), 100);
    advance(*roomy, engine->generation());
    EXPECT_EQ(engine->read(kEverywhere), roomy->read(kEverywhere));
}

TEST_P(EveryEngine, SlicesAndEditsWithinAPassChangeNothing) {
    for (const char* ruleAndGrid : {"B3/S23", "B3/S23:T8000,4000"}) {
        if (GetParam() == EngineKind::HashLife && RuleAndGrid::parse(ruleAndGrid).topology.isBounded())
            continue;
        const auto engine = make(ruleAndGrid);
        const auto whole = makeCpuEngine(engine->ruleAndGrid(), {});
        const Rect area =
            GetParam() == EngineKind::HashLife ? Rect::centred(600, 600) : Rect::centred(8000, 4000);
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

TEST_P(TileEngine, RefusesABoardBeyondMemory) {
    EXPECT_THAT(refusal([&] { make("B3/S23:T2000000000,2000000000"); }),
                testing::AllOf(testing::HasSubstr("needs"), testing::HasSubstr("would fit")));
}

TEST_P(TileEngine, CountsPastThirtyTwoBits) {
    if (machine_.memoryFor(GetParam()) < 2ULL << 30) GTEST_SKIP() << "it needs 2 GiB";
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
                const auto engine = threads == 0 ? machineFor({}).make(EngineKind::HashLife, ruleAndGrid)
                                                 : makeCpuEngine(ruleAndGrid, {threads});
                engine->fill(area, Soup(0.4, 7));
                advance(*engine, 19);
                EXPECT_EQ(engine->read(kEverywhere), expected) << name;
                EXPECT_EQ(engine->statistics(), Statistics::of(expected.population(), expected.bounds()));
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace vida

// Holds the engines that keep a byte a cell to the reference, in every family that is not Life-like.
#include <hwy/targets.h>

#include "engine/reference/reference_engine.h"
#include "rules/range_plan.h"
#include "support/cells.h"
#include "support/states.h"

namespace vida {
namespace {

constexpr std::array kRulesOfRangeOne{
    "/2/3",
    "345/24/256",
    "2-a3ai/2ak/17",
    "34/2o/4H",
    "LifeHistory",
    "B13/S012VSuper",
    "B0123478/S01234678History",
    "B36/S23Investigator",
    "WireWorld",
    "Hutton32",
};

constexpr std::array kRangeRules{
    "Bosco",
    "R2,C5,S2-5,7,B2,4-6,N2",
    "R9,C0,S100-180,B20-105,NN",
    "R6,C3,S30-70,B35-60,NC",
    "R11,C3,S230-300,B200-240",
    "R10,C0,S190-254,B100-200,NC",  // its sums pass a byte, but its lists do not
    "R12,C0,S290-488,B100-285,NC",  // its columns make several groups
    "R7,C0,S95-168,B20-98,NH",
    "R8,C0,S35-64,B10-36,N*",
    "R8,C0,S80-144,B20-84,NB",
    "R5,C0,S100-180,B20-105,NL",
    "R4,C0,S200-400,B220-300,NG",
    "R16,C0,S26000-50000,B30000-40000,NG",  // its sums pass 16 bits
    "R2,C0,S5-8,15,23,B0,6-11,14",          // the background blinks
    "R2,C0,S9-20,24,B0,5-11",               // and stays live
    "R2,C0,S2-3,5,B1-3,6,N@680C89L",
    "R1,C4,S2-19,B6-12,17,NW2B45F673A,0213",
};

/// Gives both some cells in every state, and compares them over a few generations and an edit.
void compareFromStates(Engine& engine, const Rect& area, int generations, std::uint64_t seed) {
    SCOPED_TRACE(engine.ruleAndGrid().name());
    const auto judge = makeReferenceEngine(engine.ruleAndGrid(), 1ULL << 32);
    const int states = engine.ruleAndGrid().rule.states();
    const Rect patch = Rect::at(area.centre(), 9, 5) & area;
    for (const Pattern& cells :
         {soupOfStates(area, states, 0.6, seed), soupOfStates(patch, states, 0.9, seed)}) {
        for (Engine* each : {&engine, judge.get()}) {
            each->paint(cells, Ink::Live);
            advance(*each, generations);
        }
        const Pattern wanted = judge->read(kEverywhere);
        ASSERT_FALSE(wanted.empty() && area.area() > 1000) << "nothing is left to compare";
        ASSERT_EQ(engine.read(kEverywhere), wanted);
        ASSERT_EQ(engine.statistics(), judge->statistics());
    }
}

std::vector<std::uint32_t> wordsOf(const Counts& counts, const std::shared_ptr<const gl::Texture>& onGpu,
                                   std::vector<std::uint32_t> onHost) {
    if (!onGpu) return onHost;
    onHost.resize(counts.grid.size().area());
    onGpu->download(Rect::of(counts.grid.size()), onHost.data());
    return onHost;
}

class StateEngine : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Engines, StateEngine, testing::Values("cpu", "gpu"),
                         [](const auto& engine) { return engine.param; });

TEST_P(StateEngine, MatchesInEveryFamilyOfRangeOne) {
    for (const char* rule : kRulesOfRangeOne)
        compareFromStates(*makeEngine(GetParam(), fmt::format("{}:T70,37", rule)), Rect::centred(70, 37), 2,
                          1);
}

TEST_P(StateEngine, MatchesAcrossEveryKindOfEdge) {
    for (const char* grid :
         {"P65,33", "T67+9,20", "T20,67-3", "K66*+1,21", "K21,66*", "C37,29", "S31", "T1,3"}) {
        const auto engine = makeEngine(GetParam(), fmt::format("2-a3ai/2ak/4:{}", grid));
        compareFromStates(*engine, engine->ruleAndGrid().topology.extent(), 3, 2);
    }
}

TEST_P(StateEngine, MatchesInEveryShapeOfRange) {
    for (std::size_t i = 0; i < kRangeRules.size(); ++i) {
        const auto engine =
            makeEngine(GetParam(), fmt::format("{}:{}67,35", kRangeRules[i], i % 3 == 0 ? 'P' : 'T'));
        compareFromStates(*engine, Rect::centred(67, 35), 1, 3);
    }
}

TEST_P(StateEngine, ABoardWiderThanAPartHasNoSeam) {
    for (const char* name : {"R2,C3,S4-9,B5-8,NN:T2100,5", "R2,C0,S6-13,B7-10:T5,2100"}) {
        const auto engine = makeEngine(GetParam(), name);
        compareFromStates(*engine, engine->ruleAndGrid().topology.extent(), 1, 4);
    }
}

// Each cell sees the whole board, and once more its own opposite row and column. So its sum is known.
TEST_P(StateEngine, ABoxWhoseSumsPassSixteenBitsCountsEveryCell) {
    constexpr int kRange = 130;
    const Rect board = Rect::centred(2 * kRange, 2 * kRange);
    const Point hole{3, -7};
    const int allButOne = (2 * kRange + 1) * (2 * kRange + 1) - 1;
    const auto engine = makeEngine(
        GetParam(), fmt::format("R{0},C0,M1,S{1}..{1},B1..1,NM:T{2},{2}", kRange, allButOne, 2 * kRange));
    engine->fill(board, Soup(1, 0));
    engine->paint({hole}, Ink::Dead);
    advance(*engine, 1);

    Pattern wanted = Soup(1, 0).cellsIn(board);
    wanted.remove({hole});
    wanted.remove(wanted.clipped({hole.x - kRange, board.top, hole.x - kRange + 1, board.bottom}));
    wanted.remove(wanted.clipped({board.left, hole.y + kRange, board.right, hole.y + kRange + 1}));
    EXPECT_EQ(engine->read(kEverywhere), wanted);
}

TEST_P(StateEngine, CountsAndTintsBinsOfEverySize) {
    const auto engine = makeEngine(GetParam(), "LifeHistory:T300,140");
    const auto judge = makeReferenceEngine(engine->ruleAndGrid(), 1ULL << 32);
    StateLights lights{};
    for (int state = 0; state < 7; ++state)
        lights[state] = {state / 6.0F, 1 - state / 6.0F, state % 2 * 0.5F};
    const Rect area = Rect::at({-150, -70}, 200, 100);
    for (Engine* each : {engine.get(), judge.get()}) each->paint(soupOfStates(area, 7, 0.2, 5), Ink::Live);

    for (const int level : {0, 1, 3, 6, 7, 20}) {
        const BinGrid grid = CountRequest{level, area}.gridOn(engine->ruleAndGrid().topology);
        const Counts counts = engine->countWithTints(grid, lights);
        const Counts wanted = judge->countWithTints(grid, lights);
        ASSERT_EQ(wordsOf(counts, counts.onGpu, counts.onHost), wanted.onHost) << level;
        const std::vector<Tint> tints = wordsOf(counts, counts.tintsOnGpu, counts.tintsOnHost);
        int worst = 0;
        for (std::size_t bin = 0; bin < wanted.tintsOnHost.size(); ++bin) {
            for (int shift = 0; shift < 3 * kTintBits; shift += kTintBits) {
                const auto channel = [&](Tint tint) { return static_cast<int>(tint >> shift & kFullTint); };
                worst = std::max(worst, std::abs(channel(tints.at(bin)) - channel(wanted.tintsOnHost[bin])));
            }
        }
        EXPECT_LE(worst, 1) << level;
    }
}

TEST_P(StateEngine, KeepsItsWorkWhenADeadlineCutsAGenerationShort) {
    for (const char* name : {"Star Wars:T300,400", "Bosco:T300,400"}) {
        const auto engine = makeEngine(GetParam(), name);
        const auto unhurried = makeEngine("cpu", name);
        for (Engine* each : {engine.get(), unhurried.get()}) each->fill(kEverywhere, Soup(0.45, 6));
        engine->advance(1, Clock::now());
        for (Engine* each : {engine.get(), unhurried.get()}) {
            advance(*each, 1 - each->generation());
            each->erase(Rect::centred(50, 50));
        }
        while (engine->generation() < 5) engine->advance(5 - engine->generation(), Clock::now());
        advance(*unhurried, 4);
        EXPECT_EQ(engine->read(kEverywhere), unhurried->read(kEverywhere)) << name;
    }
}

TEST(ByteEngine, MatchesOnThePlaneAndOnTubes) {
    const Rect area = Rect::centred(22, 14);
    for (const char* name : {"/2/3", "LifeSuper", "WireWorld", "345/2/4:T0,15", "/2/3:P23,0",
                             "R3,C3,S6-20,B5-9", "R2,C0,S7-11,B5-9,NL", "R2,C0,S5-8,15,23,B0,6-11,14"})
        compareFromStates(*makeEngine("cpu", name), area, 3, 7);
}

TEST(ByteEngine, TilesThatSleepWakeForShipsAndEdits) {
    Dice dice(8);
    for (const char* name : {"LifeHistory", "LifeHistory:T130,70", "LifeHistory:K130*,70"})
        compareWithReference(*makeEngine("cpu", name), Rect::at({45, -9}, 18, 18), dice, 4, 25);

    // A ship of Brian's Brain moves a cell each generation.
    Pattern ship{{0, 0}, {0, 1}};
    ship.add({-1, 0}, 2);
    ship.add({-1, 1}, 2);
    for (const char* name : {"/2/3", "/2/3:T700,200"}) {
        const auto engine = makeEngine("cpu", name);
        engine->paint(ship, Ink::Live);
        advance(*engine, 1400);
        EXPECT_EQ(engine->read(kEverywhere),
                  ship.moved({engine->ruleAndGrid().topology.isBounded() ? 0 : 1400, 0}));
    }
}

TEST(ByteEngine, DeepPassesMatchAcrossTilesAndEdges) {
    for (const char* name : {"345/2/4", "LifeSuper:T70+9,66", "2-a3ai/2ak/5:T5,3", "345/2/4:T67,0"}) {
        const auto engine = makeEngine("cpu", name);
        compareFromStates(*engine, Rect::centred(14, 12) & engine->ruleAndGrid().topology.extent(), 12, 10);
    }
}

TEST(ByteEngine, AWideRangeReachesTheNextTiles) {
    const auto engine = makeEngine("cpu", "R500,C0,S,B1,N+");
    engine->paint({{1000, 30}}, Ink::Live);
    advance(*engine, 1);
    EXPECT_EQ(engine->statistics(), Statistics::of(2000, Rect::at({1000, 30}, 1, 1).grown(500)));
}

TEST(ByteEngine, EveryInstructionSetAgrees) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        for (const char* rule :
             {"345/24/20", "LifeSuper", "WireWorld", "R2,C3,S6-13,B7-10", "R11,C3,S230-300,B200-240",
              "R2,C0,S20-36,B5-20,NL", "R1,C3,S100-9999,B900-9999,NW7F7F7F7F007F7F7F7F,0F7"})
            compareFromStates(*makeEngine("cpu", fmt::format("{}:T75,24", rule)), Rect::centred(75, 24), 1,
                              9);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(ByteEngine, ACellTakesTwoBytes) {
    EXPECT_EQ(makeEngine("cpu", "/2/3:T1024,512")->memoryUsed(), 2U * 1024 * 512);
    EXPECT_THAT(refusal([] { makeEngine("cpu", "/2/3:T1024,513", 1 << 20); }),
                testing::HasSubstr("would fit"));

    const auto engine = makeEngine("cpu", "/2/3", 1 << 20);
    engine->fill(Rect::centred(100, 100), Soup(0.2, 1));
    EXPECT_THROW(advance(*engine, 100'000), LimitReached);
    EXPECT_GT(engine->statistics().population, 0);
}

TEST(StateEngines, ARefusalNamesWhatWouldDo) {
    EXPECT_THAT(refusal([] { makeEngine("gpu", "/2/3"); }), testing::HasSubstr("--engine cpu or hashlife"));
    EXPECT_THAT(refusal([] { makeEngine("fragment", "Bosco"); }), testing::EndsWith("--engine cpu"));
    EXPECT_THAT(refusal([] { makeEngine("cpu", "Bosco:K40*,40"); }),
                testing::HasSubstr("wrapped or dead edges"));
}

TEST(RangePlan, RegularShapesTakeNoMoreTapsAsTheyGrow) {
    const auto tapsOf = [](int range, char shape) {
        const Rule rule = Rule::parse(fmt::format("R{},C0,S1,B1,N{}", range, shape));
        return RangePlan(*rule.ranged(), 1).taps[0].size();
    };
    EXPECT_EQ(tapsOf(20, 'M'), 4U);
    for (const char shape : std::string_view("MN+X*#HA3LG"))
        EXPECT_EQ(tapsOf(20, shape), tapsOf(40, shape)) << shape;
}

}  // namespace
}  // namespace vida

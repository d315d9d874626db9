// Bounded boards skip whatever is at rest. Nothing of that may show in the cells or in their counts.
#include "engine/cpu/cpu_engine.h"
#include "engine/reference/reference_engine.h"
#include "support/cells.h"

namespace vida {
namespace {

const Pattern kBlock{{0, 0}, {1, 0}, {0, 1}, {1, 1}};
const Pattern kBlinker{{0, 0}, {1, 0}, {2, 0}};
constexpr const char* kPulsar =
    "x = 13, y = 13\n"
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";

/// Day and Night with its colours swapped each generation: a rule with B0 whose soups settle.
constexpr const char* kStrobingRule = "B01245/S0125";

/// A mostly quiet board, on an engine and on the reference.
class Scene {
public:
    Scene(Engine& engine, Dice& dice)
        : engine_(engine),
          judge_(makeReferenceEngine(engine.ruleAndGrid(), 1ULL << 32)),
          board_(engine.ruleAndGrid().topology.extent()),
          dice_(dice) {}

    void scatter(const Pattern& object, int copies) {
        for (int i = 0; i < copies; ++i) {
            Pattern turned = object;
            for (int turns = dice_.between(0, 3); turns > 0; --turns)
                turned = turned.transformed(Transform::RotateClockwise);
            const Pattern placed = turned.moved(somewhere()).clipped(board_);
            both([&](Engine& each) { each.paint(placed, Ink::Live); });
        }
    }

    void edit() {
        const Rect region = Rect::at(somewhere(), dice_.between(1, 9), dice_.between(1, 9)) & board_;
        const Rect wider = dice_.within(board_, 100);
        const Soup soup = dice_.soup();
        const int kind = dice_.between(0, 4);
        if (kind == 0) both([&](Engine& each) { each.fill(region, soup); });
        if (kind == 1) both([&](Engine& each) { each.erase(wider); });
        if (kind == 2) both([&](Engine& each) { each.paint(soup.cellsIn(wider), Ink::Dead); });
        if (kind == 3) both([&](Engine& each) { each.setGeneration(each.generation() + 1); });
        if (kind == 4) scatter(kGlider, 1);
    }

    /// Tiles fall asleep only while the step stays the same, as it does in a window.
    void watch(int frames, int step) {
        const int level = dice_.among({0, 2, 5, 6, 8});
        const Rect view = dice_.between(0, 1) == 0 ? board_ : dice_.within(board_, 300);
        const BinGrid grid{level, view.moved(-board_.corner()).coarsened(level)};
        for (int frame = 0; frame < frames; ++frame) {
            if (dice_.between(0, 3) > 0) engine_.expectPicture(grid);
            both([&](Engine& each) { advance(each, step); });
            if (dice_.between(0, 3) == 0) continue;
            ASSERT_TRUE(countsOf(engine_, grid) == countsOf(*judge_, grid)) << "at level " << level;
        }
        ASSERT_EQ(engine_.read(kEverywhere), judge_->read(kEverywhere)) << "with a step of " << step;
        ASSERT_EQ(engine_.statistics(), judge_->statistics());
    }

private:
    static std::vector<std::uint32_t> countsOf(Engine& engine, const BinGrid& grid) {
        std::vector<std::uint32_t> counts(grid.size().area());
        engine.countInBins(grid, counts);
        return counts;
    }

    void both(const std::function<void(Engine&)>& act) {
        act(engine_);
        act(*judge_);
    }

    /// Often close to an edge.
    Point somewhere() {
        const auto along = [&](Coord size) {
            const int last = static_cast<int>(size) - 1;
            const int near = dice_.between(0, std::min(last, 12));
            return dice_.among({dice_.between(0, last), dice_.between(0, last), near, last - near});
        };
        return board_.corner() + Point{along(board_.width()), along(board_.height())};
    }

    Engine& engine_;
    std::unique_ptr<Engine> judge_;
    Rect board_;
    Dice& dice_;
};

class SleepingBoard : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Engines, SleepingBoard, testing::Values("gpu", "cpu"),
                         [](const auto& test) { return test.param; });

void playOn(const std::string& engineName, const std::string& ruleAndGrid, Dice& dice) {
    SCOPED_TRACE(ruleAndGrid);
    const auto engine = makeEngine(engineName, ruleAndGrid);
    Scene scene(*engine, dice);
    scene.scatter(kBlock, 25);
    scene.scatter(kBlinker, 15);
    scene.scatter(cellsOf(kPulsar), 1);
    scene.watch(4, 2);
    scene.scatter(kGlider, 4);
    for (int round = 0; round < (kIsSanitized ? 1 : 5) && !testing::Test::HasFailure(); ++round) {
        scene.watch(dice.between(3, 6), dice.among({1, 1, 2, 7, 16, 30}));
        if (dice.between(0, 1) == 0) scene.edit();
    }
}

TEST_P(SleepingBoard, MatchesWithGlidersAshAndEditsOnEveryEdge) {
    Dice dice(1);
    for (const char* grid : {"T640,192", "T577,161", "T65,400", "P520,200", "T450+70,130", "T330,200-41",
                             "K400*,150", "K330,170*+1", "C390,140", "S260"})
        playOn(GetParam(), fmt::format("B3/S23:{}", grid), dice);
}

TEST_P(SleepingBoard, MatchesInOtherRules) {
    Dice dice(2);
    for (const char* rule : {kStrobingRule, "AntiLife", "B36/S23", "B3/S2-i34q"}) {
        for (const char* grid : {"T450,130", "P330,170"})
            playOn(GetParam(), fmt::format("{}:{}", rule, grid), dice);
    }
}

TEST_P(SleepingBoard, WakesForAGliderThatEntersSettledAsh) {
    // The plane has a tile pool of its own, and nothing here comes near an edge.
    const auto board = makeEngine(GetParam(), "B3/S23:T4096,4096");
    const auto plane = makeEngine("hashlife");
    const auto both = [&](const std::function<void(Engine&)>& act) {
        act(*board);
        act(*plane);
    };
    Pattern ash;
    for (int i = 0; i < 400; ++i) ash.add((i % 3 == 0 ? kBlinker : kBlock).moved({i % 20 * 17, i / 20 * 13}));
    both([&](Engine& each) { each.paint(ash, Ink::Live); });
    both([&](Engine& each) { each.paint(kGlider.moved({-300, -300}), Ink::Live); });
    both([&](Engine& each) { advance(each, 3000); });
    EXPECT_EQ(board->read(kEverywhere), plane->read(kEverywhere));
    EXPECT_NE(board->read(Rect::at({0, 0}, 400, 300)), ash);
}

TEST_P(SleepingBoard, LosesNothingAtTheSpeedOfLight) {
    Pattern ships{{0, 0}, {1, 0}, {-1, 1}, {2, 1}};
    for (int turn = 0; turn < 4; ++turn, ships = ships.transformed(Transform::RotateClockwise)) {
        const auto engine = makeEngine(GetParam(), "B2/S:T1090,1090");
        engine->paint(ships, Ink::Live);
        advance(*engine, 1090);
        EXPECT_EQ(engine->read(kEverywhere), ships);
    }
}

TEST_P(SleepingBoard, LetsAshOnALargeBoardSleepForAnyTime) {
    const auto engine = makeEngine(GetParam(), "B3/S23:T5000,3000");
    engine->paint(kBlinker, Ink::Live);
    advance(*engine, powerOfTwo(80) + 1);
    EXPECT_EQ(engine->read(kEverywhere), referenceAfter({}, kBlinker, 1));
}

class PeriodicBoard : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Engines, PeriodicBoard, testing::Values("gpu", "fragment", "cpu"),
                         [](const auto& test) { return test.param; });

TEST_P(PeriodicBoard, SkipsAheadUntilItIsEdited) {
    const RuleAndGrid torus = RuleAndGrid::parse("B3/S23:T23,19");
    constexpr int kGlidersPeriod = 4 * 23 * 19;
    const BigInt ages = powerOfTwo(70);
    const auto engine = makeEngine(GetParam(), torus.name());
    engine->paint(kGlider, Ink::Live);
    advance(*engine, ages * kGlidersPeriod + 41);
    EXPECT_EQ(engine->read(kEverywhere), referenceAfter(torus, kGlider, 41));

    // The glider's period is not a multiple of three.
    const Pattern pulsar = cellsOf(kPulsar).normalised().moved({-6, -6});
    engine->erase(kEverywhere);
    engine->paint(pulsar, Ink::Live);
    advance(*engine, 3 * ages + 2);
    EXPECT_EQ(engine->read(kEverywhere), referenceAfter(torus, pulsar, 2));
}

TEST_P(PeriodicBoard, KeepsThePhaseOfARuleThatAlternates) {
    const RuleAndGrid ruleAndGrid = RuleAndGrid::parse("B013/S12:T5,4");
    const Pattern start = Soup(0.5, 3).cellsIn(ruleAndGrid.topology.extent());
    constexpr int kGenerations = 200'001;
    const auto engine = makeEngine(GetParam(), ruleAndGrid.name());
    engine->paint(start, Ink::Live);
    advance(*engine, kGenerations);
    EXPECT_EQ(engine->read(kEverywhere), referenceAfter(ruleAndGrid, start, kGenerations));
}

TEST(TiledPlane, DoesNotGrowFromBeingErasedAgainAndAgain) {
    for (const char* name : {"gpu", "cpu"}) {
        const auto engine = makeEngine(name);
        const auto repeat = [&](int rounds) {
            for (int round = 0; round < rounds; ++round) {
                engine->restore(kGlider, 0, 1 << 20);
                advance(*engine, 1);
                engine->erase(Rect::centred(100'000, 100'000));
                advance(*engine, 1);
            }
            int tiles = 0;
            engine->forEachTile([&](const Rect& /*tile*/) { ++tiles; });
            return std::pair(tiles, engine->memoryUsed());
        };
        const auto early = repeat(4);
        EXPECT_EQ(repeat(20), early) << name;
    }
}

TEST(CpuBoard, TakesMemoryOnlyWhereThereAreCells) {
    const auto engine = makeEngine("cpu", "B3/S23:T32768,32768");
    EXPECT_EQ(engine->memoryUsed(), 0U);
    engine->paint(kGlider, Ink::Live);
    advance(*engine, 4 * 32768);
    EXPECT_EQ(engine->read(kEverywhere), kGlider);
    EXPECT_THAT(engine->memoryUsed(), testing::AllOf(testing::Gt(0U), testing::Lt(10'000U)));
}

TEST(CpuBoard, NeedsAboutTwoBitsACellAtAnyWidth) {
    constexpr std::int64_t kHeight = 4096;
    constexpr double kMostBitsPerCell = 2.2;
    for (const std::int64_t width : {1025, 2049, 4097, 6200, 8200, 20'000}) {
        const auto budget = static_cast<std::uint64_t>(kMostBitsPerCell * width * kHeight / 8);
        EXPECT_NO_THROW(makeEngine("cpu", fmt::format("B3/S23:T{},{}", width, kHeight), budget)) << width;
    }
}

TEST(CpuBoard, SuggestsASizeThatFits) {
    const std::string advice = "about ";
    for (std::uint64_t budget = 1 << 20; budget < 64 << 20; budget += budget / 7) {
        const std::string message = refusal([&] { makeEngine("cpu", "B3/S23:T32768,32768", budget); });
        const int side = std::stoi(message.substr(message.find(advice) + advice.size()));
        EXPECT_NO_THROW(makeEngine("cpu", fmt::format("B3/S23:T{0},{0}", side), budget)) << message;
    }
}

}  // namespace
}  // namespace vida

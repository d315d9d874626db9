// A frame's bins and statistics, taken by the pass that makes its cells.
#include "engine/cpu/cpu_engine.h"
#include "gpu/compute/compute_engine.h"
#include "support/cells.h"

namespace vida {
namespace {

struct Counted {
    std::vector<std::uint32_t> bins;
    Statistics statistics;
};

Counted count(Engine& engine, const BinGrid& grid) {
    Counted counted{std::vector<std::uint32_t>(grid.size().area())};
    engine.countInBins(grid, counted.bins);
    counted.statistics = engine.statistics();
    return counted;
}

void expectSameCounts(Engine& engine, Engine& judge, const BinGrid& grid) {
    const Counted counted = count(engine, grid);
    const Counted wanted = count(judge, grid);
    EXPECT_TRUE(counted.bins == wanted.bins) << "at level " << grid.level;
    EXPECT_EQ(counted.statistics, wanted.statistics);
}

/// As the driver counts them.
GLuint computeInvocationsOf(const std::function<void()>& work) {
    constexpr GLenum kComputeShaderInvocations = 0x82F5;  // named only from OpenGL 4.6
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(kComputeShaderInvocations, query);
    work();
    glEndQuery(kComputeShaderInvocations);
    GLuint invocations = 0;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &invocations);
    glDeleteQueries(1, &query);
    return invocations;
}

TEST(GpuCounts, APassCountsAnyViewAtAnyLevel) {
    Dice dice(1);
    const std::vector<std::pair<const char*, std::uint64_t>> cases{
        {"B3/S23:T700,531", 1 << 30},   {"B3/S23:P641,700", 40 << 10}, {"B3/S23:T700,150", 8 << 10},
        {"B03/S23:K500,300*", 1 << 30}, {"B3/S23", 1 << 30},           {"B3/S23", 136 << 10},
        {"B3/S23:T330,0", 136 << 10}};
    for (const auto& [name, bytesPerTexture] : cases) {
        SCOPED_TRACE(name);
        const RuleAndGrid ruleAndGrid = RuleAndGrid::parse(name);
        const auto engine =
            makeComputeEngine(ruleAndGrid, {.context = &testContext(), .bytesPerTexture = bytesPerTexture});
        const auto judge = makeCpuEngine(ruleAndGrid, {});
        const Rect area = Rect::centred(900, 800);
        for (Engine* each : {engine.get(), judge.get()}) each->fill(area.moved({20, 70}), Soup(0.3, 1));
        for (int level = 0; level <= 12; ++level) {
            const Rect view = level % 2 == 0 ? area : dice.within(area, 500);
            const BinGrid grid = CountRequest{level, view}.gridOn(ruleAndGrid.topology);
            engine->expectPicture(grid);
            for (Engine* each : {engine.get(), judge.get()}) advance(*each, 1);
            expectSameCounts(*engine, *judge, grid);
        }
    }
}

TEST(GpuCounts, SleepingTilesAreCountedInTheirPresentPhase) {
    const auto engine = makeComputeEngine({}, {&testContext()});
    const auto judge = makeCpuEngine({}, {});
    Pattern cells = cellsOf("bo$2bo$3o!");
    for (const Point far : {Point{1000, -700}, Point{Coord{1} << 50, 100}})
        cells.add(cellsOf("2o$o$3bo$2b2o!").moved(far));
    for (Engine* each : {engine.get(), judge.get()}) each->paint(cells, Ink::Live);
    const BinGrid grid = CountRequest{3, Rect::centred(3000, 2000)}.gridOn({});
    for (int frame = 0; frame < 200; ++frame) {
        if (frame % 2 == 0)
            static_cast<void>(engine->statistics());  // so the next pass counts, come what may
        engine->expectPicture(grid);
        for (Engine* each : {engine.get(), judge.get()}) advance(*each, 1);
        if (frame % 13 == 0) expectSameCounts(*engine, *judge, grid);
    }
}

TEST(GpuCounts, AFrameReadsTheBoardOnlyToStepIt) {
    for (const char* name : {"B3/S23:T1000,1000", "B3/S23"}) {
        SCOPED_TRACE(name);
        const auto engine = makeEngine("gpu", name);
        engine->fill(Rect::centred(1000, 1000), Soup(0.4, 1));
        const BinGrid grid = CountRequest{2, Rect::centred(300, 300)}.gridOn(engine->ruleAndGrid().topology);
        const auto look = [&] { count(*engine, grid); };
        EXPECT_GT(computeInvocationsOf(look), 0U);
        engine->expectPicture(grid);
        advance(*engine, 1);
        EXPECT_EQ(computeInvocationsOf(look), 0U);

        // As for --stats, which gives no hint.
        advance(*engine, 1);
        EXPECT_EQ(computeInvocationsOf([&] { static_cast<void>(engine->statistics()); }), 0U);
    }
}

TEST(GpuCounts, AFrameDoesNotReadSleepingTilesThatAreOutOfView) {
    const auto invocationsInFrame = [](std::int64_t side) {
        const auto engine = makeEngine("gpu", "B/S012345678");
        engine->fill(Rect::centred(side, side), Soup(0.4, 1));
        const BinGrid grid = CountRequest{0, Rect::centred(100, 100)}.gridOn({});
        const auto frame = [&] {
            engine->expectPicture(grid);
            advance(*engine, 1);
            static_cast<void>(engine->countForPicture(grid));
        };
        for (int i = 0; i < 200; ++i) frame();
        return computeInvocationsOf(frame);
    };
    EXPECT_EQ(invocationsInFrame(1500), invocationsInFrame(500));
}

TEST(GpuCounts, ACountAsideLeavesThoseOfTheSleepingTiles) {
    const auto engine = makeEngine("gpu", "B/S012345678:T1000,1000");
    const Topology& board = engine->ruleAndGrid().topology;
    engine->fill(board.extent(), Soup(0.4, 1));
    advance(*engine, 1000);
    const BinGrid grid = CountRequest{0, Rect::centred(100, 100)}.gridOn(board);
    const auto look = [&] { static_cast<void>(engine->countForPicture(grid)); };
    look();
    ASSERT_EQ(computeInvocationsOf(look), 0U);

    const BinGrid whole = CountRequest{3, board.extent()}.gridOn(board);
    std::vector<std::uint32_t> counts(whole.size().area());
    engine->countAside(whole, counts);
    EXPECT_EQ(computeInvocationsOf(look), 0U);
}

TEST(GpuCounts, NeitherAnEditNorALookWithinAPassSpoilsThem) {
    for (const char* name : {"B3/S23:T4096,4096", "B3/S23"}) {
        SCOPED_TRACE(name);
        const auto engine = makeEngine("gpu", name);
        const auto judge = makeEngine("cpu", name);
        const Rect area = Rect::centred(4096, 4096);
        for (Engine* each : {engine.get(), judge.get()}) each->fill(area, Soup(0.4, 1));
        const BinGrid grid = CountRequest{4, area}.gridOn(engine->ruleAndGrid().topology);
        const BinGrid other = CountRequest{7, area}.gridOn(engine->ruleAndGrid().topology);

        engine->expectPicture(grid);
        ASSERT_EQ(engine->advance(1, Clock::now()), 0);  // a first slice is a small part of this board
        expectSameCounts(*engine, *judge, other);
        for (Engine* each : {engine.get(), judge.get()}) advance(*each, 1);
        expectSameCounts(*engine, *judge, grid);

        for (Engine* each : {engine.get(), judge.get()}) each->erase(Rect::centred(99, 99));
        expectSameCounts(*engine, *judge, grid);
    }
}

}  // namespace
}  // namespace vida

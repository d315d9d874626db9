#include <set>

#include "engine/cpu/cpu_engine.h"
#include "gpu/compute/compute_engine.h"
#include "support/cells.h"

namespace vida {
namespace {

using Kind = KernelShape::Kind;

void expectReferenceCells(const char* name, const ComputeSettings& settings, const Rect& area,
                          int generations) {
    SCOPED_TRACE(name);
    const RuleAndGrid ruleAndGrid = RuleAndGrid::parse(name);
    const Pattern start = Soup(0.4, 1).cellsIn(area & ruleAndGrid.topology.extent());
    const auto engine = makeComputeEngine(ruleAndGrid, settings);
    engine->paint(start, Ink::Live);
    advance(*engine, generations);
    const Pattern expected = referenceAfter(ruleAndGrid, start, generations);
    EXPECT_EQ(engine->read(kEverywhere), expected);
    EXPECT_EQ(engine->statistics(), Statistics::of(expected.population(), expected.bounds()));

    const auto judge = makeCpuEngine(ruleAndGrid, {});
    judge->paint(expected, Ink::Live);
    for (const int level : {2, 6, 9}) {
        const BinGrid grid{level, Rect{0, 0, 300, 300}.coarsened(level)};
        std::vector<std::uint32_t> counts(grid.size().area());
        std::vector<std::uint32_t> wanted(counts.size());
        engine->countInBins(grid, counts);
        judge->countInBins(grid, wanted);
        EXPECT_TRUE(counts == wanted) << "at level " << level;
    }
}

/// All that may be picked, on any maker's hardware or in software. Shuffles are those that can run here.
std::vector<KernelShape> allShapes() {
    std::set<KernelShape> shapes;
    const Topology board = Topology::board(64, 64);
    for (const char* name : {"B3/S23", "B3/S2-i34q", kLargeRule}) {
        const CompiledRule rule(Rule::parse(name));
        for (const gl::Vendor vendor : {gl::Vendor::Amd, gl::Vendor::Intel, gl::Vendor::Nvidia}) {
            const gl::Device device{.vendor = vendor, .hardware = true};
            std::ranges::copy(deepShapes(device, rule, board), std::inserter(shapes, shapes.end()));
        }
    }
    for (const Topology& topology : {board, Topology()}) {
        shapes.insert(deepShapes({}, CompiledRule(Rule()), topology).front());
        shapes.insert(singleStepShapes({}, topology).front());
    }
    return {shapes.begin(), shapes.end()};
}

class EveryShape : public testing::TestWithParam<KernelShape> {
protected:
    [[nodiscard]] static ComputeSettings settings() {
        return {.context = &testContext(), .shape = GetParam()};
    }
};

INSTANTIATE_TEST_SUITE_P(Gpu, EveryShape, testing::ValuesIn(allShapes()));

TEST_P(EveryShape, MatchesTheReference) {
    const int generations = 2 * GetParam().depth + (GetParam().isStack() ? 3 : 0);
    for (const char* name : {"B3/S23:T530,270", "B3/S23:T5+2,3", "B3/S23:T121,17-4", "B3/S23:P261,260",
                             "B3/S23:P3,9", "B03/S23:T70,40"}) {
        expectReferenceCells(name, settings(), kEverywhere, generations);
    }
}

TEST_P(EveryShape, MatchesWithEditsBetweenDeepPasses) {
    Dice dice(1);
    for (const char* name : {"B3/S23:T270,70", "B3/S23"}) {
        const auto engine = makeComputeEngine(RuleAndGrid::parse(name), settings());
        compareWithReference(*engine, Rect::centred(270, 70), dice, 6, 5 * GetParam().depth);
    }
}

TEST(Gpu, TheShapesForThisDeviceMatchUnderRulesOfEverySize) {
    const gl::Device& device = testContext().device();
    for (const char* rule : {"B36/S23", "B3/S2-i34q", kLargeRule}) {
        for (const char* grid : {":P290,270", ""}) {
            const std::string name = fmt::format("{}{}", rule, grid);
            const RuleAndGrid ruleAndGrid = RuleAndGrid::parse(name);
            const KernelShape shape =
                deepShapes(device, CompiledRule(ruleAndGrid.rule), ruleAndGrid.topology).front();
            expectReferenceCells(name.c_str(), {.context = &testContext(), .shape = shape},
                                 Rect::centred(290, 270), shape.depth);
        }
    }
}

TEST(Gpu, ShufflesMatchTheReference) {
    gl::Device device = testContext().device();
    if (device.shuffleLanes == 0) GTEST_SKIP() << device.name << " has no subgroup shuffles";
    device.hardware = true;
    const KernelShape shape = deepShapes(device, CompiledRule(Rule()), {}).back();
    ASSERT_EQ(shape.kind, Kind::Shuffle);
    for (const char* name : {"B3/S23:T530,270", "B3/S23:P261,260", "B3/S23:T5+2,3", "B36/S23"})
        expectReferenceCells(name, {.context = &testContext(), .shape = shape}, Rect::centred(600, 300),
                             2 * shape.depth + 3);
}

TEST(Gpu, ThePlaneSpreadsOverManyTextures) {
    Dice dice(1);
    for (const char* name : {"B3/S23", "B2/S", "B3/S23:T0,1400", "B03/S23"}) {
        SCOPED_TRACE(name);
        const RuleAndGrid ruleAndGrid = RuleAndGrid::parse(name);
        const KernelShape shape{Kind::Stack, 16, 4, 3};
        const auto engine = makeComputeEngine(
            ruleAndGrid, {.context = &testContext(), .bytesPerTexture = 160 << 10, .shape = shape});
        const auto judge = makeCpuEngine(ruleAndGrid, {});
        for (int round = 0; round < 6; ++round) {
            const Rect region = dice.within(Rect::centred(1500, 1500), 900);
            const Soup soup = round == 3 ? Soup(0, 0) : dice.soup();
            const int generations = dice.between(1, 90);
            for (Engine* each : {engine.get(), judge.get()}) {
                each->fill(region, soup);
                advance(*each, generations);
            }
            ASSERT_EQ(engine->read(kEverywhere), judge->read(kEverywhere)) << "in round " << round;
            ASSERT_EQ(engine->statistics(), judge->statistics());
        }
        EXPECT_GT(engine->memoryUsed(), 2 * (160U << 10));
    }
}

TEST(Gpu, ThePlaneMayFillNearlyAllItsMemory) {
    constexpr std::uint64_t kMemory = 16 << 20;
    const auto engine = makeComputeEngine({}, {.context = &testContext(), .limits = {.memory = kMemory}});
    const auto grow = [&] {
        for (Coord x = 0;; x += 512) engine->fill(Rect::at({x, 1}, 512, 512), Soup(0.1, 1));
    };
    EXPECT_THAT(grow, testing::ThrowsMessage<LimitReached>(testing::HasSubstr("out of memory")));
    EXPECT_THAT(engine->memoryUsed(), testing::AllOf(testing::Gt(kMemory / 100 * 95), testing::Le(kMemory)));
}

/// llvmpipe passes for hardware with so much memory.
EngineFactory autoWithGpuOf(std::uint64_t bytes) {
    std::vector<Backend> backends = allBackends(testContext());
    Backend& gpu = *std::ranges::find(backends, Backend::Role::Gpu, &Backend::role);
    gpu.hardwareMemory = [bytes](const Limits&) { return bytes; };
    gpu.make = [bytes](const RuleAndGrid& ruleAndGrid, const Limits&) {
        return makeComputeEngine(ruleAndGrid, {.context = &testContext(), .limits = {.memory = bytes}});
    };
    return {backends, {}, {}};
}

// These take one generation at a time, as a window does. So HashLife is never tried, and no clock decides.

TEST(Gpu, AutoMovesAPatternToTheGpuAndBackAsItsSizeChanges) {
    const EngineFactory factory = autoWithGpuOf(16 << 20);  // the large soup fits, but not four times over
    for (const char* name : {"B3/S23", "B3/S23:T0,5000"}) {
        SCOPED_TRACE(name);
        Simulation simulation(factory, RuleAndGrid::parse(name), Workload::interactive());
        const auto judge = makeEngine("cpu", name);
        const auto fillAndRun = [&](const Rect& region, const Soup& soup, int frames) {
            for (Engine* each : {&simulation.engine(), judge.get()}) each->fill(region, soup);
            for (int frame = 0; frame < frames; ++frame) simulation.advance(1, kNoDeadline);
            advance(*judge, frames);
            EXPECT_EQ(simulation.engine().read(kEverywhere), judge->read(kEverywhere));
            return simulation.engine().name();
        };
        EXPECT_EQ(fillAndRun(Rect::centred(100, 100).moved({9000, 0}), Soup(0.4, 1), 2), "cpu");
        EXPECT_EQ(fillAndRun(Rect::centred(4200, 4200), Soup(0.4, 1), 2), "gpu");
        EXPECT_EQ(fillAndRun(Rect::centred(5000, 5000), Soup(0, 0), 140), "cpu");
    }
}

TEST(Gpu, AutoGoesOnWhenTheGpuIsFull) {
    const EngineFactory factory = autoWithGpuOf(7 << 20);
    Simulation simulation(factory, {}, Workload::interactive(), 4096.0 * 4096);
    const auto judge = makeEngine("cpu");
    for (Engine* each : {&simulation.engine(), judge.get()})
        each->fill(Rect::centred(4096, 4096), Soup(0.4, 1));
    EXPECT_EQ(simulation.engine().name(), "gpu");

    // These fit, but the tiles around them do not.
    for (int i = 0; i < 50; ++i) {
        const Pattern glider = cellsOf("bo$2bo$3o!").moved({8192 + 1024 * i, 1});
        for (Engine* each : {&simulation.engine(), judge.get()}) each->paint(glider, Ink::Live);
    }
    for (int frame = 0; frame < 2; ++frame) simulation.advance(1, kNoDeadline);
    advance(*judge, 2);
    EXPECT_EQ(simulation.engine().name(), "cpu");
    EXPECT_EQ(simulation.engine().read(kEverywhere), judge->read(kEverywhere));
}

TEST(Fragment, NamesWhatItCannotRun) {
    const auto why = [](const char* name) { return refusal([&] { makeEngine("fragment", name); }); };
    EXPECT_THAT(why("B3/S23"), testing::HasSubstr("infinite plane"));
    EXPECT_THAT(why("B3/S23:K8*,8"), testing::HasSubstr(":K8*,8"));
    EXPECT_THAT(why("B3/S23:T8+1,8"), testing::HasSubstr(":T8+1,8"));
}

TEST(Gpu, ABoardMayExceedTheLargestTexture) {
    ComputeSettings settings{.context = &testContext(), .shape = KernelShape{Kind::Walk, 8, 128, 4}};
    settings.device.maxTextureSide = 32;
    for (const char* name : {"B3/S23:T700,300", "B3/S23:P700,261", "B3/S23:T300+50,259",
                             "B3/S23:T300,400-170", "B3/S23:K500,200*", "B3/S23:S310", "B3/S23:T9000,19"}) {
        expectReferenceCells(name, settings, kEverywhere, 17);
    }
}

TEST(Gpu, ABoardMayExceedTheBytesOfOneTexture) {
    const ComputeSettings settings{
        .context = &testContext(), .bytesPerTexture = 24 << 10, .shape = KernelShape{Kind::Stack, 16, 6, 2}};
    expectReferenceCells("B3/S23:T300,1027", settings, kEverywhere, 33);
}

TEST(Gpu, TheWidestAndTallestBoardsStayWithinTheirMemory) {
    for (const char* name : {"B3/S23:T4000000,64", "B3/S23:T4096,60000"}) {
        const auto engine = makeComputeEngine(RuleAndGrid::parse(name), {&testContext()});
        EXPECT_LE(static_cast<double>(engine->memoryUsed()),
                  1.15 * engine->ruleAndGrid().topology.extent().area() / 4 + (20 << 20))
            << name;
    }
}

TEST(Gpu, ADriversComplaintIsAnError) {
    static_cast<void>(testContext().device());
    glBindTexture(GL_TEXTURE_2D, 123456);
    EXPECT_THROW(gl::checkErrors(), Failure);
    EXPECT_NO_THROW(gl::checkErrors());
}

TEST(Gpu, IdleShadersAreDroppedAndThoseOfAnEngineAreNot) {
    const auto engine = makeEngine("fragment", "B3/S23:T16,16");
    engine->paint(kGlider, Ink::Live);
    gl::ProgramCache& programs = testContext().programs();
    for (int variant = 0; variant < 2 * static_cast<int>(gl::ProgramCache::kMostIdle); ++variant)
        std::ignore = programs.fragment("count", {{"UNUSED", variant}});
    constexpr std::size_t kHeldByEngine = 2;
    EXPECT_EQ(programs.size(), gl::ProgramCache::kMostIdle + kHeldByEngine);
    advance(*engine, 4);
    EXPECT_EQ(engine->read(kEverywhere), kGlider.moved({1, 1}));
}

}  // namespace
}  // namespace vida

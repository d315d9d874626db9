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
    const int generations = 2 * GetParam().depth;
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

TEST(Gpu, AutoFollowsThePatternsSizeAndGoesOnWhenTheGpuIsFull) {
    // llvmpipe passes for hardware whose largest texture is small.
    std::vector<Backend> backends = allBackends(testContext());
    Backend& gpu = *std::ranges::find(backends, Backend::Role::Gpu, &Backend::role);
    gpu.hardwareMemory = [](const Limits&) { return UINT64_MAX; };
    gpu.make = [](const RuleAndGrid& ruleAndGrid, const Limits&) {
        return makeComputeEngine(ruleAndGrid, {.context = &testContext(), .bytesPerTexture = 3 << 20});
    };
    // There is room to rescue the cells, but none to try HashLife, so the clock decides nothing here.
    const EngineFactory factory(backends, {}, {.memory = 16 << 20});
    Simulation small(factory, {}, Workload::interactive());
    EXPECT_EQ(small.engine().name(), "cpu");

    small.engine().fill(Rect::centred(4096, 4096), Soup(0.4, 1));
    Simulation large = small.copy(factory, RuleAndGrid::parse("HighLife"));
    EXPECT_EQ(large.engine().name(), "gpu");
    const auto judge = makeEngine("cpu", "HighLife");
    judge->fill(Rect::centred(4096, 4096), Soup(0.4, 1));

    // Gliders on the corners of tiles fill the texture, and then want the tiles around them.
    for (int i = 0; large.engine().memoryUsed() < (6 << 20) - (64 << 10); ++i) {
        const Pattern glider = cellsOf("bo$2bo$3o!").moved({8192 + 1024 * i, 1});
        for (Engine* each : {&large.engine(), judge.get()}) each->paint(glider, Ink::Live);
    }
    large.runTo(2, {});
    advance(*judge, 2);
    EXPECT_EQ(large.engine().name(), "cpu");
    EXPECT_EQ(large.engine().read(kEverywhere), judge->read(kEverywhere));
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

}  // namespace
}  // namespace vida

#include "engine/cpu/cpu_engine.h"
#include "gpu/compute/compute_engine.h"
#include "gpu/compute/tuner.h"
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

class EveryShape : public testing::TestWithParam<KernelShape> {};

INSTANTIATE_TEST_SUITE_P(Gpu, EveryShape,
                         testing::Values(KernelShape{Kind::Walk, 8, 128, 4},
                                         KernelShape{Kind::Walk, 2, 32, 8},
                                         KernelShape{Kind::Walk, 1, 16, 32},
                                         KernelShape{Kind::Stack, 16, 6, 2},
                                         KernelShape{Kind::Stack, 16, 8, 4}));

TEST_P(EveryShape, MatchesTheReference) {
    const ComputeSettings settings{.device = testDevice(), .shape = GetParam()};
    const int generations = 4 * GetParam().depth + 1;
    for (const char* name :
         {"B3/S23:T530,270", "B3/S23:T5+2,3", "B3/S23:T121,17-4", "B3/S23:P261,260", "B3/S23:P3,9"}) {
        expectReferenceCells(name, settings, kEverywhere, generations);
    }
    expectReferenceCells("B3/S23", settings, Rect::centred(90, 90), 4 * generations - 3);
    if (GetParam().rows != 8) expectReferenceCells("B03/S23:T70,40", settings, kEverywhere, generations);
}

TEST(Gpu, ABoardMayExceedTheLargestTexture) {
    ComputeSettings settings{.device = testDevice(), .shape = KernelShape{Kind::Walk, 8, 128, 4}};
    settings.device.maxTextureSide = 32;
    for (const char* name : {"B3/S23:T700,300", "B3/S23:P700,261", "B3/S23:T300+50,259",
                             "B3/S23:T300,400-170", "B3/S23:K500,200*", "B3/S23:S310", "B3/S23:T9000,19"}) {
        expectReferenceCells(name, settings, kEverywhere, 17);
    }
}

TEST(Gpu, ABoardMayExceedTheBytesOfOneTexture) {
    const ComputeSettings settings{
        .device = testDevice(), .bytesPerTexture = 24 << 10, .shape = KernelShape{Kind::Stack, 16, 6, 2}};
    expectReferenceCells("B3/S23:T300,1027", settings, kEverywhere, 33);
}

TEST(Gpu, TheWidestAndTallestBoardsStayWithinTheirMemory) {
    for (const char* name : {"B3/S23:T4000000,64", "B3/S23:T4096,60000"}) {
        const auto engine = makeComputeEngine(RuleAndGrid::parse(name), {testDevice()});
        EXPECT_LE(static_cast<double>(engine->memoryUsed()),
                  1.15 * engine->ruleAndGrid().topology.extent().area() / 4 + (20 << 20))
            << name;
    }
}

TEST(Gpu, EveryCandidateOfTheTunerGivesTheRightCells) {
    const auto trials = tryShapes(RuleAndGrid::parse("B3/S23:T64,64"), {testDevice()});
    EXPECT_GE(trials.size(), 2U);
    for (const auto& [shape, rate] : trials) EXPECT_GT(rate, 0) << shape.name();
}

TEST(Gpu, ADriversComplaintIsAnError) {
    static_cast<void>(testDevice());
    glBindTexture(GL_TEXTURE_2D, 123456);
    EXPECT_THROW(gl::checkErrors(), Failure);
    EXPECT_NO_THROW(gl::checkErrors());
}

}  // namespace
}  // namespace vida

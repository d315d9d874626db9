#include "window/showcase.h"

#include "session/session_state.h"
#include "support/cells.h"

namespace vida {
namespace {

TEST(Showcase, TheOpeningSceneOutlastsTheFirstMinutes) {
    constexpr int kCommonPeriod = 120;
    constexpr int kAfterTheParade = 4 * kCommonPeriod;
    constexpr int kFourMinutes = 4 * 60 * kShowcaseStepsPerSecond;
    constexpr Rect kGunAndOscillators{-62, -12, -4, 32};
    const auto engine = makeEngine("cpu", "B3/S23:T8192,4608");
    engine->paint(showcaseOn(engine->ruleAndGrid().topology.extent()), Ink::Live);

    advance(*engine, kAfterTheParade);
    const Pattern early = engine->read(kGunAndOscillators);
    advance(*engine, kCommonPeriod / 2);
    EXPECT_NE(engine->read(kGunAndOscillators), early);
    advance(*engine, kFourMinutes - kAfterTheParade - kCommonPeriod / 2);
    EXPECT_EQ(engine->read(kGunAndOscillators), early);
}

TEST(Showcase, ItsCoreIsTheSameOnALargerBoard) {
    const Rect core = Rect::centred(2400, 1400);
    EXPECT_TRUE(showcaseOn(Rect::centred(8192, 4608)).clipped(core) ==
                showcaseOn(Rect::centred(16384, 9216)).clipped(core));
}

TEST(Showcase, FitsASmallBudgetAndIsAStartToGoBackTo) {
    const Folder state;
    keepStateUnder(state.path());
    const vida::Setup setup = showcaseFor(testContext(), {.memory = 1 << 20});
    EXPECT_TRUE(setup.topology->extent().contains(setup.cells->bounds()));

    SessionState session(enginesFor("cpu"), setup, {}, {[](Notice::Kind, const std::string&) {}, [] {}});
    session.stepBy(10);
    while (session.isMidWork()) session.work(session.stepsDone());
    session.reset();
    session.editor().select(kEverywhere);
    EXPECT_EQ(session.editor().selectedCells(), *setup.cells);
    EXPECT_FALSE(session.frame(std::nullopt, false).document.isUnsaved);
}

}  // namespace
}  // namespace vida

#include "support/cells.h"

namespace vida {
namespace {

TEST(Auto, JumpsWithHashLifeAndStepsWithTiles) {
    Machine machine = machineFor({});
    LoadedSimulation gun = start(machine, {.pattern = "gosper-gun"}, 0);
    gun.simulation.runTo(30);
    EXPECT_EQ(gun.simulation.engine().kind(), EngineKind::Cpu);
    gun.simulation.runTo(30 * powerOfTwo(50));
    EXPECT_EQ(gun.simulation.engine().kind(), EngineKind::HashLife);
    EXPECT_EQ(gun.simulation.engine().statistics().population, 36 + 5 * powerOfTwo(50));
}

TEST(Auto, GoesOnPastTheCoordinatesButANamedEngineStops) {
    const Pattern glider = cellsOf("bo$2bo$3o!").moved({kMaxCoord - 500, kMaxCoord - 500});
    Machine automatic = machineFor({});
    Simulation unbounded(automatic, {}, 0);
    unbounded.restore(glider, 0);
    unbounded.runTo(4000);
    EXPECT_EQ(unbounded.engine().statistics().rect(), glider.bounds().moved({1000, 1000}));

    Machine named = machineFor(EngineKind::Cpu);
    Simulation bounded(named, {}, 0);
    bounded.restore(glider, 0);
    EXPECT_THROW(bounded.runTo(4000), LimitReached);
    EXPECT_EQ(bounded.engine().kind(), EngineKind::Cpu);
}

TEST(Auto, SendsATreeTooLargeForTilesToHashLife) {
    std::string tree = "[M2]\n**$**$\n";
    for (int level = 4; level <= 40; ++level) tree += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
    Machine machine = machineFor({});
    EXPECT_EQ(
        start(machine, Input::fromText("blocks", tree), {}, 0).simulation.engine().statistics().population,
        powerOfTwo(76));
}

TEST(Setup, ABoardCentresThePatternOrRefusesIt) {
    Machine machine = machineFor({});
    const auto onBoard = [&](int side) {
        return start(machine,
                     {.pattern = "corner-glider", .topology = Topology::board(side, side), .centred = true},
                     0)
            .simulation.engine()
            .statistics()
            .rect();
    };
    EXPECT_EQ(onBoard(3), Rect::centred(3, 3));
    EXPECT_EQ(onBoard(50), Rect::centred(3, 3));
    EXPECT_THAT(refusal([&] { onBoard(2); }), testing::HasSubstr("is 3x3 and does not fit"));
}

}  // namespace
}  // namespace vida

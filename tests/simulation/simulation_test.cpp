#include "simulation/variety.h"
#include "support/cells.h"

namespace vida {
namespace {

using Decision = EnginePolicy::Decision;

TEST(Policy, TriesHashLifeOnlyOnALongJobAndLeavesItIfItLoses) {
    const auto decide = [](EnginePolicy& policy, bool onHashLife, double perSecond, const BigInt& left) {
        const Seconds elapsed = policy.timeLeftInTrial();
        return policy.decide({onHashLife, elapsed, perSecond * elapsed.count(), left, 1000});
    };
    EnginePolicy policy(1 << 30);
    EXPECT_EQ(policy.decide({false, Seconds(0.001), 1, 1'000'001, 1000}), Decision::TooSoon);
    EXPECT_EQ(decide(policy, false, 1000, 5), Decision::KeepTiles);
    EXPECT_EQ(decide(policy, false, 1000, 1'000'001), Decision::TryHashLife);
    EnginePolicy losing = policy;
    EXPECT_EQ(decide(policy, true, 5000, 1'000'001), Decision::KeepHashLife);
    EnginePolicy inLongJump = losing;
    EnginePolicy withNoTiles = losing;
    EXPECT_EQ(decide(losing, true, 200, 1'000'001), Decision::ReturnToTiles);
    EXPECT_EQ(decide(inLongJump, true, 200, powerOfTwo(30)), Decision::KeepHashLife);
    withNoTiles.ruleOutTiles();
    EXPECT_EQ(decide(withNoTiles, true, 200, 1'000'001), Decision::KeepHashLife);

    EnginePolicy cramped(2000);
    EXPECT_EQ(decide(cramped, false, 1000, 1'000'001), Decision::KeepTiles);
}

TEST(Policy, WeighsTheWholeJobThoughEachCallIsShort) {
    const auto decide = [](EnginePolicy& policy, bool onHashLife, double perSecond, double inJob) {
        const Seconds elapsed = policy.timeLeftInTrial();
        return policy.decide({.onHashLife = onHashLife,
                              .elapsed = elapsed,
                              .generations = perSecond * elapsed.count(),
                              .generationsInJob = inJob});
    };
    EnginePolicy policy(1 << 30);
    EXPECT_EQ(decide(policy, false, 1000, 5), Decision::KeepTiles);
    EXPECT_EQ(decide(policy, false, 1000, 1e6), Decision::TryHashLife);
    EXPECT_LT(policy.timeLeftInTrial(), Seconds(0.1));  // of a job of 1000 seconds
    EnginePolicy losing = policy;
    EXPECT_EQ(decide(policy, true, 5000, 1e6), Decision::KeepHashLife);
    EXPECT_EQ(decide(losing, true, 200, 1e6), Decision::ReturnToTiles);
}

TEST(Policy, JudgesHashLifeAgainstTilesOnThePatternAsItHasGrown) {
    constexpr double kTileRate = 1000;
    const auto leavesHashLife = [](double hashLifeRate, double growth) {
        EnginePolicy policy(1 << 30);
        const auto decide = [&](bool onHashLife, double perSecond) {
            const Seconds elapsed = policy.timeLeftInTrial();
            return policy.decide({onHashLife, elapsed, perSecond * elapsed.count(), 1'000'001, 1000});
        };
        EXPECT_EQ(decide(false, kTileRate), Decision::TryHashLife);
        EXPECT_EQ(decide(true, hashLifeRate), Decision::ReturnToTiles);
        if (policy.confirmTiles(growth)) return true;
        EXPECT_EQ(decide(true, hashLifeRate), Decision::KeepHashLife);
        return false;
    };
    for (const double growth : {0.1, 1.0, 2.0}) EXPECT_TRUE(leavesHashLife(kTileRate / 2, growth)) << growth;
    EXPECT_FALSE(leavesHashLife(kTileRate / 2, 10));
    EXPECT_TRUE(leavesHashLife(kTileRate / 100, 10));
}

TEST(Policy, PutsOffHashLifeForASoupButNotForGood) {
    const Pattern soup = Soup(0.5, 1).cellsIn(Rect::at({0, 0}, 2048, 2048));
    Pattern fleet;
    for (int i = 0; i < 1000; ++i) fleet.add(kGlider.moved({32 * i, i % 2}));
    EXPECT_EQ(varietyOf(soup), 128U * 128U);
    EXPECT_EQ(varietyOf(fleet), 2U);

    const auto trialsOnTiles = [](const Pattern& pattern) {
        EnginePolicy policy(1 << 30);
        int trials = 0;
        bool moves = false;
        while (!moves && ++trials < 100) {
            const Decision decision = policy.decide({false, policy.timeLeftInTrial(), 10, 1'000'001, 1000});
            moves = decision == Decision::TryHashLife && policy.confirmHashLife(varietyOf(pattern));
        }
        return trials;
    };
    EXPECT_EQ(trialsOnTiles(fleet), 1);
    EXPECT_THAT(trialsOnTiles(soup), testing::AllOf(testing::Gt(2), testing::Lt(10)));
}

TEST(Policy, DoesNotTakeAGpusCompilingForItsSpeed) {
    constexpr double kGpuRate = 1000;
    const BigInt left = 1'000'001;
    for (const int compilingIn : {0, 1, 2}) {
        EnginePolicy policy(1 << 30);
        Decision decision = Decision::KeepTiles;
        for (int trial = 0; trial < 10 && decision == Decision::KeepTiles; ++trial) {
            const Seconds stepping = policy.timeLeftInTrial();
            const Seconds compiling(trial == compilingIn ? 1 : 0);
            decision = policy.decide({.elapsed = stepping + compiling,
                                      .generations = kGpuRate * stepping.count(),
                                      .generationsLeft = left,
                                      .onGpu = true});
        }
        ASSERT_EQ(decision, Decision::TryHashLife);
        const Seconds elapsed = policy.timeLeftInTrial();
        EXPECT_EQ(policy.decide({true, elapsed, kGpuRate / 3 * elapsed.count(), left}),
                  Decision::ReturnToTiles);
    }
}

TEST(Auto, TakesHardwareOnlyWhereItPaysAndTheBoardFits) {
    const auto choice = [](std::optional<std::uint64_t> gpuMemory, const Topology& topology, double cells,
                           Workload workload) {
        std::vector<Backend> backends = allBackends(testContext());
        std::ranges::find(backends, Backend::Role::Gpu, &Backend::role)->hardwareMemory = [=](const Limits&) {
            return gpuMemory;
        };
        return EngineFactory(backends, {}, {.memory = 1 << 30})
            .choose({Rule(), topology}, cells, workload)
            .name;
    };
    const Topology large = Topology::board(8192, 8192);
    EXPECT_EQ(choice(1 << 30, large, 0, Workload::interactive()), "gpu");
    EXPECT_EQ(choice(std::nullopt, large, 0, Workload::interactive()), "cpu");
    EXPECT_EQ(choice(1 << 20, large, 0, Workload::interactive()), "cpu");
    EXPECT_EQ(choice(1 << 30, large, 0, Workload::batch(10)), "cpu");
    EXPECT_EQ(choice(1 << 30, Topology::board(500, 500), 0, Workload::interactive()), "cpu");
    EXPECT_EQ(choice(1ULL << 33, Topology::board(100'000, 100'000), 0, Workload::inspection()), "gpu");
    EXPECT_EQ(choice(1 << 30, {}, 1e6, Workload::interactive()), "cpu");
    EXPECT_EQ(choice(1 << 30, {}, 1e8, Workload::interactive()), "gpu");
}

TEST(Auto, StartsOnTilesAndJumpsWithHashLife) {
    LoadedSimulation gun = load(enginesFor({}), {.pattern = "gosper-gun"}, {});
    EXPECT_EQ(gun.simulation.engine().name(), "cpu");
    gun.simulation.runTo(30 * powerOfTwo(50), {});
    EXPECT_EQ(gun.simulation.engine().name(), "hashlife");
    EXPECT_EQ(gun.simulation.engine().statistics().population, 36 + 5 * powerOfTwo(50));
}

TEST(Auto, FindsHashLifeInALongJobOfShortSteps) {
    constexpr int kStep = 120;
    Simulation gun =
        load(enginesFor({}), {.pattern = "gosper-gun"}, Workload::batch(1'000'000'000)).simulation;
    while (!gun.isOnHashLife() && gun.generation() < 1'000'000) {
        gun.runTo(gun.generation() + kStep, {});
        ASSERT_EQ(gun.statistics().population, 36 + gun.generation() / 30 * 5);
    }
    EXPECT_TRUE(gun.isOnHashLife());
}

TEST(Auto, GetsAsFarAsAnyEngineInTheMemory) {
    const auto reachOf = [](const vida::Setup& setup, std::optional<std::string_view> engine,
                            bool startsAsTree) {
        constexpr int kGenerations = 100'000;
        const EngineFactory& engines = enginesFor(engine, 200'000);
        Simulation simulation = load(engines, setup, Workload::batch(kGenerations)).simulation;
        if (startsAsTree) {
            // Cells beyond the coordinates bring HashLife at once, whatever the clock says.
            Quadtree far;
            Quadtree::Id node = far.add({.cells = 1});
            for (int level = 4; level < 80; ++level) node = far.add({.level = level, .children = {node}});
            const Cells cells = simulation.engine().snapshot();
            simulation.restore(far, 0);
            simulation.restore(cells, 0);
            EXPECT_TRUE(simulation.isOnHashLife());
        }
        try {
            simulation.runTo(kGenerations, {});
        } catch (const LimitReached&) {
            EXPECT_LT(simulation.generation(), kGenerations);
        }
        return std::pair(simulation.generation(), simulation.statistics().population);
    };
    const vida::Setup chaotic{.soup = SoupSetup{0.5, 0, Rect::centred(8, 8)}, .rule = Rule::parse("B2/S")};
    const auto onTiles = reachOf(chaotic, "cpu", false);
    EXPECT_LT(reachOf(chaotic, "hashlife", false).first, onTiles.first);
    for (const bool startsAsTree : {false, true})
        EXPECT_GE(reachOf(chaotic, {}, startsAsTree).first + 8, onTiles.first);  // passes may end elsewhere

    const vida::Setup regular{.pattern = "spacefiller"};
    const auto onHashLife = reachOf(regular, "hashlife", false);
    EXPECT_LT(reachOf(regular, "cpu", false).first, onHashLife.first);
    EXPECT_EQ(reachOf(regular, {}, false), onHashLife);
}

TEST(Auto, StartsATreeThatSharesNothingOnTiles) {
    Simulation simulation(enginesFor({}), {}, {});
    Pattern scattered;
    for (int i = 0; i < 8000; ++i)
        scattered.add(Soup(0.5, 1).cellsIn(Rect::at({i % 100 * 64, i / 100 * 64 + 9}, 64, 3)));
    ASSERT_GT(scattered.bytes(), 4U << 20);
    simulation.restore(Quadtree(scattered), 0);
    EXPECT_FALSE(simulation.isOnHashLife());
    EXPECT_EQ(simulation.engine().read(kEverywhere), scattered);
}

TEST(Auto, GoesOnPastTheCoordinatesButANamedEngineStops) {
    const Pattern glider = cellsOf("bo$2bo$3o!").moved({kMaxCoord - 500, kMaxCoord - 500});

    Simulation unbounded(enginesFor({}), {}, {});
    unbounded.restore(glider, 0);
    unbounded.runTo(4000, {});
    EXPECT_EQ(unbounded.engine().statistics().rect(), glider.bounds().moved({1000, 1000}));

    Simulation bounded(enginesFor("cpu"), {}, {});
    bounded.restore(glider, 0);
    EXPECT_THROW(bounded.runTo(4000, {}), LimitReached);
    EXPECT_EQ(bounded.engine().name(), "cpu");
}

TEST(Auto, SendsATreeTooLargeForTilesToHashLife) {
    std::string tree = "[M2]\n**$**$\n";
    for (int level = 4; level <= 40; ++level) tree += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);

    EXPECT_EQ(load(enginesFor({}), Input::fromText("blocks", tree), {}, {})
                  .simulation.engine()
                  .statistics()
                  .population,
              powerOfTwo(76));
}

TEST(Setup, ALargeFileComesInPiecesAndCanBeStopped) {
    const Folder folder;
    const vida::Setup soup{.soup = SoupSetup{}, .topology = Topology::board(12000, 12000)};
    Simulation original = load(enginesFor("cpu"), soup, {}).simulation;
    EXPECT_THAT(original.save(folder / "large.pbm", {}), testing::IsEmpty());
    Simulation reopened = load(enginesFor("cpu"), {.pattern = folder / "large.pbm"}, {}).simulation;
    EXPECT_EQ(reopened.engine().read(kEverywhere), original.engine().read(kEverywhere));

    const Limits stopping{.watcher = [](Progress) { throw Interrupted(); }};
    EXPECT_THROW(
        static_cast<void>(load(enginesFor("cpu").with({}, stopping), {.pattern = folder / "large.pbm"}, {})),
        Interrupted);
    EXPECT_THROW(static_cast<void>(original.save(folder / "other.rle", stopping)), Interrupted);
    EXPECT_THAT(folder.names(), testing::ElementsAre("large.pbm"));
}

TEST(Setup, ABoardCentresThePatternOrRefusesIt) {
    const auto onBoard = [&](int side) {
        return load(enginesFor({}),
                    {.pattern = "corner-glider", .topology = Topology::board(side, side), .centred = true},
                    {})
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

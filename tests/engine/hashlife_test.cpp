#include "core/numbers.h"
#include "simulation/engine_source.h"
#include "support/cells.h"

namespace vida {
namespace {

TEST(HashLife, CountsExactlyPastSixtyFourBits) {
    const EngineFactory& engines = enginesFor("hashlife");
    LoadedSimulation gun = load(engines, {.pattern = "gosper-gun"}, {});
    Engine& engine = gun.simulation.engine();
    const std::uint64_t early = referenceAfter({}, engine.read(kEverywhere), 100).population();
    const BigInt periods = parseCount("1e40").value();
    advance(engine, 30 * periods + 100);
    EXPECT_EQ(engine.statistics().population, early + 5 * periods);
    EXPECT_THAT(refusal([&] { static_cast<void>(EngineSource(engine, {}).bounds()); }),
                testing::HasSubstr("64-bit"));

    // The gun can still be read and edited, and the whole saved.
    const Folder folder;
    const Pattern near = engine.read(Rect::centred(200, 200));
    engine.paint(near, Ink::Dead);
    EXPECT_EQ(engine.statistics().population, early + 5 * periods - near.population());
    EXPECT_THAT(gun.simulation.save(folder / "gun.mc", {}), testing::IsEmpty());
    EXPECT_EQ(load(engines, {.pattern = folder / "gun.mc"}, {}).simulation.engine().statistics(),
              engine.statistics());
}

TEST(HashLife, BoundsAreExactFarAway) {
    const auto engine = makeEngine("hashlife");
    engine->paint(cellsOf("bo$2bo$3o!"), Ink::Live);
    advance(*engine, powerOfTwo(302));
    EXPECT_EQ(engine->statistics(), (Statistics{5, BigRect{powerOfTwo(300), powerOfTwo(300), 3, 3}}));
}

TEST(HashLife, CollectingGarbageChangesNoCell) {
    constexpr std::uint64_t kBudget = 2 << 20;
    const auto tight = makeEngine("hashlife", "B3/S23", kBudget);
    const auto roomy = makeEngine("hashlife");
    for (Engine* engine : {tight.get(), roomy.get()}) {
        engine->fill(Rect::centred(600, 600), Soup(0.4, 2));
        for (BigInt left = 3000; left > 0;) left -= engine->advance(left, deadlineIn(Seconds(0.002)));
    }
    EXPECT_EQ(tight->read(kEverywhere), roomy->read(kEverywhere));
    EXPECT_GT(roomy->memoryUsed(), 4 * kBudget);
    EXPECT_LE(tight->memoryUsed(), kBudget * 5 / 4);
}

TEST(HashLife, RefusesWhatItCannotRunByName) {
    const auto why = [](const char* name) {
        return refusal([&] { static_cast<void>(makeEngine("hashlife", name)); });
    };
    EXPECT_THAT(why("B3/S23:T8,8"), testing::HasSubstr(":T8,8"));
    EXPECT_THAT(why("B03/S23"), testing::HasSubstr("B0"));
}

}  // namespace
}  // namespace vida

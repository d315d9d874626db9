#include "gpu/compute/tuner.h"

#include "support/cells.h"

namespace vida {
namespace {

constexpr Seconds kLongRun{60};

const std::vector<KernelShape> kEntrants =
    deepShapes({.vendor = gl::Vendor::Amd, .hardware = true}, CompiledRule(Rule()), {});

/// Gives each shape the passes that it asks for. `fastest` is twice as fast, but every other sample of it
/// is held up. Returns how many passes that took.
int holdTrial(Tuner& tuner, const KernelShape& fastest) {
    int passes = 0;
    while (const auto shape = tuner.shapeOnTrial(kLongRun)) {
        const double ofFastest = passes % 2 == 0 ? 0.005 : 0.05;
        tuner.addSample(*shape, 1e9, Seconds(*shape == fastest ? ofFastest : 0.01));
        ++passes;
    }
    return passes;
}

TEST(Tuner, WaitsForARunAndThenFindsTheFastest) {
    Tuner tuner(kEntrants, "a driver", std::nullopt);
    EXPECT_EQ(tuner.ranking(), kEntrants);
    EXPECT_EQ(tuner.shapeOnTrial(Seconds(0.1)), std::nullopt);
    EXPECT_EQ(tuner.shapeOnTrial(Seconds(1)), kEntrants[0]);
    tuner.drop(kEntrants[1]);
    EXPECT_LE(holdTrial(tuner, kEntrants[2]), 10);
    EXPECT_THAT(tuner.ranking(), testing::ElementsAre(kEntrants[2], kEntrants[0]));
}

TEST(Tuner, RemembersForThatDriverAlone) {
    const Folder folder;
    const std::filesystem::path cache = folder / "not yet made";
    Tuner first(kEntrants, "a driver", cache);
    holdTrial(first, kEntrants[1]);

    Tuner second(kEntrants, "a driver", cache);
    EXPECT_EQ(second.ranking().front(), kEntrants[1]);
    EXPECT_EQ(holdTrial(second, kEntrants[2]), 0);
    Tuner updated(kEntrants, "a newer driver", cache);
    EXPECT_GT(holdTrial(updated, kEntrants[2]), 0);
}

TEST(Tuner, IgnoresADamagedCacheAndMendsIt) {
    const Folder folder;
    const auto isRemembered = [&] {
        Tuner tuner(kEntrants, "a driver", folder.path());
        return holdTrial(tuner, kEntrants[1]) == 0;
    };
    EXPECT_FALSE(isRemembered());
    const std::string name = folder.names().at(0);
    const std::string whole = folder.read(name);
    std::vector<std::string> damaged{
        whole + "more", std::string(1 << 20, '\xFF'),
        whole.substr(0, whole.rfind("stack")) + "stack of 99 rows, 1 abreast, 16 deep\n"};
    for (std::size_t length = 0; length < whole.size(); length += 7)
        damaged.push_back(whole.substr(0, length));
    for (const std::string& contents : damaged) {
        folder.write(name, contents);
        EXPECT_FALSE(isRemembered());
        EXPECT_EQ(folder.read(name), whole);
    }
    std::filesystem::remove(folder / name);
    makeIrregularFile(folder / name);
    EXPECT_FALSE(isRemembered());
    EXPECT_TRUE(isRemembered());

    Tuner homeless(kEntrants, "a driver", folder / name + "/under a file");
    EXPECT_GT(holdTrial(homeless, kEntrants[1]), 0);
    EXPECT_EQ(homeless.ranking().front(), kEntrants[1]);
}

}  // namespace
}  // namespace vida

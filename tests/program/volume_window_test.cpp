#include <csignal>

#include "support/window.h"

namespace vida {
namespace {

using testing::HasSubstr;

class WindowOnBox : public WindowTest {
protected:
    /// It is seen square on, so the middle of the window is the middle of the slice.
    void openEmptyBox(const std::string& options, const char* state = "paused") {
        launch(fmt::format("vida --board 9x9x9 --view 0,0 --size 480x320 --engine {} {}", engine_, options),
               state);
    }
};

INSTANTIATE_TEST_SUITE_P(Engines, WindowOnBox, testing::Values("fragment"), nameOfEngine);

TEST_P(WindowOnBox, DrawsOnSlicesStepsUndoesAndAsksBeforeQuitting) {
    openEmptyBox("--rule 3D/2F -o out.rle3");
    act("mousemove 240 160 click 1 key Prior Prior click 1");
    await("2 cells");
    act("key space");
    await("generation 1 - 1 cell ");
    act("key ctrl+z ctrl+z");
    await("generation 0 - 1 cell ");
    act("key ctrl+shift+z ctrl+shift+z ctrl+q");
    await("asking");
    act("key Return");
    EXPECT_EQ(window_->wait().status, 0);
    EXPECT_THAT(folder_.read("out.rle3"), HasSubstr("pos=4,4,4"));
    EXPECT_THAT(folder_.read("out.rle3"), HasSubstr("x=1 y=1 z=3"));
}

TEST_P(WindowOnBox, AsksAboutDrawingThatLiesAheadAndSavesIt) {
    openEmptyBox("-o out.rle3");
    act("key space space mousemove 240 160 click 1");
    await("generation 2 - 1 cell ");
    act("key b");
    await("untitled* - 9x9x9 - generation 1 - 0 cells");
    act("key ctrl+q");
    await("generation 2 - 1 cell - asking");
    act("key Return");
    EXPECT_EQ(window_->wait().status, 0);
    EXPECT_THAT(folder_.read("out.rle3"), HasSubstr("x=1 y=1 z=1"));
}

TEST_P(WindowOnBox, KeepsItsDrawingThroughASignal) {
    openEmptyBox("");
    act("mousemove 240 160 click 1");
    await("1 cell ");
    window_->signal(SIGTERM);
    EXPECT_EQ(window_->wait().status, 130);
    openEmptyBox("", "asking");
    act("key Return");
    await("untitled* - 9x9x9 - generation 0 - 1 cell ");
}

TEST_P(WindowOnBox, HandsOverToTheFlatWindowAndBackButNotForABadFile) {
    folder_.write("flat.rle", "x = 3, y = 1\n3o!\n");
    folder_.write("solid.rle3", "3D version=1 size=8\nx=2 y=1 z=1 rule=3D4,5/5\n2o!\n");
    folder_.write("bad.rle3", "3D version=1 size=8\nx=2 y=1 z=1 rule=3D4,5/5\n99o!\n");
    folder_.write("vast.rle", "x = 3, y = 1, rule = B3/S23:T1000000,1000000\n3o!\n");
    folder_.write("long.rle3", "3D version=1 size=8 box=1000000x1x1\nx=2 y=1 z=1 rule=3D4,5/5\n2o!\n");
    openEmptyBox("--memory 1G");
    for (const char* name : {"vast.rle", "long.rle3"}) {
        act(fmt::format("key ctrl+o type {}\r", name));
        await("9x9x9 - generation 0 - 0 cells - asking");
        act("key Escape");
    }
    act("key ctrl+o type flat.rle\r");
    await("flat.rle - generation 0 - 3 cells - paused");
    for (const char* name : {"bad.rle3", "long.rle3"}) {
        act(fmt::format("key ctrl+o type {}\r", name));
        await("3 cells - asking");
        act("key Escape");
    }
    act("key ctrl+o type solid.rle3\r");
    await("solid.rle3 - 8x8x8 - generation 0 - 2 cells");
}

TEST_P(WindowOnBox, HandsOverItsRuleFoldersAndAnEngineThatCanRunThePattern) {
    std::filesystem::create_directory(folder_ / "shelf");
    folder_.write("shelf/Still.rule",
                  "@RULE Still\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n");
    folder_.write("board.rle", "x = 3, y = 1, rule = Still:T20,20\n3B!\n");
    folder_.write("plane.rle", "x = 4, y = 1\n4o!\n");
    folder_.write("solid.rle3", "3D version=1 size=8\nx=2 y=1 z=1 rule=3D4,5/5\n2o!\n");
    const auto handOver = [&](const std::string& name, const std::string& shown) {
        act(fmt::format("key ctrl+o type {}\r", name));
        await(fmt::format("{} - {} - paused", name, shown));
    };
    open("--board 20 --rules shelf --grid --trail 3");
    handOver("solid.rle3", "8x8x8 - generation 0 - 2 cells");
    handOver("board.rle", "generation 0 - 3 cells");
    handOver("solid.rle3", "8x8x8 - generation 0 - 2 cells");
    EXPECT_THAT(window_->errors(), testing::Not(HasSubstr("--engine auto")));

    handOver("plane.rle", "generation 0 - 4 cells");
    EXPECT_THAT(window_->errors(), testing::ContainsRegex("fragment.*going on with --engine auto"));
}

TEST_P(WindowOnBox, RefusesWhatHasNoMeaningByName) {
    EXPECT_THAT(run(folder_, "vida bays-glider --trail 3").errors, HasSubstr("--trail has no meaning"));
    EXPECT_THAT(run(folder_, "vida bays-glider -o a.rle").errors, HasSubstr(".rle3"));
    EXPECT_THAT(run(folder_, "vida glider --view 0,0").errors, HasSubstr("--view is for three dimensions"));
}

}  // namespace
}  // namespace vida

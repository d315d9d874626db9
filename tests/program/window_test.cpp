#include "support/window.h"

#include <csignal>

namespace vida {
namespace {

using testing::HasSubstr;

class Window : public WindowTest {};

INSTANTIATE_TEST_SUITE_P(Engines, Window, testing::Values("gpu", "cpu"), nameOfEngine);

TEST_P(Window, ClicksAGliderIntoBeingStepsAndSaves) {
    open("--theme mono --no-grid");
    drawGlider();
    act("key space space space space");
    await("generation 4 ");
    act("key p p ctrl+s ctrl+s");
    awaitMessage("saved", 4);
    EXPECT_THAT(folder_.names(), testing::ElementsAre("vida-2.png", "vida-2.rle", "vida.png", "vida.rle"));
    EXPECT_EQ(cellsOf(folder_.read("vida.rle")), kDrawnGlider.moved({1, 1}));
    EXPECT_EQ(decode(folder_, "vida.png").lit(), enlarged(kDrawnGlider.moved({1, 1}), kCellSize));
    act("key ctrl+q");
    EXPECT_EQ(window_->wait().status, 0);
}

TEST_P(Window, TheFragmentEngineTakesAClickToAPng) {
    engine_ = "fragment";
    open("--board 100 --theme mono --no-grid");
    drawGlider();
    act("key space space space space p");
    awaitMessage("saved vida.png");
    EXPECT_EQ(decode(folder_, "vida.png").lit(), enlarged(kDrawnGlider.moved({1, 1}), kCellSize));
}

TEST_P(Window, TakesInputDuringAnExportAndEscStopsThat) {
    open("--board 100 -o out.rle");
    act("key ctrl+e type x.gif");
    act("key Tab Tab Tab Tab Tab Tab type 1000000\r");
    await("working");
    act("key c");
    awaitMessage("theme ember");
    std::string clicks;
    kDrawnGlider.forEachCell([&](Point cell) { clicks += over(cell) + "click --delay 0 1 "; });
    act(clicks + "key Escape");
    await("5 cells - paused");
    EXPECT_EQ(saved(), kDrawnGlider);
    EXPECT_TRUE(folder_.has("x.gif"));
}

TEST_P(Window, DrawingAfterAQuitThatWaitsIsAskedAbout) {
    open("--board 100");
    outputOf(folder_, "mkfifo slow.rle");
    act("key ctrl+shift+s type slow.rle\r");  // it cannot save until the pipe is read
    act("key ctrl+q " + over({5, 5}) + "click 1 key c");
    awaitMessage("theme ember");
    outputOf(folder_, "cat slow.rle");
    await("1 cell - asking");
}

TEST_P(Window, ARefusedDialogComesBack) {
    open("-o out.rle");
    act("key ctrl+o type missing.rle\r");
    await("asking");
    folder_.write("missing.rle", "3o!");
    ASSERT_TRUE(eventually([&] {
        act("key Return");
        return contains(title(), "3 cells");
    }));
}

TEST_P(Window, SurvivesAStepTooLargeForADouble) {
    open("block --play --step 1e400", "running");
    ASSERT_TRUE(eventually([&] { return contains(title(), "e+402"); }));
}

TEST_P(Window, ASnapshotEqualsTheExport) {
    const std::string board = "--board 60x40 --random 0.4 --seed 1 --grid";
    open(board);
    act("key p");
    awaitMessage("saved");
    outputOf(folder_, "vida export -o export.png " + board + kView);
    EXPECT_TRUE(folder_.read("vida.png") == folder_.read("export.png"));
}

TEST_P(Window, SoDoesOneFromAfarAfterSomeSteps) {
    const std::string view = "--board 900x600 --random 0.4 --seed 1 --size 320x240 --cell-size 0.3";
    launch(fmt::format("vida {} --engine {}", view, engine_), "paused");
    // One at a time, since steps that have waited long for a shader to compile are not each shown.
    for (int generation = 1; generation <= 5; ++generation) {
        act("key space");
        await(fmt::format("generation {} ", generation));
    }
    act("key p");
    awaitMessage("saved");
    outputOf(folder_, "vida export -n 5 -o export.png " + view);
    EXPECT_TRUE(folder_.read("vida.png") == folder_.read("export.png"));
}

TEST_P(Window, GoingToAGenerationArrivesAsItsExport) {
    const std::string board = "--board 60x40 --random 0.4 --seed 1 --grid";
    open(board);
    act("key g type 50\r");
    await("generation 50 ");
    act("key p");
    awaitMessage("saved");
    outputOf(folder_, "vida export -n 50 -o export.png " + board + kView);
    EXPECT_TRUE(folder_.read("vida.png") == folder_.read("export.png"));
}

TEST_P(Window, TheMinimapMovesTheViewAndDrawsNothing) {
    const std::string onMap = "mousemove 740 300 click 1 ";
    open("--board 1600x900 -o out.rle");
    act("key m " + over({20, 12}) + "click 1");
    await("1 cell");
    act(onMap);
    // The view glides, so the same pixel is clicked until it is over a far cell.
    ASSERT_TRUE(eventually([&] {
        act(over({20, 10}) + "click 1");
        return saved().bounds().right > 350;
    }));
    const Pattern drawn = saved();
    act(onMap + "mousedown 1 mousemove 300 100 mouseup 1");
    EXPECT_EQ(saved(), drawn);

    act("key F10 c");
    awaitMessage("theme");
    EXPECT_TRUE(eventually([&] {
        act(onMap);
        return saved() != drawn;
    }));
}

TEST_P(Window, RunsStepsBackUndoesAndRedoes) {
    open("--step 4 -o out.rle");
    drawGlider();
    act("key Return");
    await("running");
    ASSERT_TRUE(eventually([&] { return saved() != kDrawnGlider; }));
    act("key Return");
    await("paused");
    const Pattern later = saved();
    const int generation =
        static_cast<int>(documentOf(folder_.read("out.rle")).description.generation.toInt64());
    EXPECT_EQ(later, referenceAfter({}, kDrawnGlider, generation));
    act("key b");
    EXPECT_EQ(saved(), referenceAfter({}, kDrawnGlider, generation - 1));
    act("key ctrl+z");
    EXPECT_EQ(saved(), kDrawnGlider);
    act("key ctrl+z");
    EXPECT_EQ(saved().population(), 4U);
    act("key ctrl+shift+z ctrl+shift+z ctrl+shift+z");
    EXPECT_EQ(saved(), later);
    act("key ctrl+r");
    EXPECT_EQ(saved(), kDrawnGlider);
}

TEST_P(Window, DragsWithoutGapsAndNeverThroughAPanel) {
    open("-o out.rle");
    act(over({2, 3}) + "mousedown 1 " + over({30, 3}) + "mouseup 1 mousemove 790 470 click 1");
    Pattern line;
    line.addRun({{2, 3}, 29});
    EXPECT_EQ(saved(), line);
}

TEST_P(Window, PastesTurnsPlacesAndCopies) {
    open("-o out.rle");
    setClipboard("[code]x = 3, y = 2\n3o$o![/code]");
    act("key ctrl+v");
    await("pasting");
    act("key greater " + over({10, 10}) + "keydown shift click 1 keyup shift " + over({20, 10}) + "click 1");
    await("8 cells - paused");
    const Pattern both{{9, 9}, {10, 9}, {10, 10}, {10, 11}, {19, 9}, {20, 9}, {20, 10}, {20, 11}};
    EXPECT_EQ(saved(), both);
    act(over({8, 8}) + "keydown shift mousedown 1 " + over({12, 12}) + "mouseup 1 keyup shift key ctrl+x");
    await("4 cells");
    EXPECT_EQ(cellsOf(clipboard()).normalised(), both.clipped({0, 0, 15, 15}).normalised());
}

TEST_P(Window, ABadPasteOrFileLeavesTheBoard) {
    open("-o out.rle");
    drawGlider();
    setClipboard("x = 3, y = 3\nbo$2b?o!");
    act("key ctrl+v ctrl+shift+o");
    awaitMessage("the clipboard:2: unexpected character '?'", 2);
    EXPECT_EQ(saved(), kDrawnGlider);
}

TEST_P(Window, DialogsTakeTyping) {
    open("-o out.rle");
    act("key ctrl+l type acorn\r");
    await("acorn - generation 0 - 7 cells - paused");
    act("key g type 200\r");
    await("generation 200 ");
    act("key u type highlife\r");
    await("paused");
    static_cast<void>(saved());
    EXPECT_EQ(documentOf(folder_.read("out.rle")).description.ruleAndGrid.name(), "B36/S23");
    act("key ctrl+e Return");
    awaitMessage("saved acorn.png");
    EXPECT_EQ(decode(folder_, "acorn.png").size, (Extent{800, 480}));
}

TEST_P(Window, PanelsLeaveNoMarkOnANewBoardsTextures) {
    open("-o out.rle");
    act("key n 9 0 0 Tab Tab Tab Tab 7 Return");
    const Pattern soup = Soup(0.35, 7).cellsIn(Rect::centred(900, 900));
    await(withCommas(soup.population()) + " cells - paused");
    EXPECT_EQ(saved(), soup);
    // Nor do they miss the shaders of an engine that a dialog has replaced.
    act("key n 6 4 Return");
    await("generation 0");
    EXPECT_EQ(saved().bounds(), Rect::centred(64, 64));
}

TEST_P(Window, RecordsEveryStep) {
    open("glider --theme mono --no-grid");
    act("key shift+p space space space space shift+p");
    awaitMessage("recorded 5 frames");
    const Decoded frames = decode(folder_, "glider-frames/%05d.png");
    for (int i = 0; i < 5; ++i)
        EXPECT_EQ(frames.lit(i), enlarged(referenceAfter({}, kDrawnGlider.normalised(), i), kCellSize));
}

TEST_P(Window, AsksBeforeLosingDrawingAndRecoversAfterAKill) {
    open("-o out.rle");
    drawGlider();
    act("key ctrl+q");
    await("asking");
    act("key Escape");
    await("paused");
    ASSERT_TRUE(eventually([&] {
        return state_.has("vida/drawing-1") && cellsOf(state_.read("vida/drawing-1")) == kDrawnGlider;
    }));
    window_->signal(SIGKILL);
    window_->wait();

    open("-o out.rle", "asking");
    act("key Return");
    await("5 cells - paused");
    EXPECT_EQ(saved(), kDrawnGlider);
    EXPECT_FALSE(state_.has("vida/drawing-1"));
}

/// With no arguments there is no choice of engine.
class FirstLaunch : public WindowTest {};

INSTANTIATE_TEST_SUITE_P(Engines, FirstLaunch, testing::Values("auto"));

TEST_P(FirstLaunch, RunsTheShowcaseAndQuitsUnasked) {
    launch("vida", "running");
    ASSERT_TRUE(eventually([&] { return !contains(title(), "generation 0 "); }));
    act("key ctrl+r");
    await("generation 0 ");
    act("key ctrl+q");
    EXPECT_EQ(window_->wait().status, 0);
}

}  // namespace
}  // namespace vida

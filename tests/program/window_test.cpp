// The real window, under Xvfb, driven with xdotool. Its title says what state it is in.
#include <csignal>

#include "core/text.h"
#include "support/process.h"

namespace vida {
namespace {

using testing::HasSubstr;

constexpr int kCellSize = 20;
constexpr const char* kView = " --region 0,0,40,24 --cell-size 20 --size 800x480 ";
const Pattern kDrawnGlider = Pattern{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}.moved({5, 5});

class Window : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return server_.output().ends_with('\n'); })) << server_.errors();
        display_ = fmt::format("DISPLAY=:{} ", trim(server_.output()));
    }

    void open(const std::string& options, const char* state = "paused") {
        // All but the compute engine must manage with OpenGL 3.3.
        const std::string old = engine_ != "gpu" ? "MESA_GL_VERSION_OVERRIDE=3.3 " : "";
        launch(fmt::format("{}vida {}{}--engine {}", old, options, kView, engine_), state);
    }

    void launch(const std::string& command, const char* state) {
        Words words = wordsOf(display_ + command);
        words.insert(words.begin(), "XDG_STATE_HOME=" + state_.path().string());
        window_.emplace(folder_, words);
        await(state);
        act("mousemove 400 100");  // with no window manager, the keyboard follows the mouse
    }

    void act(const std::string& commands) { outputOf(folder_, display_ + "xdotool " + commands); }

    std::string title() {
        return run(folder_, display_ + "xdotool search --onlyvisible --class ^vida$ getwindowname").output;
    }

    void await(const std::string& wanted) {
        if (!eventually([&] { return contains(title(), wanted); }))
            throw Failure("the title is '{}', without '{}': {}", title(), wanted, window_->errors());
    }

    void awaitMessage(const std::string& wanted, int times = 1) {
        const auto count = [&] {
            int found = 0;
            const std::string log = window_->errors();
            for (std::size_t at = 0; (at = log.find(wanted, at)) != std::string::npos; ++at) ++found;
            return found;
        };
        if (!eventually([&] { return count() >= times; }))
            throw Failure("'{}' was not said: {}", wanted, window_->errors());
    }

    static std::string over(Point cell) {
        return fmt::format("mousemove {} {} ", cell.x * kCellSize + 10, cell.y * kCellSize + 10);
    }

    void drawGlider() {
        std::string clicks;
        kDrawnGlider.forEachCell([&](Point cell) { clicks += over(cell) + "click --delay 0 1 "; });
        act(clicks);
        await("5 cells");
    }

    Pattern saved() {
        act("key ctrl+s");
        awaitMessage("saved out.rle", ++saves_);
        return cellsOf(folder_.read("out.rle"));
    }

    void setClipboard(const std::string& text) {
        clipboard_.emplace(folder_, wordsOf(display_ + "xclip -quiet -selection clipboard"), text);
        ASSERT_TRUE(eventually([&] { return clipboard() == text; }));
    }

    std::string clipboard() { return run(folder_, display_ + "xclip -o -selection clipboard").output; }

    std::string engine_ = GetParam();
    Folder folder_;
    Folder state_;
    Process server_{folder_, wordsOf("Xvfb -displayfd 1 -screen 0 1000x700x24 -nolisten tcp -noreset")};
    std::string display_;
    std::optional<Process> clipboard_;
    std::optional<Process> window_;
    int saves_ = 0;
};

INSTANTIATE_TEST_SUITE_P(Engines, Window, testing::Values("gpu", "cpu"),
                         [](const auto& test) { return std::string(test.param); });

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
        static_cast<int>(documentOf(folder_.read("out.rle")).description.generation.get_si());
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

/// What does not depend on the engine.
class Filming : public Window {
protected:
    void openSmall(const std::string& options, const char* state = "paused") {
        launch(fmt::format("vida {} --size 500x480 --engine cpu", options), state);
    }

    /// From the dialog's first field. Returns the command.
    std::string exportAndCopy(const std::string& name) {
        act("key Return");
        awaitMessage("saved " + name);
        act("key ctrl+e shift+Tab shift+Tab Return");
        awaitMessage("copied the command");
        return clipboard();
    }

    void expectSameFilm(const std::string& command, const std::string& name, std::size_t frames) {
        const Folder elsewhere;
        const Ended ended = run(elsewhere, "", inShell(command));
        ASSERT_EQ(ended.status, 0) << command << "\n" << ended.errors;
        const Decoded film = decode(folder_, name);
        ASSERT_EQ(film.frames.size(), frames);
        EXPECT_TRUE(film.frames.front() != film.frames.back());
        EXPECT_TRUE(film.frames == decode(elsewhere, name).frames) << command;
    }
};

INSTANTIATE_TEST_SUITE_P(Engines, Filming, testing::Values("cpu"));

TEST_P(Filming, AMoveIsFramedFromTheKeyboardAndItsCommandMakesItToo) {
    openSmall("--board 60x40 --random 0.4 --theme ember");
    act("key g type 30\r");
    await("generation 30 ");
    act("key ctrl+e type f/%d.png");
    act("key Tab Tab Right Tab Tab Return");
    await("framing");
    act("click 1 key ctrl+n space bracketright Left Return");  // only the view's keys act
    await("asking");
    act("key Tab Tab Tab Tab Tab 9 0 Tab Tab 5 Tab 2 Tab Tab type -- -it's$HOME{generation}");
    const std::string command = exportAndCopy("f/%d.png");
    EXPECT_THAT(command, HasSubstr("--seed"));
    EXPECT_THAT(command, HasSubstr(" -n 30 "));
    EXPECT_THAT(command, HasSubstr("--camera"));
    expectSameFilm(command, "f/%d.png", 5);
}

TEST_P(Filming, ADrawnShipIsFollowedIfItIsOnScreen) {
    open("");
    drawGlider();
    act("key space space space t ctrl+e type x.gif");
    act("key Tab Tab Tab Tab 8 0 Tab Tab 3 Tab Tab type 401");
    const std::string command = exportAndCopy("x.gif");
    EXPECT_THAT(command, HasSubstr("--follow"));
    EXPECT_TRUE(folder_.has("vida-cells.rle"));
    expectSameFilm(command, "x.gif", 3);
    EXPECT_FALSE(decode(folder_, "x.gif").lit(2).empty());
}

TEST_P(Filming, AnExportHasTheTrailsOnScreenAndAsksBeforeItReplaces) {
    open("--board 60x40 --random 0.4");
    act("key g type 50\r");
    await("generation 50 ");
    folder_.write("x.png", "precious");
    act("key ctrl+e type x.png\r");
    act("key Escape p");
    awaitMessage("saved vida.png");
    EXPECT_EQ(folder_.read("x.png"), "precious");
    act("key ctrl+e Return Return");
    awaitMessage("saved x.png");
    EXPECT_TRUE(folder_.read("x.png") == folder_.read("vida.png"));
}

TEST_P(Filming, ARecordingSurvivesAResizeAQuitAndASignal) {
    openSmall("glider");
    act("key shift+f space space");
    await("generation 2 ");
    act("search --onlyvisible --class ^vida$ windowsize --sync 451 201 key space");
    awaitMessage("the window changed size; recorded 3 frames");
    EXPECT_EQ(decode(folder_, "glider.gif").frames.size(), 3U);
    act("key shift+v space ctrl+q");
    EXPECT_EQ(window_->wait().status, 0);
    EXPECT_EQ(decode(folder_, "glider.mp4").frames.size(), 2U);

    openSmall("glider");
    act("key shift+v space space");
    await("generation 2 ");
    window_->signal(SIGTERM);
    window_->wait();
    EXPECT_EQ(decode(folder_, "glider-2.mp4").frames.size(), 3U);
}

TEST_P(Filming, AGifOfAScriptKeepsTrueTime) {
    folder_.write("a.rle", "#C [[ GPS 60 STOP 12 ]]\nbo$2bo$3o!");
    openSmall("a.rle");
    act("key shift+f Return");
    awaitMessage("Shift+F stops");
    await("generation 12 - 5 cells - paused");
    act("key shift+f");
    awaitMessage("recorded 11 frames");  // the first, and a fifth of a second at 50 a second
}

TEST_P(Filming, WithoutFfmpegARecordingIsRefusedAndLeavesNothing) {
    launch("PATH=/nonexistent vida glider --size 500x200 --engine cpu", "paused");
    act("key shift+v space");
    awaitMessage("ffmpeg");
    await("generation 1 ");
    EXPECT_THAT(folder_.names(), testing::IsEmpty());
}

TEST_P(Filming, AScriptPlaysAsTheWindowOpensAndAsItsExport) {
    folder_.write("a.rle",
                  "#C [[ THEME Mono ZOOM 20 X 0 Y 0 TRACK 1/4 1/4 AUTOSTART STEP 3 STOP 8 STARS ]]\n"
                  "#C [[ LABELSIZE 30 LABEL 3 7 20 \"Generation #G\" ]]\nbo$2bo$3o!");
    openSmall("a.rle --no-grid", "generation 8 - 5 cells - paused");
    awaitMessage("STARS");
    act("key p");
    awaitMessage("saved vida.png");
    outputOf(folder_, "vida export a.rle --script -n 8 --size 500x480 -o export.png");
    const Pattern wanted = decode(folder_, "export.png").lit();
    EXPECT_EQ(decode(folder_, "vida.png").lit(), wanted);

    const Rect label = Rect::at({100, 300}, 300, 60);
    ASSERT_FALSE(wanted.clipped(label).empty());
    outputOf(folder_, fmt::format("ffmpeg -f x11grab -draw_mouse 0 -i :{} -frames:v 1 screen.png",
                                  trim(server_.output())));
    EXPECT_EQ(decode(folder_, "screen.png").lit().clipped(label), wanted.clipped(label));
}

/// With no arguments there is no choice of engine.
class FirstLaunch : public Window {};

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

// Patterns' scripts, as a session plays them. The clock is never waited on for more than a tick.
#include <cstdlib>
#include <thread>

#include "session/session_state.h"
#include "support/cells.h"
#include "window/director.h"
#include "window/pattern_script.h"

namespace vida {
namespace {

using testing::ElementsAre;

class Scripts : public testing::Test {
protected:
    Scripts() { keepStateUnder(folder_.path()); }

    void open(const std::string& script) {
        session_.open(Input::fromText("x", fmt::format("#CXRLE Gen=100\n#C [[ {} ]]\nbo$2bo$3o!", script)));
    }

    /// Since the opening.
    [[nodiscard]] long generation() const { return session_.scorePlace().generation.toInt64() - 100; }

    /// The generations after each of the next steps, until it stops.
    std::vector<long> play(std::size_t steps) {
        std::vector<long> seen;
        session_.onEveryStep([&] { seen.push_back(generation()); });
        while (seen.size() < steps &&
               (session_.player().isRunning() || session_.player().owesGenerations())) {
            session_.work(session_.stepsDone());
            std::this_thread::yield();
        }
        session_.onEveryStep(nullptr);
        return seen;
    }

    void click(Point cell) {
        session_.editor().press(cell, 1, false);
        session_.editor().release();
    }

    Folder folder_;
    std::vector<std::string> told_;
    SessionState session_{enginesFor("cpu"),
                          {},
                          {},
                          {[this](Notice::Kind, std::string text) { told_.push_back(std::move(text)); },
                           [] {}, PatternScript::reader(std::nullopt)}};
};

TEST_F(Scripts, SetThePaceAndStopOnTheGeneration) {
    open("AUTOSTART GPS 30 PAUSE 0.05 T 2 T 20 STEP 8 STOP 8");
    EXPECT_THAT(play(20), ElementsAre(0, 0, 0, 0, 1, 1, 2, 6, 8));
    session_.player().setRunning(true);
    EXPECT_THAT(play(2), ElementsAre(12, 16));
}

TEST_F(Scripts, ShareThePaceWithTheUser) {
    open("STEP 3");
    EXPECT_EQ(session_.player().speed().step, 3);
    EXPECT_FALSE(session_.player().isRunning());
    open("AUTOSTART LOOP 10");
    session_.player().setSpeed({7});
    EXPECT_THAT(play(3), ElementsAre(7, 0, 7));
    open("AUTOSTART STEP 3 STOP 10");
    session_.player().faster();
    EXPECT_THAT(play(3), ElementsAre(6, 10));
}

TEST_F(Scripts, LoopToWhereTheyStartFrom) {
    open("AUTOSTART STARTFROM 50 STEP 2 LOOP 55");
    EXPECT_THAT(play(5), ElementsAre(50, 52, 54, 50, 52));
    session_.editor().select(kEverywhere);
    EXPECT_EQ(session_.editor().selectedCells(), referenceAfter({}, kGlider, 52));
}

TEST_F(Scripts, AnEditEndsTheLoopAndSurvivesAReset) {
    open("AUTOSTART STEP 2 LOOP 4");
    EXPECT_THAT(play(3), ElementsAre(2, 0, 2));
    for (const Point cell : {Point{50, 50}, {51, 50}, {50, 51}, {51, 51}}) click(cell);
    EXPECT_THAT(play(2), ElementsAre(4, 6));

    session_.reset();
    EXPECT_FALSE(session_.player().isRunning());
    for (int step = 0; step < 6; ++step) session_.redo();
    session_.editor().select(kEverywhere);
    EXPECT_EQ(session_.editor().selectedCells().population(), 9U);
}

TEST_F(Scripts, DoNotStartWhileAnEditCanBeRedone) {
    for (const auto goBack : {&SessionState::reset, &SessionState::undo}) {
        open("AUTOSTART STEP 2 LOOP 40");
        EXPECT_THAT(play(1), ElementsAre(2));
        session_.player().setRunning(false);
        click({50, 50});
        (session_.*goBack)();
        session_.reset();
        EXPECT_THAT(play(1), testing::IsEmpty());

        session_.redo();
        session_.redo();
        session_.editor().select(kEverywhere);
        EXPECT_EQ(session_.editor().selectedCells().population(), 6U);
        session_.save(folder_ / "kept.rle");  // so that the next opening asks nothing
    }
}

TEST_F(Scripts, AResetStartsThemAgainButAnUndoDoesNotRun) {
    open("AUTOSTART PAUSE 0.0334 T 9 STEP 3");
    const auto first = play(4);
    session_.player().slower();
    session_.reset();
    EXPECT_EQ(play(4), first);

    session_.open(Input::fromText("y", "3o!"));
    EXPECT_EQ(session_.scorePlace().score, nullptr);
    session_.undo();
    EXPECT_NE(session_.scorePlace().score, nullptr);
    EXPECT_FALSE(session_.player().isRunning());
}

TEST_F(Scripts, ASaveAfterARunSaysThatTheyStartOver) {
    open("STOP 9");
    session_.save(folder_ / "a.rle");
    EXPECT_THAT(told_.back(), testing::EndsWith("a.rle"));
    session_.stepBy(4);
    session_.save(folder_ / "a.rle");
    EXPECT_THAT(told_.back(), testing::EndsWith("start over from generation 104"));
}

TEST_F(Scripts, NameTheLettersThatTheTypefaceLacks) {
    open("LABEL 0 0 4 \"a\u751f\" T 5 \"\u547d\u751f\"");
    EXPECT_THAT(told_, ElementsAre(testing::EndsWith("cannot show: \u751f (U+751F), \u547d (U+547D)")));
}

TEST_F(Scripts, SayOnceWhatIsWrongAndCanBeSwitchedOff) {
    open("STARS ANGLE 10 AUTOSTART");
    EXPECT_THAT(told_, ElementsAre(testing::AllOf(testing::HasSubstr("STARS"), testing::HasSubstr("ANGLE"))));
    told_.clear();
    open("AUTOSTART ZOOM \"open");
    EXPECT_THAT(told_, ElementsAre(testing::HasSubstr("; it is ignored")));
    EXPECT_EQ(session_.frame({}, false).statistics.population, 5);

    session_.toggleScores();
    open("AUTOSTART");
    EXPECT_FALSE(session_.player().isRunning());
    EXPECT_EQ(session_.scorePlace().score, nullptr);
}

/// With the window's side of them.
class DirectedScripts : public Scripts {
protected:
    void begin(const WindowOptions& options) {
        static_cast<void>(testContext().device());
        board_.emplace(options.view);
        board_->navigator.resize({400, 300}, 0);
        director_.emplace(*board_, options);
    }

    Camera direct() {
        director_->direct(session_.frame({}, false), 1);
        return board_->navigator.view().camera();
    }

    std::optional<BoardView> board_;
    std::optional<Director> director_;
};

TEST_F(DirectedScripts, HaveTheCameraUntilTheUserTakesIt) {
    begin({});
    open("ZOOM 8 X 10 Y 0 TRACK 1/2 0");
    const Camera start = direct();
    EXPECT_EQ(start, (Camera{{{11, 1}}, 8}));
    session_.stepBy(4);
    EXPECT_EQ(direct().centre.cell, (Point{13, 1}));
    board_->takeCamera();
    session_.stepBy(4);
    EXPECT_EQ(direct().centre.cell, (Point{13, 1}));
    session_.reset();
    EXPECT_EQ(direct(), start);
}

TEST_F(DirectedScripts, OnlyLendTheirLooks) {
    begin({});
    board_->setTheme(Theme::named("ember"));
    board_->setGrid(!board_->hasGrid());
    open("GRID COLOR BACKGROUND 1 2 3");
    direct();
    EXPECT_EQ(board_->theme().background(), (Colour{1, 2, 3}));
    EXPECT_TRUE(board_->hasGrid());
    session_.open(Input::fromText("y", "3o!"));
    direct();
    EXPECT_EQ(board_->theme().name, "ember");
    EXPECT_FALSE(board_->hasGrid());
}

TEST_F(DirectedScripts, YieldToTheCommandLine) {
    begin({.view = {.look = {Theme::named("paper")}, .gridLines = false}, .namesTheme = true});
    open("GRID THEME Fire");
    direct();
    EXPECT_EQ(board_->theme().name, "paper");
    EXPECT_FALSE(board_->hasGrid());
}

}  // namespace
}  // namespace vida

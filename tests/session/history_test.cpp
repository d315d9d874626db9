#include "session/editor.h"

#include "session/session_state.h"
#include "support/cells.h"

namespace vida {
namespace {

constexpr History::Settings kRoomy{.budget = 64 << 20};
constexpr History::Settings kCramped{.budget = 1 << 20, .workBetweenSnapshots = Seconds(0)};

struct Seen {
    Pattern cells;
    BigInt generation;
    std::string ruleAndGrid;

    bool operator==(const Seen&) const = default;
};

Seen stateOf(History& history) {
    Engine& engine = history.present().engine();
    EXPECT_EQ(history.generation(), engine.generation());
    return {engine.read(kEverywhere), engine.generation(), engine.ruleAndGrid().name()};
}

History historyOf(const Setup& setup, const History::Settings& settings,
                  const EngineFactory& engines = enginesFor("cpu")) {
    return {load(engines, setup, {}).simulation, setup.soup, settings};
}

void stroke(Editor& editor, Point from, Point to, Coord brush = 1) {
    editor.press(from, brush, false);
    editor.drag(to);
    editor.release();
}

/// No driver can be made to reset, so for as long as this lives the answer to the question is yes.
class ResetGpu {
public:
    ResetGpu() {
        glad_glGetGraphicsResetStatus = []() -> GLenum { return GL_INNOCENT_CONTEXT_RESET; };
    }
    ResetGpu(const ResetGpu&) = delete;
    ResetGpu& operator=(const ResetGpu&) = delete;
    ~ResetGpu() {
        glad_glGetGraphicsResetStatus = real_;
        gl::prepareContext();
    }

private:
    PFNGLGETGRAPHICSRESETSTATUSPROC real_ = glad_glGetGraphicsResetStatus;
};

TEST(Reset, IsNoticedAndTheCpuGetsTheCellsBack) {
    const Folder state;
    keepStateUnder(state.path());
    for (const char* engine : {"gpu", "fragment", "cpu"}) {
        SCOPED_TRACE(engine);
        const vida::Setup setup{.soup = SoupSetup{0.4, 1}, .topology = Topology::board(200, 100)};
        SessionState session(enginesFor(engine), setup, {}, {[](Notice::Kind, const std::string&) {}, [] {}});
        const auto run = [&](int generations) {
            session.stepBy(generations);
            while (session.isMidWork()) session.work(session.stepsDone());
        };
        run(20);
        stroke(session.editor(), {-30, 5}, {30, 9});
        run(7);
        session.editor().select(kEverywhere);
        const Pattern expected = session.editor().selectedCells();

        const ResetGpu reset;
        if (engine != std::string_view("cpu")) {
            EXPECT_THROW(static_cast<void>(session.editor().selectedCells()), DeviceLost);
        }
        const std::string told = session.rescue();
        const std::string_view lead = "generation 27 was saved as ";
        ASSERT_THAT(told, testing::StartsWith(std::string(lead)));
        EXPECT_EQ(cellsOf(readDocument(Input::fromFile(told.substr(lead.size())))), expected);
    }
}

TEST(LastRun, AnyOfItsGenerationsCanBeReplayedAside) {
    for (const Seconds betweenSnapshots : {Seconds(0), Seconds(1e9)}) {
        History history = historyOf({.soup = SoupSetup{0.4, 1}, .topology = Topology::board(40, 40)},
                                    {.budget = kRoomy.budget, .workBetweenSnapshots = betweenSnapshots});
        const auto run = [&] {
            for (int step = 0; step < 3; ++step) history.advance(2, kNoDeadline);
            history.endStep();
        };
        run();
        history.fill(Rect::centred(9, 9), Soup(0.5, 2));
        history.paint({}, kGlider.moved({10, 10}));
        const Seen edited = stateOf(history);
        run();
        run();
        const Seen present = stateOf(history);

        ASSERT_EQ(history.lastRun().generations, 12);
        for (int passed = 0; passed <= 12; ++passed) {
            Simulation aside = history.replayAside(enginesFor("cpu"), edited.generation + passed);
            EXPECT_EQ(aside.engine().read(kEverywhere),
                      referenceAfter(aside.ruleAndGrid(), edited.cells, passed));
        }
        EXPECT_EQ(stateOf(history), present);
    }
}

TEST(History, AStoppedReplayIsThePresentAndTheRestCanBeRedone) {
    History history = historyOf({.soup = SoupSetup{}, .topology = Topology::board(2048, 2048)},
                                {kRoomy.budget, Seconds(1e9)});
    history.advance(400, kNoDeadline);
    const Seen end = stateOf(history);
    ASSERT_TRUE(history.seek(399));
    while (history.simulation().generation() == 0) history.replay(Clock::now());
    ASSERT_TRUE(history.isReplaying());
    history.stopReplay();
    EXPECT_FALSE(history.isReplaying());
    EXPECT_LT(stateOf(history).generation, 399);
    ASSERT_TRUE(history.redo());
    ASSERT_TRUE(history.redo());
    EXPECT_TRUE(stateOf(history) == end);
}

TEST(History, ARefusedOrStoppedMoveLeavesNoHalfBoard) {
    History onPlane = historyOf({.pattern = "glider"}, kRoomy, enginesFor("cpu", 1 << 20));
    const Seen glider = stateOf(onPlane);
    EXPECT_THROW(onPlane.startAfresh({}, SoupSetup{0.5, 1, Rect::centred(9000, 9000)}), LimitReached);
    EXPECT_TRUE(stateOf(onPlane) == glider);

    // The board is filled in several bands, with a poll between them.
    int polls = 0;
    const auto stop = [&](Progress) {
        ++polls;
        throw Interrupted();
    };
    const EngineFactory stopping = enginesFor("cpu").with({"cpu"}, {.watcher = stop});
    History history =
        historyOf({.soup = SoupSetup{}, .topology = Topology::board(16384, 8192)}, kCramped, stopping);
    const Statistics before = history.present().engine().statistics();
    history.advance(1, kNoDeadline);
    ASSERT_TRUE(history.undo());
    EXPECT_GT(polls, 0);
    EXPECT_EQ(history.present().engine().statistics(), before);
}

TEST(History, AChangeThatFailsHalfWayIsStillInTheLog) {
    History history = historyOf({.pattern = "glider"}, kRoomy, enginesFor("cpu", 1 << 20));
    const Seen before = stateOf(history);
    EXPECT_THROW(history.paint({}, Soup(0.4, 1).cellsIn(Rect::centred(2048, 2048))), LimitReached);
    const Seen halfDone = stateOf(history);
    ASSERT_FALSE(halfDone == before);
    ASSERT_TRUE(history.undo());
    EXPECT_TRUE(stateOf(history) == before);
    ASSERT_TRUE(history.redo());
    EXPECT_TRUE(stateOf(history) == halfDone);
}

TEST(History, StepsBackThroughSnapshotsWithinItsBudget) {
    History history = historyOf({.soup = SoupSetup{}, .topology = Topology::board(1024, 1024)}, kCramped);
    for (int i = 0; i < 20; ++i) history.advance(64, kNoDeadline);
    EXPECT_GT(history.bytes(), kCramped.budget / 8);
    const Seen earlier = stateOf(history);
    history.advance(3, kNoDeadline);
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(history.seek(history.generation() - 1));
    EXPECT_TRUE(stateOf(history) == earlier);
    EXPECT_LE(history.bytes(), kCramped.budget);
    ASSERT_TRUE(history.reset());
    EXPECT_EQ(stateOf(history).cells, Soup(0.5, 0).cellsIn(Rect::centred(1024, 1024)));
}

TEST(History, AnEditCostsItsOwnSizeEvenWithNoRoomForTheBoard) {
    History history(
        load(enginesFor("cpu"), {.soup = SoupSetup{}, .topology = Topology::board(4096, 4096)}, {})
            .simulation,
        {}, kCramped);
    EXPECT_FALSE(history.canReplay());
    const Seen before = stateOf(history);
    Editor editor(history);
    stroke(editor, {}, {});
    EXPECT_LT(history.bytes(), 4096U);
    EXPECT_FALSE(stateOf(history) == before);
    EXPECT_TRUE(history.undo());
    EXPECT_TRUE(stateOf(history) == before);
}

TEST(History, ForgetsTheOldestEditsToKeepToItsBudget) {
    History history = historyOf({}, kCramped);
    Editor editor(history);
    editor.beginPaste(Soup(0.5, 1).cellsIn(Rect::centred(512, 512)));
    history.advance(7, kNoDeadline);
    for (int i = 0; i < 60; ++i) editor.stamp({Coord{600} * i, 0});
    EXPECT_LE(history.bytes(), kCramped.budget);
    int undone = 0;
    while (history.undo()) ++undone;
    EXPECT_GT(undone, 10);
    EXPECT_EQ(stateOf(history).cells.population(), (60 - undone) * editor.paste()->population());
}

}  // namespace
}  // namespace vida

#include "session/editor.h"

#include "session/session_state.h"
#include "support/cells.h"

namespace vida {
namespace {

constexpr History::Settings kRoomy{.budget = 64 << 20};
constexpr History::Settings kCramped{.budget = 1 << 20, .workBetweenSnapshots = Seconds(0)};

struct State {
    Pattern cells;
    BigInt generation;
    std::string ruleAndGrid;

    bool operator==(const State&) const = default;
};

State stateOf(History& history) {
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
    setenv("XDG_STATE_HOME", state.path().c_str(), 1);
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
        const State edited = stateOf(history);
        run();
        run();
        const State present = stateOf(history);

        ASSERT_EQ(history.lastRun().generations, 12);
        for (int passed = 0; passed <= 12; ++passed) {
            Simulation aside = history.replayAside(enginesFor("cpu"), edited.generation + passed);
            EXPECT_EQ(aside.engine().read(kEverywhere),
                      referenceAfter(aside.ruleAndGrid(), edited.cells, passed));
        }
        EXPECT_EQ(stateOf(history), present);
    }
}

class Editing : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Engines, Editing, testing::Values("gpu", "fragment", "cpu", "hashlife", "reference"),
                         [](const auto& test) { return test.param; });

TEST_P(Editing, UndoAndRedoGiveTheStatesThatWereSeen) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const Rect area = Rect::centred(40, 40);
        const bool bounded = GetParam() == "fragment" || (seed % 2 == 0 && GetParam() != "hashlife");
        const Topology board = bounded ? Topology::board(100, 100) : Topology();
        const History::Settings settings{.budget = kRoomy.budget,
                                         .workBetweenSnapshots = Seconds(seed % 3 == 0 ? 0 : 1e9)};
        History history =
            historyOf({.pattern = "acorn", .topology = board}, settings, enginesFor(GetParam()));
        Editor editor(history);

        // The state after each step that has not been undone.
        std::vector<State> seen{stateOf(history)};
        for (int move = 0; move < 30; ++move) {
            const Rect region = dice.within(area, 15);
            editor.select(region);
            const int kind = dice.between(0, 9);
            if (kind == 0) stroke(editor, region.corner(), {}, dice.between(1, 3));
            if (kind == 1) editor.transform(static_cast<Transform>(dice.between(0, 3)));
            if (kind == 2) {
                editor.beginPaste(cellsOf("3o$o$bo!"));
                stroke(editor, region.corner(), region.corner());
            }
            if (kind == 3) editor.fillSelection(dice.soup());
            if (kind == 4) history.startAfresh({{}, board}, SoupSetup{0.4, seed, region});
            if (kind == 5) history.changeRuleAndGrid({Rule::parse(dice.among({"B36/S23", "B3/S23"})), board});
            if (kind == 6) {
                ASSERT_EQ(history.undo(), seen.size() > 1);
                if (seen.size() > 1) seen.pop_back();
                ASSERT_TRUE(stateOf(history) == seen.back());
                continue;
            }
            if (kind >= 7) {
                history.advance(dice.between(4, 12), kNoDeadline);
                history.endStep();
            }
            if (kind == 7) {
                ASSERT_TRUE(history.rewindTo(history.generation() - dice.between(1, 3)));
                const auto generations =
                    static_cast<int>(BigInt(history.generation() - seen.back().generation).get_si());
                ASSERT_EQ(stateOf(history).cells, referenceAfter(RuleAndGrid::parse(seen.back().ruleAndGrid),
                                                                 seen.back().cells, generations));
            }
            const bool drewNothing = kind <= 2 && stateOf(history) == seen.back();
            if (!drewNothing) seen.push_back(stateOf(history));
        }
        for (std::size_t step = seen.size() - 1; step > 0; --step) {
            ASSERT_TRUE(history.undo());
            ASSERT_TRUE(stateOf(history) == seen[step - 1]) << step;
        }
        EXPECT_FALSE(history.undo());
        for (std::size_t step = 1; step < seen.size(); ++step) {
            ASSERT_TRUE(history.redo());
            ASSERT_TRUE(stateOf(history) == seen[step]) << step;
        }
    }
}

TEST(History, AStoppedReplayIsThePresentAndTheRestCanBeRedone) {
    History history = historyOf({.soup = SoupSetup{}, .topology = Topology::board(2048, 2048)},
                                {kRoomy.budget, Seconds(1e9)});
    history.advance(400, kNoDeadline);
    const State end = stateOf(history);
    ASSERT_TRUE(history.rewindTo(399));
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
    const State glider = stateOf(onPlane);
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
    const State before = stateOf(history);
    EXPECT_THROW(history.paint({}, Soup(0.4, 1).cellsIn(Rect::centred(2048, 2048))), LimitReached);
    const State halfDone = stateOf(history);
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
    const State earlier = stateOf(history);
    history.advance(3, kNoDeadline);
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(history.rewindTo(history.generation() - 1));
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
    const State before = stateOf(history);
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

TEST(Editor, AStrokeHasNoGapsAndItsFirstCellDecides) {
    History history = historyOf({}, kRoomy);
    Editor editor(history);
    const Point far{1'000'000'000'000'000, 0};
    for (const std::uint64_t expected : {41U, 0U}) {
        stroke(editor, far, far + Point{-40, 13});
        EXPECT_EQ(stateOf(history).cells.population(), expected);
    }
}

TEST(Editor, FourTurnsOfASelectionChangeNothing) {
    History history = historyOf({.pattern = "acorn"}, kRoomy);
    Editor editor(history);
    editor.select({0, 0, 8, 3});
    const Pattern acorn = stateOf(history).cells;
    editor.transform(Transform::RotateClockwise);
    EXPECT_EQ(stateOf(history).cells.normalised(),
              acorn.transformed(Transform::RotateClockwise).normalised());
    for (int i = 0; i < 3; ++i) editor.transform(Transform::RotateClockwise);
    EXPECT_EQ(stateOf(history).cells, acorn);
}

}  // namespace
}  // namespace vida

#include "session/session_state.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

Pattern presentCells(History& history) {
    return history.present().engine().read(kEverywhere);
}

/// What a timeline should hold: the cells at each generation, after its edits.
struct PlainTimeline {
    std::vector<Pattern> cells;
    std::set<int> edits;
    int present = 0;

    [[nodiscard]] int last() const { return static_cast<int>(cells.size()) - 1; }
    [[nodiscard]] bool hasEditAhead() const { return edits.upper_bound(present) != edits.end(); }

    void dropFuture() {
        cells.resize(present + 1);
        edits.erase(edits.upper_bound(present), edits.end());
    }
};

class Scrubbing : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Engines, Scrubbing, testing::Values("gpu", "cpu", "hashlife"),
                         [](const auto& test) { return test.param; });

TEST_P(Scrubbing, AnyMixOfSeeksRunsAndEditsKeepsEveryEditWithinReach) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const History::Settings settings{64 << 20, Seconds(seed % 2 == 0 ? 0 : 1e9)};
        History history(load(enginesFor(GetParam()), {.pattern = "r-pentomino"}, {}).simulation, {},
                        settings);
        const Pattern start = presentCells(history);
        PlainTimeline plain{{start}};
        std::vector<Pattern> drawings;

        for (int move = 0; move < 40; ++move) {
            const int kind = dice.between(0, 5);
            if (kind == 0) {
                const Pattern drawn = kGlider.moved({Coord{40} * (move + 1), 0});
                history.paint({}, drawn);
                ASSERT_EQ(history.takeBranching(), plain.hasEditAhead());
                plain.dropFuture();
                plain.cells.back().add(drawn);
                plain.edits.insert(plain.present);
                drawings.push_back(plain.cells.back());
            } else if (kind <= 2) {
                // A run stops short of the next edit, or leaves it behind.
                int generations = dice.between(1, 9);
                if (plain.edits.contains(plain.present + generations)) generations = 0;
                if (generations > 0) {
                    ASSERT_EQ(history.advance(generations, kNoDeadline), generations);
                }
                for (; generations > 0; --generations) {
                    const Pattern next = referenceAfter({}, plain.cells[plain.present], 1);
                    if (plain.edits.contains(plain.present + 1)) plain.dropFuture();
                    if (plain.present == plain.last()) plain.cells.push_back(next);
                    ++plain.present;
                }
                static_cast<void>(history.takeBranching());
            } else if (kind == 3 && plain.present > 0) {
                ASSERT_TRUE(history.reset());
                ASSERT_EQ(presentCells(history), plain.cells[0]);
                ASSERT_TRUE(history.undo());
            } else {
                // The first is cut short, as by a quick drag.
                ASSERT_TRUE(history.seek(dice.between(0, plain.last())));
                history.replay(Clock::now());
                plain.present = dice.between(0, plain.last());
                ASSERT_TRUE(history.seek(plain.present));
            }
            history.endStep();
            ASSERT_EQ(history.generation(), plain.present) << move;
            ASSERT_EQ(presentCells(history), plain.cells[plain.present]) << move;
            const RunTimeline timeline = history.timeline();
            ASSERT_EQ(timeline.last, plain.last());
            ASSERT_EQ(timeline.edits.size(), plain.edits.size());
            for (const int edit : plain.edits) ASSERT_TRUE(timeline.edits.contains(edit));
        }

        ASSERT_TRUE(history.seek(plain.last()));
        std::vector<Pattern> met{presentCells(history)};
        while (history.undo()) met.push_back(presentCells(history));
        EXPECT_EQ(met.back(), start);
        for (const Pattern& drawing : drawings) EXPECT_TRUE(std::ranges::count(met, drawing) > 0);
        for (std::size_t step = met.size() - 1; step > 0; --step) {
            ASSERT_TRUE(history.redo());
            ASSERT_EQ(presentCells(history), met[step - 1]);
        }
    }
}

/// Does anything to a history, and checks that each moment has the same cells whenever it is met.
class Wanderer {
public:
    Wanderer(const History::Settings& settings, unsigned seed)
        : dice_(seed),
          history_(load(enginesFor("cpu"), {.pattern = "r-pentomino"}, {}).simulation, {}, settings) {}

    void makeMove() {
        const RunTimeline timeline = history_.timeline();
        const Rect near = dice_.within(Rect::centred(20, 20), 8);
        const BigInt generation = dice_.between(static_cast<int>(timeline.first.toInt64()),
                                                static_cast<int>(timeline.last.toInt64()));
        const auto undo = [&] { history_.undo(); };
        const auto seek = [&] { history_.seek(generation); };
        const auto run = [&] { history_.advance(dice_.between(1, 6), kNoDeadline); };
        const std::vector<std::function<void()>> moves{
            undo,
            undo,
            seek,
            seek,
            run,
            run,
            [&] { history_.redo(); },
            [&] { history_.reset(); },
            [&] { history_.stopReplay(); },
            [&] { history_.replay(Clock::now()); },
            [&] { history_.endStep(); },
            [&] { history_.paint({}, kGlider.moved(near.corner())); },
            [&] { history_.fill(near, dice_.soup()); },
            [&] { history_.changeCredits({std::to_string(dice_.between(0, 99))}); },
            [&] {
                if (dice_.between(0, 4) == 0) history_.startAfresh({}, SoupSetup{0.5, 1, near});
            }};
        moves[dice_.between(0, static_cast<int>(moves.size()) - 1)]();
    }

    void check() {
        if (dice_.between(0, 1) == 0) static_cast<void>(history_.present());
        if (history_.isReplaying()) return;
        ASSERT_EQ(history_.simulation().generation(), history_.generation());
        ASSERT_EQ(history_.simulation().credits, history_.credits());
        const Revision revision = history_.revision();
        const Pattern cells = presentCells(history_);
        const auto moment = std::tuple(revision.document, revision.edit, history_.generation());
        ASSERT_EQ(met_.try_emplace(moment, cells).first->second, cells);
    }

private:
    Dice dice_;
    History history_;
    std::map<std::tuple<std::uint64_t, std::uint64_t, BigInt>, Pattern> met_;
};

TEST(History, AMomentKeepsItsCellsWhateverIsStoppedOrForgotten) {
    const unsigned seeds = kIsSanitized ? 8 : 24;
    constexpr std::array<std::uint64_t, 4> kBudgets{0, 12 << 10, 200 << 10, 64 << 20};
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const Seconds workBetweenSnapshots(seed / kBudgets.size() % 2 == 0 ? 0 : 1e9);
        Wanderer wanderer({kBudgets[seed % kBudgets.size()], workBetweenSnapshots}, seed);
        for (int move = 0; move < 150; ++move) {
            wanderer.makeMove();
            ASSERT_NO_FATAL_FAILURE(wanderer.check()) << "seed " << seed << ", move " << move;
        }
    }
}

class TimeTravel : public testing::Test {
protected:
    void run(int generations) {
        session_.stepBy(generations);
        while (session_.isMidWork()) session_.work(session_.stepsDone());
        session_.player().setRunning(false);
        static_cast<void>(frame());
    }

    void click(Point cell) {
        session_.editor().beginPaste(Pattern{{0, 0}});
        session_.editor().press(cell, 1, false);
        session_.editor().release();
    }

    Frame frame() {
        static_cast<void>(session_.lastRun());
        return session_.frame(std::nullopt, false);
    }

    Pattern cells() { return session_.editor().selectedCells(); }

    std::string told_;
    SessionState session_{enginesFor("cpu"),
                          {.pattern = "r-pentomino"},
                          {},
                          {[this](Notice::Kind, std::string text) { told_ = std::move(text); }, [] {}}};
};

TEST_F(TimeTravel, GoingBackAndOnAgainKeepsAnEditBetween) {
    run(20);
    click({100, 100});
    run(5);
    const Frame edited = frame();
    session_.goTo(15);
    static_cast<void>(frame());
    session_.goTo(25);
    while (session_.isMidWork()) session_.work(session_.stepsDone());
    EXPECT_EQ(frame().generation, 25);
    EXPECT_EQ(frame().timeline.edits, edited.timeline.edits);
}

TEST_F(TimeTravel, AResetSaysWhatItTookAndUndoBringsItBackEvenAfterAClick) {
    const Pattern start = cells();
    run(60);
    click({100, 100});
    const Pattern edited = cells();
    session_.reset();
    EXPECT_THAT(told_, HasSubstr("Ctrl+Z undoes"));
    EXPECT_EQ(cells(), start);
    session_.undo();
    EXPECT_EQ(cells(), edited);

    session_.reset();
    click({50, 50});
    EXPECT_EQ(frame().timeline.last, 0);
    EXPECT_THAT(told_, HasSubstr("a new timeline"));
    session_.undo();
    EXPECT_EQ(cells(), start);
    session_.undo();
    EXPECT_EQ(cells(), edited);
    EXPECT_EQ(session_.generation(), 60);
}

TEST_F(TimeTravel, ASymmetricSoupIsReplayedAsItWasMade) {
    const SoupSetup soup{0.5, 1, Rect::centred(16, 16), Symmetry::parse("D8_4")};
    for (const Topology& topology : {Topology(), Topology::board(40, 40)}) {
        session_.startAfresh({{}, topology}, soup);
        const Pattern start = cells();
        EXPECT_EQ(start, soup.symmetry.soupIn(Soup(0.5, 1), *soup.region, *soup.region));
        run(9);
        session_.seek(0);
        EXPECT_EQ(cells(), start);
    }
}

TEST_F(TimeTravel, ScrubbingAddsNoStepsToUndo) {
    run(100);
    for (int generation = 0; generation <= 100; generation += 5) session_.seek(generation);
    session_.undo();
    EXPECT_EQ(session_.generation(), 0);
}

TEST_F(TimeTravel, AnEditThatWasUndoneIsNotOnTheTimeline) {
    run(20);
    const Pattern plain = cells();
    click({100, 100});
    session_.undo();
    session_.seek(5);
    session_.seek(20);
    EXPECT_EQ(cells(), plain);
    EXPECT_FALSE(frame().document.isUnsaved);
}

TEST_F(TimeTravel, TheEndHasItsEditsEvenIfARunHasJustArrivedThere) {
    run(10);
    click({100, 100});
    const Pattern edited = cells();
    session_.stepBack();
    run(1);
    session_.seek(10);
    EXPECT_EQ(cells(), edited);
}

TEST_F(TimeTravel, UndoNeverTakesLaterEditsOffTheTimelineUnseen) {
    click({50, 50});
    run(10);
    click({100, 100});
    const Pattern edited = cells();
    session_.seek(0);
    session_.undo();
    EXPECT_EQ(cells(), edited);
}

TEST_F(TimeTravel, UndoingABranchLeavesTheSelectionAlone) {
    session_.editor().selectAll();
    session_.editor().nudge({1, 0});
    const Rect selection = session_.editor().selection();
    run(10);
    click({100, 100});
    session_.seek(5);
    click({50, 50});
    session_.undo();
    session_.undo();
    EXPECT_TRUE(session_.editor().selection() == selection);
}

TEST_F(TimeTravel, CreditsBelongToNoGeneration) {
    const Credits first = *frame().document.credits;
    const Credits mine{"Mine", "Me", {"a comment"}};
    const std::vector<std::function<void()>> sequels{
        [] {}, [&] { run(30); },
        [&] {
            click({50, 50});
        },
        [&] { session_.changeRuleAndGrid(RuleAndGrid::parse("B36/S23")); }};
    for (const bool isEditedLater : {false, true}) {
        for (const auto& sequel : sequels) {
            run(10);
            if (isEditedLater) click({100, 100});
            session_.document().changeCredits(mine);
            session_.reset();
            sequel();
            EXPECT_EQ(*frame().document.credits, mine);
            EXPECT_TRUE(frame().document.isUnsaved);
            session_.withCopy(0, [&](Simulation& copy) { EXPECT_EQ(copy.credits, mine); });

            told_.clear();
            while (told_ != "there is nothing to undo") session_.undo();
            EXPECT_EQ(*frame().document.credits, first);
        }
    }
}

TEST_F(TimeTravel, KeysStopAtEditsAndAtTheEnds) {
    run(33);
    click({100, 100});
    run(167);
    const RunTimeline timeline = session_.timeline();
    EXPECT_EQ(timeline.after(0), 10);
    EXPECT_EQ(timeline.after(30), 33);
    EXPECT_EQ(timeline.after(195), 200);
    EXPECT_EQ(timeline.before(40), 33);
    EXPECT_EQ(timeline.before(33), 23);
    EXPECT_EQ(timeline.before(3), 0);
}

TEST_F(TimeTravel, TheGraphKeepsThePeakOfALongRunAndOnlyWhatStillHolds) {
    constexpr int kPeakOfRPentomino = 319;
    for (int generation = 0; generation < 1200; ++generation) run(1);
    session_.seek(600);
    const std::vector<PopulationSample> samples = frame().samples;
    EXPECT_LE(samples.size(), 300U);
    EXPECT_EQ(samples.front().generation, 0);
    EXPECT_EQ(samples.back().generation, 1200);
    EXPECT_EQ(std::ranges::max(samples, {}, &PopulationSample::population).population, kPeakOfRPentomino);
    click({500, 500});
    run(700);
    EXPECT_EQ(std::ranges::count_if(frame().samples, [](const auto& one) { return one.generation > 600; }),
              1);
}

TEST_F(TimeTravel, AnExactStepSurvivesAChangeOfRateAndNotAnotherPattern) {
    Player& player = session_.player();
    player.takePace({30, 4});
    player.slower();
    EXPECT_EQ(player.speed().name(), "30 × 2 a second");
    player.takePace({65536});
    session_.open(Input::fromText("blinker", "3o!"));
    EXPECT_EQ(player.speed().name(), "1 a frame");
}

}  // namespace
}  // namespace vida

// The session, from the side of a window. Nothing here is timed: a test waits for what must come.
#include "session/session.h"

#include <numeric>
#include <set>

#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

const Pattern kDrawnGlider{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};

class Sessions : public testing::Test {
protected:
    Sessions() { keepStateUnder(folder_.path()); }

    void open(const vida::Setup& setup, const std::optional<std::string>& engine = "cpu") {
        session_.emplace(enginesFor(engine), Session::Options{setup});
        lookAt(Rect::centred(64, 64));
    }

    void lookAt(const Rect& cells) { session_->look({{0, cells}, {0, cells}}); }

    Frame frameWhere(const std::function<bool(const Frame&)>& isWanted) {
        std::shared_ptr<const Frame> frame;
        EXPECT_TRUE(eventually([&] { return isWanted(*(frame = session_->takeFrame())); }));
        return *frame;
    }

    Frame perform(const Session::Command& command) {
        const std::uint64_t number = session_->post(command);
        return frameWhere([&](const Frame& frame) { return frame.commandsDone >= number; });
    }

    void click(Point cell) {
        session_->post([cell](SessionState& state) { state.editor().press(cell, 1, false); });
        session_->post([](SessionState& state) { state.editor().release(); });
    }

    static Pattern cellsIn(const Frame& frame) {
        const auto& [topology, grid, onGpu, counts, tintsOnGpu, tints] = frame.cells->counts;
        Pattern cells;
        for (Coord y = grid.bins.top; y < grid.bins.bottom; ++y) {
            for (Coord x = grid.bins.left; x < grid.bins.right; ++x) {
                if (counts[grid.indexOf({x, y})] != 0) cells.add(topology.anchor() + Point{x, y});
            }
        }
        return cells;
    }

    Folder folder_;
    std::optional<Session> session_;
};

TEST_F(Sessions, EditsAndStepsKeepTheirOrder) {
    open({}, std::nullopt);
    Dice dice(1);
    Pattern expected;
    for (int move = 0; move < 300; ++move) {
        const Pattern cell{{dice.between(-3, 3), dice.between(-3, 3)}};
        if (move % 20 == 19) {
            session_->post([](SessionState& state) { state.stepBy(1); });
            expected = referenceAfter({}, expected, 1);
        } else {
            click(cell.bounds().corner());
            expected.contains(cell.bounds().corner()) ? expected.remove(cell) : expected.add(cell);
        }
    }
    const Frame frame = perform([](SessionState&) {});
    EXPECT_EQ(cellsIn(frame), expected);
    EXPECT_EQ(frame.generation, 15);
    EXPECT_EQ(frame.statistics.population, expected.population());
}

TEST_F(Sessions, AResetKeepsASoupWithinItsLetters) {
    const auto draw = [](const TextSetup&, const Limits&) { return Document{.cells = kDrawnGlider}; };
    open({.text = TextSetup{.draw = draw}, .soup = SoupSetup{1}, .topology = Topology::board(16, 16)});
    perform([](SessionState& state) { state.stepBy(1); });
    EXPECT_EQ(cellsIn(perform([](SessionState& state) { state.reset(); })), kDrawnGlider);
}

TEST_F(Sessions, ARunTakesOneStepForEachFrameThatIsShown) {
    open({.pattern = "glider", .topology = Topology::board(16, 16)});
    session_->post([](SessionState& state) { state.player().setRunning(true); });
    for (int generation = 1; generation <= 20; ++generation) {
        const Frame frame = frameWhere([&](const Frame& next) { return next.generation >= generation; });
        ASSERT_EQ(frame.generation, generation);
        EXPECT_EQ(cellsIn(frame),
                  referenceAfter(frame.ruleAndGrid, kDrawnGlider.moved({-1, -1}), generation));
    }
}

TEST_F(Sessions, LongWorkShowsProgressServesTheViewAndStopsWithoutLosingEdits) {
    open({.pattern = "glider"});
    const auto endless = [](SessionState& state) {
        while (true) state.limits().poll(0.25);
    };
    const std::uint64_t toil = session_->post(endless, "Toiling");
    click({20, 20});
    const Frame busy = frameWhere([&](const Frame& frame) { return frame.runningCommand == toil; });
    EXPECT_EQ(busy.activity->label, "Toiling");
    EXPECT_EQ(busy.activity->done, 0.25);

    lookAt(Rect::centred(300, 300));
    const Frame panned =
        frameWhere([](const Frame& frame) { return frame.cells->counts.grid.size().width >= 300; });
    EXPECT_EQ(cellsIn(panned), kDrawnGlider);
    EXPECT_EQ(panned.commandsDone, 0U);

    session_->interrupt(toil);
    EXPECT_EQ(perform([](SessionState&) {}).statistics.population, 6);
    session_->post(endless);  // closing stops it too
}

TEST_F(Sessions, CommandsGoOnBesideALongStepAndCancelEndsIt) {
    const Rule neverSettles = Rule::parse("B34/S34");
    open({.soup = SoupSetup{}, .rule = neverSettles, .topology = Topology::board(512, 512)});
    perform([](SessionState& state) { state.goTo(powerOfTwo(60)); });
    EXPECT_EQ(frameWhere([](const Frame& frame) { return frame.activity.has_value(); }).runningCommand, 0U);
    const Frame stopped = perform(&SessionState::cancel);
    EXPECT_FALSE(stopped.midStep || stopped.activity);
    EXPECT_GT(stopped.generation, 0);
}

TEST_F(Sessions, GoingForwardJumpsAndThenShowsEachOfTheLastGenerations) {
    constexpr int kTarget = 100;
    open({.pattern = "glider"});
    const std::uint64_t jumpsBefore = perform([](SessionState&) {}).cells->jumps;
    session_->post([](SessionState& state) { state.goTo(kTarget); });
    std::set<std::uint64_t> jumps;
    for (int generation = kTarget - kFramesToWarm; generation <= kTarget; ++generation) {
        const Frame frame = frameWhere([&](const Frame& next) { return next.generation >= generation; });
        ASSERT_EQ(frame.cells->generation, generation);
        EXPECT_EQ(frame.midStep, generation < kTarget);
        jumps.insert(frame.cells->jumps);
    }
    EXPECT_THAT(jumps, testing::ElementsAre(testing::Gt(jumpsBefore)));
    EXPECT_EQ(perform(&SessionState::undo).generation, 0);
}

TEST_F(Sessions, AShortWayForwardIsNoJumpAndCanBeStoppedOrAddedTo) {
    open({.pattern = "glider"});
    const std::uint64_t jumpsBefore = perform([](SessionState&) {}).cells->jumps;
    session_->post([](SessionState& state) {
        state.goTo(kFramesToWarm);
        state.stepBy(1);
    });
    const Frame arrived = frameWhere([](const Frame& frame) { return frame.generation > kFramesToWarm; });
    EXPECT_FALSE(arrived.midStep);

    session_->post([](SessionState& state) { state.goTo(kFramesToWarm + 3); });
    const Frame further =
        frameWhere([](const Frame& frame) { return frame.generation == kFramesToWarm + 3; });
    EXPECT_EQ(further.cells->jumps, arrived.cells->jumps);
    EXPECT_EQ(arrived.cells->jumps, jumpsBefore);

    const Frame stopped = perform([](SessionState& state) {
        state.goTo(100);
        state.cancel();
    });
    EXPECT_EQ(stopped.generation, 100 - kFramesToWarm);
    EXPECT_FALSE(stopped.midStep);
}

TEST_F(Sessions, AListenerHearsOnlyOfTheArrival) {
    open({.pattern = "glider"});
    const auto heard = std::make_shared<std::atomic<int>>();
    session_->post([heard](SessionState& state) {
        state.onEveryStep([heard] { ++*heard; });
        state.goTo(100);
    });
    frameWhere([](const Frame& frame) { return frame.generation == 100; });
    EXPECT_EQ(*heard, 1);
}

TEST_F(Sessions, AListenerHearsOfEveryStep) {
    open({.pattern = "glider"});
    const auto heard = std::make_shared<std::vector<BigInt>>();
    session_->post([heard](SessionState& state) {
        state.onEveryStep([heard, &state] {
            heard->push_back(state.countPresent({0, {0, 0, 1, 1}})->generation);
        });
        state.player().setSpeed({3});
        state.player().setRunning(true);
    });
    frameWhere([](const Frame& frame) { return frame.generation >= 30; });
    session_.reset();
    ASSERT_GE(heard->size(), 10U);
    for (std::size_t step = 0; step < heard->size(); ++step) EXPECT_EQ((*heard)[step], 3 * (step + 1));
}

TEST_F(Sessions, CountsAnOverviewOnlyWhenAskedAndChanged) {
    const Topology board = Topology::board(1000, 600);
    const CountRequest near{0, Rect::centred(64, 64)};
    const auto totalOf = [](const Frame& frame) {
        const std::vector<std::uint32_t>& counts = frame.overview->counts.onHost;
        return std::accumulate(counts.begin(), counts.end(), 0U);
    };
    for (const int level : {2, 6}) {
        open({.soup = SoupSetup{}, .topology = board});
        EXPECT_EQ(perform([](SessionState&) {}).overview, nullptr);

        session_->look({near, near, std::nullopt, CountRequest{level, board.extent()}});
        const Frame first = perform([](SessionState&) {});
        EXPECT_EQ(totalOf(first), first.statistics.population);
        EXPECT_EQ(perform([](SessionState&) {}).overview, first.overview);

        session_->post([](SessionState& state) { state.goTo(30); });
        const Frame later = frameWhere([](const Frame& frame) { return frame.generation == 30; });
        EXPECT_EQ(totalOf(later), later.statistics.population);

        lookAt(near.cells);
        EXPECT_EQ(perform([](SessionState&) {}).overview, nullptr);
    }
}

TEST_F(Sessions, AsksBeforeReplacingDrawingAndForgetsWhatWasDismissed) {
    open({});
    click({0, 0});
    const auto openBlinker = [](SessionState& state) { state.open(Input::fromText("blinker", "3o!")); };
    EXPECT_EQ(perform(openBlinker).statistics.population, 1);
    EXPECT_EQ(session_->takeNotices().back().kind, Notice::Kind::AskToSave);
    session_->post(&SessionState::dismiss);
    EXPECT_EQ(perform(&SessionState::proceed).statistics.population, 1);
    session_->post(openBlinker);
    EXPECT_EQ(perform(&SessionState::proceed).statistics.population, 3);
}

TEST_F(Sessions, AutosavesAnEditWithNothingElseHappening) {
    open({});
    perform([](SessionState&) {});
    click({3, 4});
    ASSERT_TRUE(eventually([&] { return folder_.has("vida/drawing-1"); }));
    EXPECT_EQ(cellsOf(folder_.read("vida/drawing-1")), (Pattern{{3, 4}}));
}

TEST_F(Sessions, AutosavesTheLastEditAsItCloses) {
    open({});
    click({3, 4});
    perform([](SessionState&) {});
    session_.reset();
    EXPECT_EQ(cellsOf(folder_.read("vida/drawing-1")), (Pattern{{3, 4}}));
}

TEST_F(Sessions, SaysThatAHugeBoardIsNotAutosavedEvenIfItIsEmpty) {
    open({.topology = Topology::board(40000, 40000)});
    perform([](SessionState&) {});
    EXPECT_THAT(session_->takeNotices(),
                testing::Contains(testing::Field(&Notice::text, HasSubstr("too large to autosave"))));
}

TEST_F(Sessions, AnErrorNamesItsCommandAndTheRestGoOn) {
    open({});
    const std::uint64_t bad = session_->post([](SessionState& state) { state.paste("2b?o!"); });
    click({0, 0});
    EXPECT_EQ(perform([](SessionState&) {}).statistics.population, 1);
    const Notice notice = session_->takeNotices().back();
    EXPECT_EQ(notice.kind, Notice::Kind::Error);
    EXPECT_EQ(notice.command, bad);
}

TEST_F(Sessions, IdentifiesOnAnotherThread) {
    open({.pattern = "glider"});
    session_->post(&SessionState::identify);
    const Frame frame = frameWhere([](const Frame& next) { return next.identification.verdict != nullptr; });
    EXPECT_THAT(describe(*frame.identification.verdict), HasSubstr("c/4 diagonal"));
    EXPECT_FALSE(perform([](SessionState& session) { session.identifier().close(); }).identification.isOpen);
}

TEST(Player, SlowerAndFasterAreOpposites) {
    History history(Simulation(enginesFor("cpu"), {}, {}), {}, {});
    Player player(history);
    player.setSpeed({4});
    std::vector<std::string> speeds;
    for (; speeds.empty() || speeds.back() != player.speed().name(); player.slower())
        speeds.push_back(player.speed().name());
    EXPECT_THAT(speeds,
                testing::ElementsAre("4 a frame", "2 a frame", "1 a frame", "30 a second", "15 a second",
                                     "8 a second", "4 a second", "2 a second", "1 a second"));
    for (; !speeds.empty(); speeds.pop_back(), player.faster())
        EXPECT_EQ(player.speed().name(), speeds.back());
}

}  // namespace
}  // namespace vida

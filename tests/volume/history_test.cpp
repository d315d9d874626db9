#include "volume/session/history.h"

#include "core/errors.h"
#include "support/volumes.h"
#include "volume/session/orbiter.h"
#include "volume/session/slice.h"

namespace vida {
namespace {

/// All the cells, kept whole.
struct KeptBox {
    VolumeRule rule;
    Space space;
    BigInt generation;
    std::vector<State> states;

    [[nodiscard]] static KeptBox of(VolumeEngine& engine) {
        return {engine.rule(), engine.space(), engine.generation(), statesOf(engine)};
    }
    [[nodiscard]] KeptBox next() const {
        const auto engine = makeVolume("reference", rule, space);
        writeStates(*engine, space.box(), states, {});
        engine->setGeneration(generation);
        engine->run(1, {});
        return of(*engine);
    }
    bool operator==(const KeptBox&) const = default;
};

/// Does the same at random to a history and to a model, which has every generation of every step.
class HistoryTrial {
public:
    HistoryTrial(const std::string& engine, unsigned seed, std::uint64_t memory, Seconds snapshotGap)
        : dice_(seed),
          memory_(memory),
          history_({{.engine = engine}, testContext, {.memory = memory}, snapshotGap}) {
        startAfresh();
    }

    void actAndCompare() {
        const auto act =
            dice_.among({&HistoryTrial::run, &HistoryTrial::run, &HistoryTrial::draw, &HistoryTrial::draw,
                         &HistoryTrial::undo, &HistoryTrial::undo, &HistoryTrial::redo, &HistoryTrial::goBack,
                         &HistoryTrial::goBack, &HistoryTrial::changeRule, &HistoryTrial::startAfresh});
        (this->*act)();
        history_.endStep();
        ASSERT_TRUE(KeptBox::of(history_.engine()) == steps_[step_].present());
        ASSERT_LE(history_.snapshotBytes(), memory_ / 4);
    }

private:
    struct Line {
        std::vector<KeptBox>
            boxes;  ///< the last state of each generation since the start; some may lie ahead
        std::size_t place = 0;

        KeptBox& present() { return boxes[place]; }
    };

    void pushIfChanged(Line line) {
        line.boxes.resize(line.place + 1);
        if (line.present() != steps_[step_].present()) push(line);
    }

    void push(Line line) {
        steps_.resize(steps_.empty() ? 0 : step_ + 1);
        step_ = steps_.size();
        steps_.push_back(std::move(line));
    }

    void startAfresh() {
        const VolumeSetup setup{
            .soup = VolumeSoup{0.4, static_cast<std::uint64_t>(dice_.between(0, 99)), Int3(3)},
            .rule = VolumeRule::parse("3D2..6/3,4"),
            .size = dice_.among({Int3(5, 4, 6), Int3(33, 3, 3)})};
        const LoadedVolume expected = loadVolume("reference", setup);
        history_.startAfresh(expected.engine->rule(), expected.engine->space(), setup.soup);
        push({{KeptBox::of(*expected.engine)}});
    }

    void run() {
        Line line = steps_[step_];
        for (int count = dice_.between(1, 3); count > 0; --count) {
            for (BigInt left = 2; left > 0;) left -= history_.advance(left, kNoDeadline);
            line.place += 2;
            while (line.boxes.size() <= line.place) line.boxes.push_back(line.boxes.back().next());
        }
        push(line);
    }

    void draw() {
        Line line = steps_[step_];
        const Int3 size = line.present().space.size;
        const State ink = dice_.between(0, 1);
        for (int count = dice_.between(1, 4); count > 0; --count) {
            const Int3 cell{dice_.between(0, size.x - 1), dice_.between(0, size.y - 1),
                            dice_.between(0, size.z - 1)};
            history_.paint(std::array{cell, cell}, ink);
            line.present().states[(cell.z * size.y + cell.y) * size.x + cell.x] = ink;
        }
        pushIfChanged(line);
    }

    void changeRule() {
        Line line = steps_[step_];
        const VolumeRule rule = VolumeRule::parse(dice_.among({"3D2..6/3,4", "3D4..9/4,5", "2-5/3,4/5/M"}));
        history_.changeRule(rule);
        line.present().rule = rule;
        for (State& state : line.present().states) state = state < rule.states ? state : 0;
        pushIfChanged(line);
    }

    void goBack() {
        Line line = steps_[step_];
        line.place = dice_.between(0, static_cast<int>(line.place));
        history_.goBackTo(line.present().generation);
        if (line.place != steps_[step_].place) push(line);
    }

    void undo() {
        ASSERT_EQ(history_.undo(), step_ > 0);
        if (step_ > 0) --step_;
    }

    void redo() {
        ASSERT_EQ(history_.redo(), step_ + 1 < steps_.size());
        if (step_ + 1 < steps_.size()) ++step_;
    }

    Dice dice_;
    std::uint64_t memory_;
    VolumeHistory history_;
    std::vector<Line> steps_;
    std::size_t step_ = 0;
};

TEST(VolumeHistory, AgreesWithKeepingEveryState) {
    constexpr std::uint64_t kTight = 4000;  // holds a few snapshots
    for (unsigned seed = 0; seed < 9; ++seed) {
        SCOPED_TRACE(seed);
        HistoryTrial trial(seed == 0 ? "fragment" : "reference", seed, seed % 3 == 1 ? kTight * 4 : 1 << 30,
                           Seconds(seed % 3 == 2 ? 1e6 : 0));
        for (int count = 0; count < 60; ++count) ASSERT_NO_FATAL_FAILURE(trial.actAndCompare());
    }
}

TEST(VolumeHistory, AnEditThatLiesAheadStillCountsAndIsMetAgain) {
    VolumeHistory history({{.engine = "cpu"}, {}, {}});
    history.startAfresh(VolumeRule::parse("3D0..26/"), {Int3(8)}, std::nullopt);
    history.advance(5, kNoDeadline);
    history.paint(std::array{Int3(1)}, 1);
    const auto edit = history.lastEdit();
    history.goBackTo(2);
    EXPECT_TRUE(history.hasEditAhead());
    EXPECT_EQ(history.lastEdit(), edit);
    EXPECT_EQ(history.engine().statistics().population, 0);
    EXPECT_EQ(history.advance(100, kNoDeadline), 3);
    EXPECT_FALSE(history.hasEditAhead());
    EXPECT_EQ(history.engine().statistics().population, 1);

    ASSERT_TRUE(history.undo());
    history.changeRule(VolumeRule());
    EXPECT_TRUE(history.lastEdit().has_value());
}

TEST(VolumeHistory, AnInterruptedReplayLeavesAWholeGenerationAndRedoGoesOn) {
    int pollsLeft = -1;
    const auto watch = [&](Progress /*done*/) {
        if (pollsLeft-- == 0) throw Interrupted();
    };
    const VolumeRule rule = VolumeRule::parse("3D2..6/3,4");
    for (int polls = 0; polls < 4; ++polls) {
        VolumeHistory history({{.engine = "cpu"}, {}, {.watcher = watch}, Seconds(1e6)});
        history.startAfresh(rule, {Int3(8)}, VolumeSoup{0.3, 1});
        std::vector<KeptBox> generations{KeptBox::of(history.engine())};
        for (int count = 0; count < 6; ++count) {
            history.advance(1, kNoDeadline);
            history.endStep();
            generations.push_back(generations.back().next());
        }
        pollsLeft = polls;
        EXPECT_THROW(history.undo(), Interrupted);
        EXPECT_TRUE(KeptBox::of(history.engine()) ==
                    generations.at(history.engine().generation().toUint64()));
        ASSERT_TRUE(history.redo());
        EXPECT_TRUE(KeptBox::of(history.engine()) == generations[5]);
    }
}

TEST(VolumeHistory, AFileWithNoRoomForASnapshotKeepsItsCellsAndUndoesEdits) {
    const VolumeSetup setup{.pattern = "bays-glider"};
    std::unique_ptr<VolumeEngine> engine = loadVolume("cpu", setup).engine;
    VolumeHistory history({{.engine = "cpu"}, {}, {.memory = engine->memoryUsed()}});
    history.open(std::move(engine), setup);
    history.advance(4, kNoDeadline);
    const KeptBox ran = KeptBox::of(history.engine());
    history.paint(std::array{Int3(0)}, 1);
    EXPECT_TRUE(history.undo());
    EXPECT_THROW(history.undo(), InputError);
    EXPECT_TRUE(KeptBox::of(history.engine()) == ran);
}

TEST(VolumeHistory, RestartsOnTheCpuWithTheSameCells) {
    VolumeHistory history({{.engine = "fragment"}, testContext, {}});
    history.startAfresh(VolumeRule::parse("3D2..6/3,4"), {Int3(8)}, VolumeSoup{0.3, 1});
    history.paint(std::array{Int3(1), Int3(2), Int3(3)}, 1);
    history.advance(3, kNoDeadline);
    const KeptBox before = KeptBox::of(history.engine());
    history.restartOnCpu();
    EXPECT_EQ(history.engine().name(), "cpu");
    EXPECT_TRUE(KeptBox::of(history.engine()) == before);
}

TEST(VolumeSlice, FindsTheCellThatIsDrawnAtAPixelFromAnySide) {
    const Box box{{}, {9, 14, 20}};
    Dice dice(1);
    for (int round = 0; round < 100; ++round) {
        Orbiter orbiter({dice.between(0, 359) + 0.5, dice.between(-80, 80) + 0.5});
        orbiter.resize({640, 480}, 0);
        orbiter.fit(box);
        orbiter.arrive();
        const Int3 cell{dice.between(0, 8), dice.between(0, 13), dice.between(0, 19)};
        const VolumeSlice slice{round % 3, cell[round % 3]};
        glm::dvec3 face = glm::dvec3(cell) + 0.5;
        face[slice.axis] += orbiter.camera().eye()[slice.axis] > face[slice.axis] ? 0.5 : -0.5;
        const glm::dvec2 pixel = orbiter.camera().pixelOf(face, orbiter.size()).value();
        EXPECT_TRUE(slice.cellAt(pixel, orbiter.camera(), orbiter.size(), box) == cell) << round;
    }
}

}  // namespace
}  // namespace vida

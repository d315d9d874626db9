#include "window/editor.h"

#include "support/cells.h"
#include "window/actions.h"
#include "window/navigator.h"

namespace vida {
namespace {

constexpr std::uint64_t kBudget = 64 << 20;

struct State {
    Pattern cells;
    BigInt generation;
    std::string ruleAndGrid;

    bool operator==(const State&) const = default;
};

State stateOf(History& history) {
    history.replay(kNoDeadline);
    EXPECT_EQ(history.generation(), history.engine().generation());
    return {history.engine().read(kEverywhere), history.engine().generation(),
            history.engine().ruleAndGrid().name()};
}

class Editing : public testing::TestWithParam<EngineKind> {};

INSTANTIATE_TEST_SUITE_P(Engines, Editing,
                         testing::Values(EngineKind::Gpu, EngineKind::Cpu, EngineKind::HashLife,
                                         EngineKind::Reference),
                         [](const auto& test) { return std::string(nameOf(test.param)); });

TEST_P(Editing, AnyRunOfEditsAndStepsCanBeUndoneAndRedone) {
    Machine machine = machineFor(GetParam());
    for (unsigned seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        const Rect area = Rect::centred(40, 40);
        const Topology board =
            seed % 2 == 0 && GetParam() != EngineKind::HashLife ? Topology::board(100, 100) : Topology();
        History history(start(machine, {.pattern = "acorn", .topology = board}, 0).simulation, {}, kBudget);
        Editor editor(history);
        const State first = stateOf(history);
        for (int move = 0; move < 30; ++move) {
            const Rect region = dice.within(area, 15);
            editor.select(region);
            switch (dice.between(0, 9)) {
                case 0:
                    editor.beginStroke(region.corner(), dice.between(1, 3)), editor.continueStroke({}),
                        editor.endStroke();
                    break;
                case 1:
                    editor.fillSelection(dice.soup());
                    break;
                case 2:
                    editor.transform(static_cast<Transform>(dice.between(0, 3)));
                    break;
                case 3:
                    editor.beginPaste(cellsOf("3o$o$bo!")), editor.stamp(region.corner()), editor.endPaste();
                    break;
                case 4:
                    history.startAfresh({{}, board}, SoupSetup{0.4, seed, region});
                    break;
                case 5:
                    history.changeRuleAndGrid({Rule::parse(dice.among({"B36/S23", "B3/S23"})), board});
                    break;
                case 6:
                    history.rewindTo(history.generation() - dice.between(1, 9));
                    break;
                case 7:
                    history.undo();
                    break;
                default:
                    history.advance(dice.between(1, 12), kNoDeadline);
            }
        }
        std::vector<State> states{stateOf(history)};
        while (history.undo()) states.push_back(stateOf(history));
        EXPECT_TRUE(states.back() == first) << "seed " << seed;
        for (states.pop_back(); !states.empty(); states.pop_back()) {
            ASSERT_TRUE(history.redo());
            ASSERT_TRUE(stateOf(history) == states.back()) << "seed " << seed;
        }
    }
}

TEST(History, StepsBackThroughSnapshotsWithinItsBudget) {
    constexpr std::uint64_t kSmallBudget = 1 << 20;
    Machine machine = machineFor(EngineKind::Cpu);
    const vida::Setup setup{.soup = SoupSetup{}, .topology = Topology::board(1024, 1024)};
    History history(start(machine, setup, 0).simulation, setup.soup, kSmallBudget);
    while (history.bytes() < kSmallBudget / 4) history.advance(64, kNoDeadline);
    const State earlier = stateOf(history);
    history.advance(3, kNoDeadline);
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(history.rewindTo(history.generation() - 1));
    EXPECT_TRUE(stateOf(history) == earlier);
    EXPECT_LE(history.bytes(), kSmallBudget);
    ASSERT_TRUE(history.reset());
    EXPECT_EQ(stateOf(history).cells, Soup(0.5, 0).cellsIn(Rect::centred(1024, 1024)));
}

TEST(History, AnEditCostsItsOwnSizeEvenWithNoRoomForTheBoard) {
    Machine machine = machineFor(EngineKind::Cpu);
    History history(
        start(machine, {.soup = SoupSetup{}, .topology = Topology::board(4096, 4096)}, 0).simulation, {},
        1 << 20);
    EXPECT_FALSE(history.canReplay());
    const State before = stateOf(history);
    Editor editor(history);
    editor.beginStroke({}, 1);
    editor.endStroke();
    EXPECT_LT(history.bytes(), 4096U);
    EXPECT_FALSE(stateOf(history) == before);
    EXPECT_TRUE(history.undo());
    EXPECT_TRUE(stateOf(history) == before);
}

TEST(History, ForgetsTheOldestEditsToKeepToItsBudget) {
    constexpr std::uint64_t kSmallBudget = 1 << 20;
    Machine machine = machineFor(EngineKind::Cpu);
    History history(Simulation(machine, {}, 0), {}, kSmallBudget);
    Editor editor(history);
    editor.beginPaste(Soup(0.5, 1).cellsIn(Rect::centred(512, 512)));
    history.advance(7, kNoDeadline);
    for (int i = 0; i < 60; ++i) editor.stamp({Coord{600} * i, 0});
    EXPECT_LE(history.bytes(), kSmallBudget);
    int undone = 0;
    while (history.undo()) ++undone;
    EXPECT_GT(undone, 10);
    EXPECT_EQ(stateOf(history).cells.population(), (60 - undone) * editor.paste()->population());
}

TEST(Editor, AStrokeHasNoGapsAndItsFirstCellDecides) {
    Machine machine = machineFor(EngineKind::Cpu);
    History history(Simulation(machine, {}, 0), {}, kBudget);
    Editor editor(history);
    const Point far{1'000'000'000'000'000, 0};
    for (const std::uint64_t expected : {41U, 0U}) {
        editor.beginStroke(far, 1);
        editor.continueStroke(far + Point{-40, 13});
        editor.endStroke();
        EXPECT_EQ(stateOf(history).cells.population(), expected);
    }
}

TEST(Editor, FourTurnsOfASelectionChangeNothing) {
    Machine machine = machineFor(EngineKind::Cpu);
    History history(start(machine, {.pattern = "acorn"}, 0).simulation, {}, kBudget);
    Editor editor(history);
    editor.select({0, 0, 8, 3});
    const Pattern acorn = stateOf(history).cells;
    editor.transform(Transform::RotateClockwise);
    EXPECT_EQ(stateOf(history).cells.normalised(),
              acorn.transformed(Transform::RotateClockwise).normalised());
    for (int i = 0; i < 3; ++i) editor.transform(Transform::RotateClockwise);
    EXPECT_EQ(stateOf(history).cells, acorn);
}

TEST(Navigator, ZoomKeepsTheCellUnderTheCursor) {
    Navigator navigator;
    navigator.resize({800, 600}, 0);
    navigator.jumpTo({{{1'000'000'000'000'000, -7}}, 0.3});
    const SubcellPoint under = navigator.view().pointAt({100, 500});
    navigator.zoom(3, {100, 500});
    for (; navigator.isGliding(); navigator.glide(Seconds(0.016)))
        EXPECT_NEAR((navigator.view().pointAt({100, 500}) - under).x, 0, 1e-6);
    EXPECT_GT(navigator.view().zoom, 0.9);
}

TEST(Actions, NoKeyDoesTwoThings) {
    for (const Action& action : actions()) EXPECT_EQ(actionFor(action.firstKey()), &action) << action.label;
}

}  // namespace
}  // namespace vida

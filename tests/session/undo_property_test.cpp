// Random edits and runs, each checked against a plain model, and then all undone and redone.
#include <map>

#include "session/editor.h"
#include "support/cells.h"

namespace vida {
namespace {

/// The state of each cell that is not 0.
using PlainCells = std::map<Point, State>;

PlainCells setOf(const Pattern& pattern) {
    PlainCells cells;
    pattern.forEachCell([&](Point cell) { cells[cell] = pattern.at(cell); });
    return cells;
}

Pattern patternOfSet(const PlainCells& cells) {
    Pattern pattern;
    for (const auto& [cell, state] : cells) pattern.add(cell, state);
    return pattern;
}

State stateIn(const PlainCells& cells, Point cell) {
    return cells.contains(cell) ? cells.at(cell) : 0;
}

void setState(PlainCells& cells, Point cell, State state) {
    cells.erase(cell);
    if (state != 0) cells[cell] = state;
}

PlainCells laidOver(PlainCells upper, const PlainCells& lower) {
    upper.insert(lower.begin(), lower.end());
    return upper;
}

PlainCells mappedSet(const PlainCells& cells, const std::function<Point(Point)>& map) {
    PlainCells images;
    for (const auto& [cell, state] : cells) images[map(cell)] = state;
    return images;
}

PlainCells setWithin(PlainCells cells, const Rect& region) {
    std::erase_if(cells, [&](const auto& cell) { return !region.contains(cell.first); });
    return cells;
}

PlainCells setOutside(PlainCells cells, const Rect& region) {
    std::erase_if(cells, [&](const auto& cell) { return region.contains(cell.first); });
    return cells;
}

PlainCells everyCellOf(const Rect& region) {
    PlainCells cells;
    for (Coord y = region.top; y < region.bottom; ++y) {
        for (Coord x = region.left; x < region.right; ++x) cells[{x, y}] = 1;
    }
    return cells;
}

Rect boundsOfSet(const PlainCells& cells) {
    Rect bounds;
    for (const auto& [cell, state] : cells) bounds = bounds | Rect::at(cell, 1, 1);
    return bounds;
}

/// The board is two layers: what goes with the selection, and the rest.
struct PlainBoard {
    PlainCells lifted;
    PlainCells rest;
    Rect selection;
    BigInt generation;
    RuleAndGrid ruleAndGrid;

    [[nodiscard]] PlainCells cells() const { return laidOver(lifted, rest); }
    void setCells(const PlainCells& all) {
        lifted = setWithin(all, selection);
        rest = setOutside(all, selection);
    }
    [[nodiscard]] PlainCells stepped(const PlainCells& layer, int generations = 1) const {
        return setOf(referenceAfter(ruleAndGrid, patternOfSet(layer), generations));
    }
};

/// Does each thing both to an editor and to a PlainBoard.
class TwinEditor {
public:
    /// It starts under the first of the rules, and changes between them.
    TwinEditor(const std::string& engine, const std::array<Rule, 2>& rules, const Topology& topology,
               const History::Settings& settings, unsigned seed)
        : dice_(seed),
          rules_(rules),
          history_(load(enginesFor(engine), {.pattern = "acorn", .rule = rules[0], .topology = topology}, {})
                       .simulation,
                   {}, settings) {
        plain_.ruleAndGrid = history_.simulation().ruleAndGrid();
        plain_.rest = setOf(history_.present().engine().read(kEverywhere));
        selectSomething();
    }

    static constexpr int kKindsOfMove = 21;

    void makeMove(int kind) {
        using Move = void (TwinEditor::*)();
        constexpr std::array<Move, kKindsOfMove> kMoves{
            &TwinEditor::stroke,      &TwinEditor::line,          &TwinEditor::symmetricStroke,
            &TwinEditor::clickInside, &TwinEditor::paste,         &TwinEditor::fill,
            &TwinEditor::toggle,      &TwinEditor::symmetricFill, &TwinEditor::eraseOutside,
            &TwinEditor::nudge,       &TwinEditor::dragSelection, &TwinEditor::turn,
            &TwinEditor::stepInside,  &TwinEditor::stepOutside,   &TwinEditor::startAfresh,
            &TwinEditor::changeRule,  &TwinEditor::run,           &TwinEditor::runAndRewind,
            &TwinEditor::undo,        &TwinEditor::passOverCells, &TwinEditor::pasteAndNudge};
        if (dice_.between(0, 2) == 0) selectSomething();
        choosePen();
        before_ = plain_;
        (this->*kMoves[kind])();
        expectBoard(plain_);
        EXPECT_TRUE(editor_.selection() == plain_.selection);
    }

    void undoAndRedoAll() {
        for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
            ASSERT_TRUE(history_.undo());
            expectBoard(step->before);
            expectSelectionBack(*step, step->before);
        }
        EXPECT_FALSE(history_.undo());
        for (const Step& step : steps_) {
            ASSERT_TRUE(history_.redo());
            expectBoard(step.after);
            expectSelectionBack(step, step.after);
        }
    }

private:
    static constexpr Rect kArea = Rect::centred(24, 24);

    struct Step {
        PlainBoard before, after;
        bool keepsSelection = false;
    };

    void expectBoard(const PlainBoard& expected) {
        Engine& engine = history_.present().engine();
        EXPECT_EQ(engine.read(kEverywhere), patternOfSet(expected.cells()));
        EXPECT_EQ(engine.generation(), expected.generation);
        EXPECT_EQ(history_.generation(), expected.generation);
        EXPECT_EQ(engine.ruleAndGrid().name(), expected.ruleAndGrid.name());
    }

    void expectSelectionBack(const Step& step, const PlainBoard& expected) {
        const auto selection = history_.takeSelection();
        EXPECT_TRUE(selection == (step.keepsSelection ? std::optional(expected.selection) : std::nullopt));
    }

    /// For what is always a step.
    void become(const PlainCells& cells) {
        plain_.setCells(cells);
        steps_.push_back({before_, plain_});
    }
    /// Drawing that changes no cell is no step.
    void draw(const PlainCells& cells) {
        if (cells != plain_.cells()) become(cells);
    }
    void noteLayersChanged() {
        if (plain_.cells() != before_.cells()) steps_.push_back({before_, plain_, true});
    }
    void paint(const PlainCells& touched, bool erases) {
        PlainCells cells = plain_.cells();
        for (const auto& [cell, state] : touched) setState(cells, cell, erases ? 0 : pen_);
        draw(cells);
    }
    [[nodiscard]] bool isDrawn(Point cell) const { return stateIn(plain_.cells(), cell) == pen_; }

    [[nodiscard]] int states() const { return plain_.ruleAndGrid.rule.states(); }
    void choosePen() {
        pen_ = static_cast<State>(states() > 2 ? dice_.between(0, states() - 1) : 1);
        if (states() > 2) editor_.setDrawingState(pen_);
    }

    /// With one more cell in any state, where there is a choice.
    Pattern someGlider() {
        Pattern cells = cellsOf("3o$o$bo!").normalised().moved({-1, -1});
        if (states() > 2) cells.add({1, 1}, static_cast<State>(dice_.between(2, states() - 1)));
        return cells;
    }

    void gesture(Point from, Point to, Coord brush = 1, bool shift = false) {
        editor_.press(from, brush, shift);
        editor_.drag(to);
        editor_.release();
    }
    void select(const Rect& region) {
        gesture(region.corner(), {region.right - 1, region.bottom - 1}, 1, true);
        plain_.selection = region;
        plain_.setCells(plain_.cells());
        before_ = plain_;
    }
    void selectSomething() { select(dice_.within(kArea, 15)); }
    /// An odd square, whose middle cell it gives.
    Point selectSquare() {
        const Point middle = someCell();
        select(Rect::at(middle, 1, 1).grown(dice_.between(1, 5)));
        return middle;
    }
    Point someCell() { return dice_.within(kArea, 1).corner(); }
    Point someDirection() { return dice_.among<Point>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}}); }

    void stroke() {
        const Point from{plain_.selection.left - 1, someCell().y};
        const int length = dice_.between(0, 12);
        const int reach = dice_.between(0, 1);
        gesture(from, from + Point{length, 0}, 2 * reach + 1);
        paint(everyCellOf(Rect::at(from, length + 1, 1).grown(reach)), isDrawn(from));
    }

    void line() {
        const Point from = someCell();
        const Point way = dice_.among<Point>({{1, 1}, {-1, 1}, {0, -1}, {1, 0}});
        const int length = dice_.between(0, 9);
        PlainCells cells;
        for (int i = 0; i <= length; ++i) cells[from + Point{way.x * i, way.y * i}] = pen_;
        // The second time, all its cells are drawn.
        for (int times = dice_.between(1, 2); times > 0; --times) {
            editor_.pressForLine(from, 1);
            editor_.drag(someCell());
            editor_.drag(from + Point{way.x * length, way.y * length});
            editor_.release();
            paint(cells, std::ranges::includes(plain_.cells(), cells));
            before_ = plain_;
        }
    }

    void symmetricStroke() {
        const Point middle = selectSquare();
        const Point from = middle + Point{1, dice_.between(-3, 3)};
        editor_.setSymmetry(Symmetry::parse("C4_1"));
        gesture(from, from + Point{4, 0});
        editor_.setSymmetry({});

        PlainCells arm = everyCellOf(Rect::at(from, 5, 1));
        PlainCells arms;
        for (int turns = 0; turns < 4; ++turns) {
            arm = mappedSet(arm, [&](Point cell) {
                return middle + Point{middle.y - cell.y, cell.x - middle.x};
            });
            arms.insert(arm.begin(), arm.end());
        }
        paint(arms, isDrawn(from));
    }

    void clickInside() {
        const Point cell = plain_.selection.centre();
        gesture(cell, cell);
        paint({{cell, 1}}, isDrawn(cell));
    }

    void paste() {
        const Pattern shape = someGlider();
        const Point aim = someCell();
        const Point by = someDirection();
        for (int times = dice_.between(0, 3); times > 0; --times) mode_ = editor_.nextPasteMode();
        editor_.beginPaste(shape);
        editor_.aimPaste(aim);
        editor_.stepSelection();
        editor_.nudge(by);
        EXPECT_TRUE(editor_.placePaste());

        const PlainCells pasted = plain_.stepped(setOf(shape.moved(aim + by)));
        PlainCells cells = plain_.cells();
        for (const auto& [cell, one] : everyCellOf(boundsOfSet(pasted))) {
            const State was = stateIn(cells, cell);
            const State comes = stateIn(pasted, cell);
            const State upper = comes != 0 ? comes : was;
            const std::map<PasteMode, State> outcomes{{PasteMode::Or, upper},
                                                      {PasteMode::Copy, comes},
                                                      {PasteMode::Xor, was == comes ? 0 : upper},
                                                      {PasteMode::And, was == comes ? was : 0}};
            setState(cells, cell, outcomes.at(mode_));
        }
        draw(cells);
    }

    [[nodiscard]] PlainCells withSelectionAs(const PlainCells& inside) const {
        PlainCells cells = setOutside(plain_.cells(), plain_.selection);
        for (const auto& [cell, state] : inside) cells[cell] = std::max<State>(pen_, 1);
        return cells;
    }

    /// A fill in a higher state is drawing.
    void fillWith(const PlainCells& inside) {
        pen_ > 1 ? draw(withSelectionAs(inside)) : become(withSelectionAs(inside));
    }

    void fill() {
        const Soup soup = dice_.soup();
        editor_.fillSelection(soup);
        fillWith(setOf(soup.cellsIn(plain_.selection)));
    }

    void toggle() {
        editor_.toggleSelection();
        if (pen_ == 0 || isDrawn(plain_.selection.corner())) return become(withSelectionAs({}));
        fillWith(everyCellOf(plain_.selection));
    }

    void symmetricFill() {
        const Point middle = selectSquare();
        const Soup soup = dice_.soup();
        editor_.fillSelection(soup, Symmetry::parse("D2_+1"));
        PlainCells inside = everyCellOf(plain_.selection);
        std::erase_if(inside, [&](const auto& entry) {
            const Point cell = entry.first;
            return !soup.isLive({cell.x, std::min(cell.y, 2 * middle.y - cell.y)});
        });
        draw(withSelectionAs(inside));
    }

    void eraseOutside() {
        editor_.eraseOutside();
        draw(setWithin(plain_.cells(), plain_.selection));
    }

    void moveLifted(Point by) {
        plain_.lifted = mappedSet(plain_.lifted, [&](Point cell) { return cell + by; });
        plain_.selection = plain_.selection.moved(by);
        noteLayersChanged();
    }

    void nudgeBy(Point by) {
        editor_.nudge(by);
        moveLifted(by);
    }
    void nudge() { nudgeBy(someDirection()); }

    /// With nothing selected, a nudge moves what was just pasted, and leaves what lay under it.
    void pasteAndNudge() {
        editor_.select({});
        while (mode_ != PasteMode::Or) mode_ = editor_.nextPasteMode();
        const Pattern shape = someGlider();
        const Point aim = someCell();
        editor_.beginPaste(shape);
        editor_.stamp(aim);
        editor_.endPaste();

        const PlainCells pasted = setOf(shape.moved(aim));
        draw(laidOver(pasted, plain_.cells()));
        plain_.rest = before_.cells();
        plain_.lifted = pasted;
        plain_.selection = boundsOfSet(pasted);
        expectBoard(plain_);

        before_ = plain_;
        nudge();
    }

    void cutCarried() {
        EXPECT_EQ(editor_.selectedCells(), patternOfSet(plain_.lifted));
        editor_.eraseSelection();
        plain_.lifted.clear();
        plain_.setCells(plain_.cells());
        noteLayersChanged();
    }

    void dragSelection() {
        const Point by{dice_.between(1, 5), dice_.between(-5, 5)};
        gesture(plain_.selection.centre(), plain_.selection.centre() + by);
        moveLifted(by);
    }

    /// Half of a soup goes over the other half, where one of each edit happens to it.
    void passOverCells() {
        select(Rect::centred(12, 12));
        fill();
        select({-6, -6, 0, 6});
        for (const auto move : {&TwinEditor::dragSelection, &TwinEditor::nudge, &TwinEditor::undo,
                                &TwinEditor::turn, &TwinEditor::stepOutside, &TwinEditor::stepInside,
                                &TwinEditor::nudge, &TwinEditor::cutCarried}) {
            before_ = plain_;
            (this->*move)();
            expectBoard(plain_);
        }
    }

    void turn() {
        const auto transform = static_cast<Transform>(dice_.between(0, 3));
        editor_.transform(transform);
        const Rect old = plain_.selection;
        const bool rotates =
            transform == Transform::RotateClockwise || transform == Transform::RotateAnticlockwise;
        if (rotates) plain_.selection = Rect::centred(old.height(), old.width()).moved(old.centre());
        plain_.lifted = mappedSet(plain_.lifted, [&](Point cell) {
            const Point fromFirst = cell - old.corner();
            const Point fromLast = Point{old.right - 1, old.bottom - 1} - cell;
            const std::map<Transform, Point> images{
                {Transform::RotateClockwise, {fromLast.y, fromFirst.x}},
                {Transform::RotateAnticlockwise, {fromFirst.y, fromLast.x}},
                {Transform::FlipLeftRight, {fromLast.x, fromFirst.y}},
                {Transform::FlipTopBottom, {fromFirst.x, fromLast.y}}};
            return plain_.selection.corner() + images.at(transform);
        });
        noteLayersChanged();
    }

    void stepInside() {
        editor_.stepSelection();
        plain_.lifted = plain_.stepped(plain_.lifted);
        plain_.selection = plain_.selection | boundsOfSet(plain_.lifted);
        noteLayersChanged();
    }

    void stepOutside() {
        editor_.stepOutside();
        plain_.rest = plain_.stepped(plain_.rest);
        noteLayersChanged();
    }

    void startAfresh() {
        const SoupSetup soup{0.4, static_cast<std::uint64_t>(dice_.between(0, 99)), kArea};
        history_.startAfresh(plain_.ruleAndGrid, soup);
        plain_.generation = 0;
        const Rect region = regionOf(soup, plain_.ruleAndGrid.topology);
        become(setOf(Soup(soup.density, soup.seed).cellsIn(region)));
    }

    void changeRule() {
        const Rule old = plain_.ruleAndGrid.rule;
        plain_.ruleAndGrid.rule = old == rules_[0] ? rules_[1] : rules_[0];
        PlainCells cells = plain_.cells();
        for (const auto& [cell, state] : plain_.cells()) {
            if (state >= states()) setState(cells, cell, old.isLive(state) ? 1 : 0);
        }
        EXPECT_EQ(history_.changeRuleAndGrid(plain_.ruleAndGrid), cells != plain_.cells());
        become(cells);
        selectSomething();
    }

    void runAndGoBack(int back) {
        const int generations = dice_.between(4, 12);
        history_.advance(generations, kNoDeadline);
        history_.endStep();
        if (back > 0) {
            EXPECT_TRUE(history_.seek(history_.generation() - back));
        }
        plain_.generation += generations - back;
        become(plain_.stepped(plain_.cells(), generations - back));
    }
    void run() { runAndGoBack(0); }
    void runAndRewind() { runAndGoBack(dice_.between(1, 3)); }

    void undo() {
        ASSERT_EQ(history_.undo(), !steps_.empty());
        if (steps_.empty()) return;
        plain_ = steps_.back().before;
        steps_.pop_back();
        if (const auto selection = history_.takeSelection()) {
            editor_.select(*selection);
        } else {
            selectSomething();
        }
    }

    Dice dice_;
    std::array<Rule, 2> rules_;
    History history_;
    Editor editor_{history_};
    PlainBoard plain_;
    PlainBoard before_;  ///< the move that is being made
    State pen_ = 1;
    PasteMode mode_ = PasteMode::Or;
    std::vector<Step> steps_;  ///< that have not been undone
};

void editAtRandom(const std::string& engine, const std::array<Rule, 2>& rules, bool bounded, unsigned seed) {
    constexpr int kMoves = 2 * TwinEditor::kKindsOfMove;
    const History::Settings settings{.budget = 64 << 20,
                                     .workBetweenSnapshots = Seconds(seed % 3 == 0 ? 0 : 1e9)};
    TwinEditor twin(engine, rules, bounded ? Topology::board(100, 100) : Topology(), settings, seed);

    // Every kind of move comes up, in any order.
    std::vector<int> kinds;
    Dice dice(seed);
    for (int move = 0; move < kMoves; ++move)
        kinds.insert(kinds.begin() + dice.between(0, move), move % TwinEditor::kKindsOfMove);
    for (const int kind : kinds) {
        twin.makeMove(kind);
        ASSERT_FALSE(testing::Test::HasFailure()) << "a move of kind " << kind;
    }
    twin.undoAndRedoAll();
}

class Editing : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Engines, Editing, testing::Values("gpu", "fragment", "cpu", "hashlife", "reference"),
                         [](const auto& test) { return test.param; });

TEST_P(Editing, UndoAndRedoGiveTheStatesThatWereSeen) {
    const unsigned seeds = GetParam() == "cpu" && !kIsSanitized ? 12 : 4;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const bool bounded = GetParam() == "fragment" || (seed % 2 == 0 && GetParam() != "hashlife");
        editAtRandom(GetParam(), {Rule(), Rule::parse("B36/S23")}, bounded, seed);
        ASSERT_FALSE(HasFailure()) << "seed " << seed;
    }
}

class EditingStates : public Editing {};

INSTANTIATE_TEST_SUITE_P(Engines, EditingStates, testing::Values("gpu", "cpu", "hashlife"),
                         [](const auto& test) { return test.param; });

TEST_P(EditingStates, UndoAndRedoKeepEveryState) {
    // Marks that another rule lacks, and then states that take eight bits.
    const std::array<std::array<Rule, 2>, 2> pairs{{{Rule::parse("LifeHistory"), Rule::parse("23/3/4")},
                                                    {Rule::parse("23/3/256"), Rule::parse("LifeSuper")}}};
    const unsigned seeds = GetParam() == "cpu" && !kIsSanitized ? 4 : 2;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const bool bounded = GetParam() == "gpu" || (seed % 3 == 0 && GetParam() != "hashlife");
        editAtRandom(GetParam(), pairs[seed % 2], bounded, seed);
        ASSERT_FALSE(HasFailure()) << "seed " << seed;
    }
}

}  // namespace
}  // namespace vida

// Editing, pasting, saving and changing the rule, where cells have more states or see further.
#include "support/states.h"
#include "session/session_state.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

/// From the origin to the right.
Pattern rowOfStates(const std::vector<State>& states) {
    Pattern cells;
    cells.addRow({}, states);
    return cells;
}

/// Its states go round, whatever is beside them.
constexpr const char* kCycleRule =
    "@RULE Cycle\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n"
    "var a={0,1,2,3}\nvar b={0,1,2,3}\n1,a,b,2\n2,a,b,3\n3,a,b,1\n";

class ManyStates : public testing::Test {
protected:
    ManyStates() { keepStateUnder(state_.path()); }

    void start(const vida::Setup& setup, const std::string& engine = "cpu") {
        const auto notify = [this](Notice::Kind /*kind*/, std::string text) { told_ = std::move(text); };
        session_.emplace(enginesFor(engine), setup, std::nullopt, SessionState::Hooks{notify, [] {}},
                         Source(setup.pattern));
    }
    void startUnder(const std::string& ruleAndGrid, const Pattern& cells = {}) {
        const auto [rule, topology] = RuleAndGrid::parse(ruleAndGrid);
        start({.rule = rule, .topology = topology, .cells = std::make_shared<Pattern>(cells)});
    }
    void open(const std::string& name, const std::string& text) {
        folder_.write(name, text);
        start({.pattern = folder_ / name});
    }

    Editor& editor() { return session_->editor(); }
    Pattern cells() {
        Pattern all;
        session_->withCopy(0, [&](Simulation& copy) { all = copy.engine().read(kEverywhere); });
        return all;
    }
    void click(Point cell) {
        editor().press(cell, 1, false);
        editor().release();
    }

    Folder folder_;
    Folder state_;
    std::string told_;
    std::optional<SessionState> session_;
};

TEST_F(ManyStates, AClickErasesOnlyTheDrawingState) {
    startUnder("WireWorld", rowOfStates({1, 2, 3}));
    editor().pickDrawingState({2, 0});
    click({0, 0});
    click({2, 0});
    EXPECT_EQ(cells(), rowOfStates({3, 2}));
    editor().shiftDrawingState(1);
    EXPECT_EQ(editor().drawingState(), 0);
    click({1, 0});
    EXPECT_EQ(cells(), rowOfStates({3}));

    session_->changeRule("Life");
    EXPECT_EQ(editor().drawingState(), 1);
    EXPECT_THAT(refusal([&] { editor().shiftDrawingState(1); }), HasSubstr("only live and dead"));
}

TEST_F(ManyStates, MarksAloneAreNotAnEmptyBoard) {
    const Pattern marks = rowOfStates({4, 0, 6, 2});
    startUnder("LifeHistory", marks);
    editor().selectAll();
    const std::string text = session_->copy();
    EXPECT_EQ(cellsOf(text), marks);
    editor().eraseSelection();
    EXPECT_TRUE(cells().empty());
    session_->undo();
    EXPECT_EQ(cells(), marks);
}

TEST_F(ManyStates, APasteSaysWhatItFolds) {
    startUnder("LifeHistory");
    session_->paste("x = 3, y = 1, rule = B3/S23\n3o!");
    EXPECT_EQ(told_, "");

    session_->paste("x = 5, y = 1, rule = LifeHistory\nABCDE!");
    EXPECT_EQ(editor().paste()->normalised(), rowOfStates({1, 2, 3, 4, 5}));
    session_->changeRule("Life");
    EXPECT_THAT(refusal([&] { editor().placePaste(); }), HasSubstr("states that B3/S23 lacks"));

    session_->paste("x = 5, y = 1, rule = LifeHistory\nABCDE!");
    EXPECT_EQ(editor().paste()->normalised(), rowOfStates({1, 0, 1, 0, 1}));
    EXPECT_THAT(told_, testing::StartsWith("rule B3/S23 has no states above 1"));
}

TEST_F(ManyStates, ANewRuleFoldsOnlyTheStatesThatItLacks) {
    const Pattern first = rowOfStates({1, 2, 3, 4, 5});
    startUnder("LifeSuper", first);
    session_->changeRule("LifeHistory:T16,16");
    EXPECT_EQ(cells(), first);
    EXPECT_EQ(told_, "");
    EXPECT_FALSE(session_->document().isUnsaved());

    session_->changeRule("Brian's Brain");
    EXPECT_EQ(session_->ruleAndGrid().name(), "/2/3:T16,16");
    EXPECT_EQ(cells(), rowOfStates({1, 2, 1, 0, 1}));
    EXPECT_THAT(told_, HasSubstr("Brian's Brain has no states above 2"));
    EXPECT_TRUE(session_->document().isUnsaved());
    session_->undo();
    EXPECT_EQ(cells(), first);
}

TEST_F(ManyStates, ASelectionIsSteppedAsFarAsItsRuleSees) {
    // The corner of the second board is an odd cell of the plane.
    for (const char* ruleAndGrid : {"R3,C4,S5-14,B6-9:T20,16", "R2,C3,S4-12,B5-7,NL:T22,20",
                                    "R2,C0,S4-12,B5-7,NL", "345/2/4:K12*,10", "LifeInvestigator:S12"}) {
        const RuleAndGrid laws = RuleAndGrid::parse(ruleAndGrid);
        const Rect region = laws.topology.extent() & Rect::centred(24, 24);
        const Pattern soup = soupOfStates(region, laws.rule.states(), 0.35, 1);
        startUnder(ruleAndGrid, soup);
        editor().select(region);
        editor().stepSelection();
        EXPECT_EQ(cells(), referenceAfter(laws, soup, 1)) << ruleAndGrid;
    }
}

TEST_F(ManyStates, AFormatWithoutStatesIsNoSafeSave) {
    open("marks.rle", "x = 2, y = 1, rule = LifeHistory\nAD!");
    EXPECT_TRUE(session_->document().view().offersFile);
    click({5, 5});
    EXPECT_FALSE(session_->save(folder_ / "live.cells"));
    EXPECT_THAT(told_, HasSubstr("cannot hold"));
    EXPECT_TRUE(session_->document().isUnsaved());
    EXPECT_EQ(session_->document().view().title, "marks.rle");

    EXPECT_TRUE(session_->save(folder_ / "marks.rle"));
    EXPECT_FALSE(session_->document().isUnsaved());
    EXPECT_EQ(cellsOf(folder_.read("marks.rle")), cells());
}

TEST_F(ManyStates, AFileWhoseMarksWereLeftOutIsNotOffered) {
    folder_.write("marks.rle", "x = 2, y = 1, rule = LifeHistory\nAD!");
    start({.pattern = folder_ / "marks.rle", .rule = Rule()});
    EXPECT_FALSE(session_->document().view().offersFile);
}

TEST_F(ManyStates, ARuleIsFoundBesideThePatternAndGoesAlongWhereItWouldNotBe) {
    folder_.write("Cycle.rule", kCycleRule);
    open("row.rle", "3o!");
    session_->changeRule("Cycle");
    session_->stepBy(2);
    EXPECT_EQ(cells().normalised(), rowOfStates({3, 3, 3}));

    session_->save(folder_ / "beside.rle");
    EXPECT_THAT(folder_.read("beside.rle"), testing::Not(HasSubstr("@RULE")));
    const Folder elsewhere;
    session_->save(elsewhere / "alone.rle");
    EXPECT_EQ(cellsOf(elsewhere.read("alone.rle")), cells());
    EXPECT_EQ(documentOf(session_->copy()).description.ruleAndGrid.name(), "Cycle");
}

TEST_F(ManyStates, ARuleFromInsideThePatternOutlastsANewGrid) {
    open("inside.rle", std::string("x = 2, y = 1, rule = Cycle\nBC!\n") + kCycleRule);
    session_->changeRule("Cycle:T8,8");
    session_->stepBy(1);
    EXPECT_EQ(cells().normalised(), rowOfStates({3, 1}));
    EXPECT_THAT(refusal([&] { session_->changeRule("Cycles"); }), HasSubstr(folder_.path().string()));
}

TEST_F(ManyStates, AnEngineThatCannotRunTheRuleLeavesAllAsItWas) {
    start({.pattern = "glider"}, "hashlife");
    EXPECT_THAT(refusal([&] { session_->changeRule("Bosco"); }), HasSubstr("--engine"));
    EXPECT_EQ(session_->ruleAndGrid().name(), "B3/S23");
    EXPECT_EQ(cells(), kGlider);
}

}  // namespace
}  // namespace vida

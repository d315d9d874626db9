#include "session/verdict_commands.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

class Verdicts : public testing::Test {
protected:
    Verdicts() { keepStateUnder(folder_.path()); }

    void open(const vida::Setup& setup) {
        const auto hear = [this](Notice::Kind /*kind*/, const std::string& text) { said_ += text; };
        session_.emplace(enginesFor("cpu"), setup, std::nullopt, SessionState::Hooks{hear, [] {}});
    }

    void openCells(const Pattern& cells) { open({.cells = std::make_shared<Pattern>(cells)}); }

    /// Once all that was asked for is done.
    Frame settledFrame() {
        while (session_->isMidWork() || session_->player().owesGenerations())
            session_->work(session_->stepsDone());
        return session_->frame(std::nullopt, false);
    }

    BigInt generationAfterJump() {
        goToVerdict(*session_);
        return settledFrame().generation;
    }

    void stepBy(int generations) {
        session_->stepBy(generations);
        settledFrame();
    }

    Folder folder_;
    std::string said_;
    std::optional<SessionState> session_;
};

TEST_F(Verdicts, AJumpFindsTheSettlingGenerationFromBeforeAndAfter) {
    open({.pattern = "diehard"});
    stepBy(50);
    EXPECT_EQ(generationAfterJump(), 130);
    stepBy(25);
    EXPECT_EQ(generationAfterJump(), 130);
    session_->goTo(3);
    EXPECT_TRUE(settledFrame().identification.isOpen);
    EXPECT_EQ(generationAfterJump(), 130);
}

TEST_F(Verdicts, OneGoesWhenTheCellsOrTheRuleChange) {
    const std::vector<std::function<void()>> changes{
        [&] {
            session_->editor().select(Rect::at({20, 20}, 2, 2));
            session_->editor().fillSelection(Soup(1, 0));
        },
        [&] { session_->open(Input::fromText("blinker", "3o!")); },
        [&] { session_->startAfresh({}, std::nullopt); },
        [&] { session_->changeRuleAndGrid(RuleAndGrid::parse("B36/S23")); },
        [&] { session_->changeRuleAndGrid(RuleAndGrid::parse("B3/S23:T30,30")); },
    };
    for (const auto& change : changes) {
        open({.pattern = "glider"});
        session_->identify();
        stepBy(4);
        EXPECT_TRUE(settledFrame().identification.isOpen);
        change();
        EXPECT_FALSE(settledFrame().identification.isOpen);
    }
}

TEST_F(Verdicts, AnApgcodeIsOfWhatIsSelected) {
    Pattern cells = kGlider.moved({20, 20});
    cells.add(Pattern{{0, 0}, {1, 0}, {2, 0}});
    openCells(cells);
    EXPECT_THAT(refusal([&] { static_cast<void>(soleKindOfObject(*session_)); }), HasSubstr("2 kinds"));
    session_->editor().select(Rect::at({19, 19}, 9, 9));
    EXPECT_EQ(soleKindOfObject(*session_).apgcode, "xq4_153");
    session_->editor().select(Rect::centred(9, 9));
    EXPECT_EQ(soleKindOfObject(*session_).apgcode, "xp2_7");
    session_->editor().select(Rect::at({0, 0}, 1, 1));
    EXPECT_THAT(refusal([&] { static_cast<void>(soleKindOfObject(*session_)); }), HasSubstr("no object"));
}

TEST_F(Verdicts, OneOfAPartSaysSo) {
    openCells({{0, 0}, {1, 0}, {0, 1}, {30, 30}});
    session_->editor().selectAll();
    session_->identify();
    EXPECT_FALSE(settledFrame().identification.isOfPart);
    session_->editor().select(Rect::centred(9, 9));
    session_->identify();
    EXPECT_EQ(generationAfterJump(), 1);
    EXPECT_THAT(said_, HasSubstr("may disturb"));
}

}  // namespace
}  // namespace vida

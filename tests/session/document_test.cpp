// Where a drawing is saved, and what is asked first.
#include "core/errors.h"
#include "session/browsing.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

class Documents : public testing::Test {
protected:
    Documents() {
        keepStateUnder(state_.path());
        std::filesystem::current_path(folder_.path());
    }
    ~Documents() override { std::filesystem::current_path(startedIn_); }

    void start(const std::optional<std::string>& pattern = {},
               const std::optional<std::string>& output = {}) {
        const auto notify = [this](Notice::Kind kind, std::string text) { last_ = {kind, std::move(text)}; };
        const EngineFactory engines = enginesFor("cpu");
        const Limits limits = engines.limits().alsoWatchedBy([this](Progress) {
            if (isStopped_) throw Interrupted();
        });
        session_.emplace(engines.with(engines.choice(), limits), vida::Setup{.pattern = pattern}, output,
                         SessionState::Hooks{notify, [] {}}, Source(pattern));
    }

    void open(const std::string& name) { session_->open(Input::fromFile(name), Source(name)); }

    void toggle(Point cell) {
        session_->editor().press(cell, 1, false);
        session_->editor().release();
    }

    void undo() {
        session_->undo();
        while (session_->isMidWork()) session_->work(0);
    }

    bool awaitAutosave(bool exists) {
        return eventually([&] {
            session_->work(0);
            return state_.has("vida/drawing-1") == exists;
        });
    }

    DocumentView view() { return session_->document().view(); }
    std::uint64_t populationOf(const std::string& name) { return cellsOf(folder_.read(name)).population(); }

    std::filesystem::path startedIn_ = std::filesystem::current_path();
    Folder folder_;
    Folder state_;
    Notice last_;
    bool isStopped_ = false;
    std::optional<SessionState> session_;
};

TEST_F(Documents, AFileGivesItsNameAndIsReplacedOnlyOnceThatIsAgreed) {
    folder_.write("My Row.rle", "3o!");
    start("My Row.rle");
    toggle({9, 9});
    EXPECT_EQ(view().title, "My Row.rle");
    EXPECT_TRUE(view().offersFile);
    session_->save();
    EXPECT_EQ(populationOf("My Row.rle"), 3U);
    EXPECT_EQ(populationOf("my-row.rle"), 4U);

    session_->save(view().file);
    EXPECT_FALSE(view().offersFile);
    toggle({9, 19});
    session_->save();
    EXPECT_EQ(populationOf("My Row.rle"), 5U);
}

TEST_F(Documents, AFileThatWasNotReadWholeSaysSoAndIsNotOffered) {
    folder_.write("more.rle", "x = 3, y = 1\n3o!\nx = 1, y = 1\no!");
    start("more.rle");
    EXPECT_EQ(last_.kind, Notice::Kind::Information);
    EXPECT_THAT(last_.text, testing::HasSubstr("more.rle"));
    EXPECT_FALSE(view().offersFile);
    start();
    open("more.rle");
    EXPECT_FALSE(view().offersFile);
}

TEST_F(Documents, ClosingCommentsKeepTheirParagraphs) {
    folder_.write("row.rle", "3o!\n\nOne\n\n\nTwo\n\n");
    start("row.rle");
    EXPECT_THAT(view().credits->comments, testing::ElementsAre("One", "", "Two"));
}

TEST_F(Documents, NothingIsOfferedWithoutAFileThatCanBeWritten) {
    folder_.write("row.l", "#MCell 4.20\n#L 3A\n");
    folder_.write("row.rle", "3o!");
    start();
    EXPECT_EQ(view().title, "untitled");
    EXPECT_FALSE(view().offersFile);
    for (const char* pattern : {"glider", "xq4_153", "row.l"}) {
        start(pattern);
        EXPECT_FALSE(view().offersFile) << pattern;
    }
    start("row.rle", "out.rle");
    EXPECT_FALSE(view().offersFile);
    session_->save();
    EXPECT_EQ(populationOf("out.rle"), 3U);
}

TEST_F(Documents, UndoingAnOpenBringsBackTheEarlierFile) {
    folder_.write("second.rle", "5o!");
    start();
    toggle({0, 0});
    session_->save("first.rle");
    toggle({0, 5});
    open("second.rle");
    session_->proceed();
    session_->save("second.rle");

    undo();
    EXPECT_EQ(view().title, "first.rle");
    EXPECT_TRUE(view().isUnsaved);
    session_->save();
    EXPECT_EQ(populationOf("first.rle"), 2U);
    EXPECT_EQ(populationOf("second.rle"), 5U);
}

TEST_F(Documents, AFileThatALaterPatternTookIsAskedAboutAgain) {
    start("glider");
    session_->save("same.rle");
    session_->open(Input::fromText("row", "3o!"));
    session_->save(folder_ / "same.rle");
    undo();
    EXPECT_TRUE(view().offersFile);
    EXPECT_TRUE(view().isUnsaved);
    session_->save();
    EXPECT_EQ(populationOf("same.rle"), 3U);
}

TEST_F(Documents, AClickThatIsUndoneLeavesNothingToSaveOrRecover) {
    start();
    toggle({0, 0});
    ASSERT_TRUE(awaitAutosave(true));
    undo();
    EXPECT_TRUE(awaitAutosave(false));
    session_->quit([] {});
    EXPECT_EQ(last_.kind, Notice::Kind::Quit);
}

TEST_F(Documents, GoingBackInTimeNeitherSavesNorUnsavesAnEdit) {
    start("glider");
    session_->stepBy(8);
    toggle({20, 20});
    ASSERT_TRUE(awaitAutosave(true));
    session_->stepBack();
    session_->autosaveLastEdits();
    EXPECT_TRUE(state_.has("vida/drawing-1"));
    session_->quit([] {});
    EXPECT_EQ(last_.kind, Notice::Kind::AskToSave);
    EXPECT_EQ(session_->generation(), 8);

    session_->stepBack();
    session_->save("early.rle");
    EXPECT_THAT(last_.text, HasSubstr("without the edits of later generations"));
    EXPECT_FALSE(view().isUnsaved);
    session_->seek(8);
    EXPECT_TRUE(view().isUnsaved);
    EXPECT_TRUE(state_.has("vida/drawing-1"));

    session_->save("late.rle");
    session_->reset();
    EXPECT_FALSE(view().isUnsaved);
    session_->save();
    session_->seek(8);
    EXPECT_TRUE(awaitAutosave(true));
}

TEST_F(Documents, ASoupThatIsStoppedLeavesTheDrawingItsFileAndItsEdits) {
    const SoupSetup soup{0.5, 1, Rect::centred(16, 16), Symmetry::parse("D8_4")};
    for (const Topology& topology : {Topology(), Topology::board(40, 40)}) {
        start("glider");
        session_->save("mine.rle");
        toggle({9, 9});
        session_->startAfresh({{}, topology}, soup);
        isStopped_ = true;
        EXPECT_THROW(session_->proceed(), Interrupted);
        isStopped_ = false;
        // A board has been cleared by then.
        if (topology.isBounded()) undo();
        EXPECT_EQ(view().title, "mine.rle");
        EXPECT_TRUE(view().isUnsaved);
    }
}

TEST_F(Documents, CreditsAreOneStepAndAreSavedAndShared) {
    start("glider");
    const std::shared_ptr<const Credits> before = view().credits;
    toggle({9, 9});
    EXPECT_EQ(view().credits, before);

    const Credits changed{"Mine", "Me", {"one", "", "  three"}};
    session_->document().changeCredits(changed);
    EXPECT_EQ(*view().credits, changed);
    session_->save();
    EXPECT_EQ(documentOf(folder_.read("mine.rle")).description.credits, changed);
    undo();
    EXPECT_EQ(*view().credits, *before);
    EXPECT_TRUE(view().isUnsaved);
}

TEST(Source, NamesTheSymmetryOfASoup) {
    const SoupSetup soup{0.5, 7, Rect::centred(16, 16), Symmetry::parse("D4_+4")};
    const Source::Words words = Source::ofSoup({}, soup).words().value();
    EXPECT_THAT(Words(words.end() - 4, words.end()),
                testing::ElementsAre("--soup", "16x16", "--symmetry", "D4_+4"));
}

TEST_F(Documents, BrowsingGoesInOrderAndPastBadFiles) {
    folder_.write("p2.rle", "2o!");
    folder_.write("P9.rle", "x = 1, y = 1\n?!");
    folder_.write("p10.cells", "OOO\n");
    folder_.write("p5.png", "");
    makeIrregularFile(folder_ / "p6.rle");
    start("p2.rle");
    openNeighbour(*session_, Neighbour::Previous);
    EXPECT_EQ(last_.text, "this is the first pattern in its folder");
    openNeighbour(*session_, Neighbour::Next);
    EXPECT_EQ(last_.text,
              "3 of 3: p10.cells; skipped P9.rle (line 2: unexpected character '?' in the pattern)");

    toggle({9, 9});
    openNeighbour(*session_, Neighbour::Previous);
    EXPECT_EQ(last_.kind, Notice::Kind::AskToSave);
    EXPECT_EQ(view().title, "p10.cells");
    session_->proceed();
    EXPECT_THAT(last_.text, HasSubstr("1 of 3: p2.rle"));
}

}  // namespace
}  // namespace vida

// What the dialogs that read and choose patterns show, without a window.
#include "formats/library.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "support/cells.h"
#include "window/comment_layout.h"
#include "window/credits_text.h"
#include "window/file_list.h"
#include "window/library_shelf.h"
#include "window/thumbnail.h"

namespace vida {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(CreditsText, KeepsTheBytesOfLinesThatWereNotTouched) {
    const Credits original{
        "Ekstr\xF6m", "a\nb", {"caf\xE9 ", "two\nlines", "two\rlines", "\xF0\x9F\x98\x80", "old", ""}};
    CreditsText text = CreditsText::of(original);
    EXPECT_EQ(text.name, "Ekstr\u00f6m");
    EXPECT_EQ(text.comments, "caf\u00e9 \ntwo?lines\ntwo?lines\n?\nold\n");
    EXPECT_EQ(text.appliedTo(original), original);

    text.comments = "first\n" + text.comments.replace(text.comments.find("old"), 3, "new");
    Credits expected = original;
    expected.comments[4] = "new";
    expected.comments.insert(expected.comments.begin(), "first");
    EXPECT_EQ(text.appliedTo(original), expected);
    EXPECT_EQ(CreditsText().appliedTo(original), Credits());
}

TEST(CommentLayout, BreaksProseButNotTablesOrDrawings) {
    const std::vector<std::string> comments{"a long remark", "", "..O..OO...", "period\t 30"};
    constexpr std::array kMarks{"", "table ", "drawing "};
    std::vector<std::string> rows;
    for (const CommentRow& row : layOutComments(comments, [](std::string_view) { return 6; }))
        rows.push_back(kMarks.at(static_cast<std::size_t>(row.kind)) + row.text);
    EXPECT_THAT(rows, ElementsAre("a long", "remark", "", "drawing ..O..OO...", "table period   30"));
}

TEST(Thumbnail, MarksEachSquareThatHasLife) {
    const Pattern cells = Soup(0.01, 1).cellsIn(Rect::at({-77, 13}, 300, 200));
    for (const int side : {3, 43, 100, 300}) {
        const Coord scale = ceilDiv<Coord>(cells.bounds().width(), side);
        Pattern expected;
        cells.normalised().forEachCell([&](Point cell) { expected.add({cell.x / scale, cell.y / scale}); });
        EXPECT_EQ(thumbnailOf(cells, side), expected) << side;
    }
    EXPECT_EQ(thumbnailOf(Quadtree(cells), 300), cells.normalised());
    EXPECT_EQ(thumbnailOf(Quadtree(), 10), Pattern());
}

TEST(Thumbnail, OfATreeBeyondAnyCoordinates) {
    std::string tree = "[M2]\n*$\n";
    for (int level = 4; level <= 300; ++level) tree += fmt::format("{0} {1} 0 0 {1}\n", level, level - 3);
    EXPECT_EQ(thumbnailOf(documentOf(tree).cells, 4), (Pattern{{0, 0}, {1, 1}, {2, 2}, {3, 3}}));
}

TEST(PreviewReader, DescribesFilesAndSaysWhyItCannot) {
    const Folder folder;
    folder.write("good.rle", "#N Row\n#C\n#C Short.\nx = 3, y = 1, rule = B36/S23\n3o!");
    folder.write("bad.rle", "x = 1, y = 1\n?!");
    folder.write("huge.rle", "x = 1, y = 1\n2000000000o!");
    makeIrregularFile(folder / "pipe.rle");
    PreviewReader reader(50);
    reader.want({folder / "pipe.rle", folder / "huge.rle", folder / "bad.rle", folder / "good.rle"});
    ASSERT_TRUE(eventually([&] { return !reader.isBusy(); }));
    EXPECT_EQ(reader.find(folder / "pipe.rle")->problem, "Not a regular file");
    EXPECT_EQ(reader.find(folder / "huge.rle")->problem, "Too large to preview");
    EXPECT_THAT(reader.find(folder / "bad.rle")->problem, HasSubstr("line 2"));
    const Preview good = *reader.find(folder / "good.rle");
    EXPECT_THAT((Words{good.name, good.summary, good.size, good.rule}),
                ElementsAre("Row", "Short.", "3 \u00d7 1", "B36/S23"));
}

TEST(LibraryShelf, RanksByNameAndHoldsTheUsersOwn) {
    const Folder folder;
    folder.write("bare.cells", "OO\n");
    folder.write("broken.rle", "x = 1, y = 1\n?!");
    folder.write("x1.rle", "#N Zebra\n3o!");
    LibraryShelf shelf(folder.path(), 50);
    ASSERT_TRUE(eventually([&] { return !shelf.reader().isBusy(); }));
    EXPECT_TRUE(shelf.takePreviews());
    const auto best = [&](const char* typed) { return shelf.search(typed).at(0)->name; };
    EXPECT_EQ(best("gosper"), "gosper-gun");
    EXPECT_EQ(best("Glider"), "glider");
    EXPECT_EQ(best("eat"), "eater");
    EXPECT_EQ(best("eater 2"), "eater-2");
    EXPECT_EQ(best("playle"), "snark");
    EXPECT_EQ(best("zebra"), "x1");
    EXPECT_EQ(best("bare"), "bare");
    EXPECT_EQ(shelf.search("").size(), builtInPatterns().size() + builtInVolumes().size() + 3);
    EXPECT_FALSE(LibraryShelf(folder / "missing", 50).hasOwnPatterns());
}

Words labelsFor(FileList& list, const std::string& typed, bool showsAllFiles = false) {
    list.search(typed, showsAllFiles);
    Words labels;
    for (const FileList::Row& row : list.rows()) labels.push_back(row.label);
    return labels;
}

TEST(FileList, FiltersAndPutsWhatIsNamedFirst) {
    const Folder folder;
    std::filesystem::create_directory(folder / "sub");
    for (const char* name :
         {"a-gun.rle", "gun.mc.gz", "gun-10.png", "gun-9.rle", "gun.doc", ".hidden", "sub/inner.rle"})
        folder.write(name, "");
    FileList list(FileUse::Open, folder.path(), {folder / "sub/inner.rle", folder / "gone.rle"});
    EXPECT_THAT(labelsFor(list, ""), ElementsAre("Recent files", "..", "sub/", "a-gun.rle", "gun-9.rle",
                                                 "gun-10.png", "gun.mc.gz"));
    EXPECT_THAT(labelsFor(list, "GUN"), ElementsAre("gun.mc.gz", "gun-9.rle", "gun-10.png", "a-gun.rle"));
    EXPECT_THAT(labelsFor(list, "doc", true), ElementsAre("gun.doc"));
    EXPECT_THAT(labelsFor(list, ".hidden"), ElementsAre(".hidden"));
    EXPECT_THAT(labelsFor(list, "sub/"), ElementsAre("./", "..", "inner.rle"));
    EXPECT_THAT(labelsFor(list, folder / "sub/inn"), ElementsAre("inner.rle"));
    EXPECT_THAT(labelsFor(list, "inner"), ElementsAre("inner.rle"));  // as a recent file
    EXPECT_EQ(list.pathOf("~/a.rle"), homeFolder() / "a.rle");
    list.enter({FileList::Row::Kind::RecentFiles});
    EXPECT_THAT(labelsFor(list, ""), ElementsAre("inner.rle", ".."));

    FileList saving(FileUse::Save, folder / "sub", {});
    EXPECT_THAT(labelsFor(saving, "inn"), ElementsAre("inn.rle", "..", "inner.rle"));
}

TEST(FileMemory, ARememberedFolderGivesWayToAnotherStartOrToAFile) {
    const Folder remembered;
    const Folder elsewhere;
    const std::filesystem::path startedIn = currentFolder();
    Settings settings;
    rememberFolder(settings, FileUse::Open, remembered.path());
    EXPECT_EQ(firstFolder(settings, FileUse::Open, {}), remembered.path());
    EXPECT_EQ(firstFolder(settings, FileUse::Save, {}), startedIn);
    EXPECT_EQ(firstFolder(settings, FileUse::Open, elsewhere / "a.rle"), elsewhere.path());
    std::filesystem::current_path(elsewhere.path());
    EXPECT_EQ(firstFolder(settings, FileUse::Open, {}), currentFolder());
    std::filesystem::current_path(startedIn);

    for (const char* file : {"/a", "/b", "/./a"}) noteRecentFile(settings, file);
    EXPECT_THAT(settings.recentFiles, ElementsAre(absolutePath("/a"), absolutePath("/b")));
}

}  // namespace
}  // namespace vida

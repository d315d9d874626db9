#include "support/process.h"

namespace vida {
namespace {

using testing::HasSubstr;

void writeScripted(const Folder& folder, const std::string& commands) {
    folder.write("p.rle", "#C [[ " + commands + " ]]\nx = 3, y = 3\nbo$2bo$3o!");
}

TEST(ExportScript, GivesTheFramesOfTheOptionsThatItStandsFor) {
    const Folder folder;
    writeScripted(folder, "WIDTH 40 HEIGHT 24 THEME Mono X 3 Y 1 ZOOM 2 STARTFROM 4 STEP 4 STOP 12 STARS");
    const Ended ended = run(folder, "vida export p.rle --script -o a.gif");
    EXPECT_EQ(ended.errors, "vida: these parts of the script were skipped: STARS\n");
    outputOf(
        folder,
        "vida export p.rle --theme mono --region -6,-4,20,12 --cell-size 2 -n 4 --step 4 --frames 3 -o b.gif");
    EXPECT_TRUE(decode(folder, "a.gif").frames == decode(folder, "b.gif").frames);
}

TEST(ExportScript, GivesWayToOptions) {
    const Folder folder;
    writeScripted(folder, "WIDTH 600 THEME Fire GRID ZOOM 9 STARTFROM 40 GPS 5 T 50 X 30");
    const std::string options =
        "--theme mono --no-grid --region 0,0,8,8 --cell-size 4 -n 1 --step 2 --frames 3 -o ";
    outputOf(folder, "vida export p.rle --script " + options + "a.gif");
    outputOf(folder, "vida export p.rle " + options + "b.gif");
    EXPECT_TRUE(folder.read("a.gif") == folder.read("b.gif"));
}

TEST(ExportScript, FitsThePatternAsItGoes) {
    const Folder folder;
    writeScripted(folder, "THEME 0 AUTOFIT STEP 40 STOP 120");
    outputOf(folder, "vida export p.rle --script --size 60x60 -o a.gif");
    const Decoded film = decode(folder, "a.gif");
    ASSERT_EQ(film.frames.size(), 4U);
    EXPECT_EQ(film.lit(3).bounds().width(), 48);
    EXPECT_EQ(film.lit(3).bounds(), film.lit(0).bounds());
}

TEST(ExportScript, KeepsLabelsWithAPatternThatABoardCentres) {
    const Folder folder;
    writeScripted(folder, "THEME 0 ZOOM 4 X 2 Y 0 LABEL 6 1 4 \"A\"");
    outputOf(folder, "vida export p.rle --script --size 64x32 -o a.png");
    outputOf(folder, "vida export p.rle --script --size 64x32 --board 100 -o b.png");
    const Pattern lit = decode(folder, "a.png").lit();
    EXPECT_GT(lit.bounds().right, 46);
    EXPECT_EQ(decode(folder, "b.png").lit(), lit);
}

TEST(ExportScript, ThatIsMalformedOrAbsentSaysSo) {
    const Folder folder;
    writeScripted(folder, "T 9 T 3");
    const Ended malformed = run(folder, "vida export p.rle --script -o f/%d.png");
    EXPECT_EQ(malformed.status, 2);
    EXPECT_THAT(malformed.errors, HasSubstr("T 3 comes after T 9"));
    EXPECT_FALSE(folder.has("f/0.png"));
    EXPECT_EQ(run(folder, "vida export p.rle --size 8 -o a.png").errors, "");
    EXPECT_THAT(run(folder, "vida export glider --script --size 8 -o a.png").errors,
                HasSubstr("has no LifeViewer script"));
}

TEST(ExportLabels, StandAtTheirCellsAndNameWhatTheyLack) {
    const Folder folder;
    const std::string command =
        "vida export glider --theme mono --region -30,-20,25,20 --cell-size 4 -o a.png";
    const Ended ended =
        run(folder, command, {"--label", "-24,-16,H\u6587", "--label", "-12,-6,H,H\nH,H\u6587"});
    EXPECT_EQ(ended.errors, "vida: the labels leave out what their typeface cannot show: \u6587 (U+6587)\n");
    const Pattern lit = decode(folder, "a.png").lit();
    EXPECT_EQ(lit.clipped({0, 0, 50, 35}).bounds().centre(), (Point{26, 18}));
    EXPECT_EQ(lit.clipped({50, 35, 100, 80}).bounds().centre().x, 74);
    EXPECT_GT(lit.clipped({50, 35, 100, 80}).bounds().height(), 25);
    for (const char* bad : {"1,2", "1,2,", "a,2,x", "1e30,0,x"})
        EXPECT_THAT(run(folder, command, {"--label", bad}).errors, HasSubstr("--label needs")) << bad;
}

TEST(ExportLabels, AndCaptionsAreTheSameInPartOfAFilm) {
    const Folder folder;
    // The population falls from 16 to 8, and the generation gains a digit.
    folder.write("p.rle", "#C [[ Z 4 T 12 X 3 \"#R\" LABEL 0 0 4 \"#P\" ]]\nx = 4, y = 4\n4o$4o$4o$4o!");
    for (const char* caption : {"{generation}", "{population}"}) {
        const Words more{"--caption", caption, "--label", "4,4,{generation}"};
        outputOf(folder, "vida export p.rle --script --size 96x96 -o all/%d.png", more);
        outputOf(folder, "vida export p.rle --script --size 96x96 --only 11-11 -o part/%d.png", more);
        EXPECT_TRUE(folder.read("all/11.png") == folder.read("part/11.png")) << caption;
    }
}

}  // namespace
}  // namespace vida

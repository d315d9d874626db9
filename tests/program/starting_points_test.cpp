// Pictures and words as patterns, and --board fit.
#include <fmt/format.h>
#include <stb/stb_truetype.h>

#include <algorithm>
#include <string>

#include "render/title.h"
#include "support/process.h"

namespace vida {
namespace {

using testing::HasSubstr;

class StartingPoints : public testing::Test {
protected:
    Document startOf(std::string_view options, const Words& more = {}) {
        return documentOf(outputOf(folder_, fmt::format("vida run --engine cpu -o - {}", options), more));
    }
    Pattern cellsOfText(const std::string& text, std::string_view options) {
        return cellsOf(startOf(options, {"--text", text}));
    }

    Folder folder_;
};

TEST_F(StartingPoints, APictureGoesOutAndComesBackAsTheSameCells) {
    const std::string soup = "--board 131x77 --soup 100x60 --random 0.4 --edges dead";
    const Document start = startOf(soup);
    outputOf(folder_, "vida export --colours fff,000 --cell-size 1 -o x.png " + soup);
    const Document back = startOf("x.png --board fit --edges dead");
    EXPECT_EQ(cellsOf(back), cellsOf(start));
    EXPECT_EQ(back.description.ruleAndGrid, start.description.ruleAndGrid);

    const Ended piped = Process(folder_, inShell("gzip <x.png | vida run - --board fit -o -")).wait();
    EXPECT_EQ(cellsOf(piped.output), cellsOf(start));
}

TEST_F(StartingPoints, EveryKindOfPngThatFfmpegWritesIsExact) {
    const std::string soup = "--board 37x21 --random 0.4";
    outputOf(folder_, "vida run -o x.pbm " + soup);
    const Words kinds{"monob", "gray", "ya8", "gray16be", "pal8", "rgb24", "rgba", "rgb48be", "rgba64be"};
    std::string line = "ffmpeg -v error -i x.pbm";
    for (const std::string& kind : kinds) line += fmt::format(" -pix_fmt {0} {0}.png", kind);
    outputOf(folder_, line + " -pix_fmt rgb24 -flags +ildct interlaced.png");
    const Pattern cells = cellsOf(folder_.read("x.pbm")).moved({18, 10});
    for (const std::string& kind : kinds) EXPECT_EQ(cellsOf(folder_.read(kind + ".png")), cells) << kind;
    EXPECT_EQ(cellsOf(folder_.read("interlaced.png")), cells);
}

TEST_F(StartingPoints, AFittedBoardIsTheFrameWithItsMargins) {
    for (const std::string_view file : {"0,0,0,0,0\n0,1,1,0,0\n0,0,0,0,0\n0,0,0,0,0\n",
                                        "0;0;0;0;0;\n0;1;1;0;0;\n0;0;0;0;0;\n0;0;0;0;0;\n\n",
                                        "!Name: two\n\n.OO..\n\n.\n", "P1\n5 4\n00000 01100 00000 00000\n",
                                        "#CXRLE Pos=70,-9\nx = 5, y = 4, rule = B3/S23:P999,999\n$b2o!"}) {
        folder_.write("file", file);
        const Document fitted = startOf("file --board fit");
        EXPECT_EQ(fitted.description.ruleAndGrid.name(), "B3/S23:T5,4") << file;
        EXPECT_EQ(cellsOf(fitted), (Pattern{{-1, -1}, {0, -1}})) << file;
    }
}

TEST_F(StartingPoints, WithNoFrameAFittedBoardIsTheBoundsOrTheBox) {
    const Document tree = startOf("--board fit --edges dead", {VIDA_FIXTURES "/glider.mc"});
    EXPECT_EQ(tree.description.ruleAndGrid.name(), "B36/S23:P3,3");
    EXPECT_EQ(cellsOf(tree), kGlider.moved({-1, -1}));
    for (const std::string_view start : {"--random 0.1", "--text I"}) {
        const Document fitted = startOf(fmt::format("{} --soup 31x20 --board fit", start));
        EXPECT_EQ(fitted.description.ruleAndGrid.name(), "B3/S23:T31,20");
        EXPECT_EQ(cellsOf(fitted), cellsOf(startOf(fmt::format("{} --soup 31x20", start))));
    }
}

TEST_F(StartingPoints, TextFillsTheMiddleOfItsBox) {
    const Document title = startOf("--text LIFE --soup 400x120");
    EXPECT_EQ(title.description.credits.name, "LIFE");
    const Rect high = cellsOf(title).bounds();
    EXPECT_TRUE(high.top == -60 && high.bottom == 60);
    EXPECT_NEAR(static_cast<double>(high.left + high.right), 0, 1);

    const Rect wide = cellsOfText("Conway’s Éngine, 1970", "--soup 401x300").bounds();
    EXPECT_TRUE(Rect::centred(401, 300).contains(wide));
    EXPECT_GT(static_cast<int>(wide.width()), 380);
    EXPECT_NEAR(static_cast<double>(wide.top + wide.bottom), 0, 1);

    EXPECT_EQ(static_cast<int>(cellsOfText("I", "--board 100").bounds().height()), 80);
    const Pattern stem = cellsOfText("I", "");
    EXPECT_EQ(static_cast<int>(stem.bounds().height()), 64);
    EXPECT_EQ(static_cast<double>(stem.population()), stem.bounds().area());
}

TEST_F(StartingPoints, TextIsKernedAndItsLinesAreCentred) {
    const auto widthOf = [&](const std::string& text) {
        return static_cast<int>(cellsOfText(text, "").bounds().width());
    };
    // stb_truetype cannot read the kerning of Inter 4, which Debian 13 has.
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(titleFontFiles()[0].contents.data()), 0);
    const bool hasKerning = stbtt_GetCodepointKernAdvance(&font, 'A', 'V') < 0;
    EXPECT_EQ(widthOf("AV") < widthOf("A") + widthOf("V"), hasKerning);
    EXPECT_GT(widthOf("I I"), widthOf("II"));

    const Pattern lines = cellsOfText("I\nHHH", "");
    const Rect all = lines.bounds();
    const Pattern first = lines.clipped({all.left, all.top, all.right, all.centre().y});
    EXPECT_EQ(first.normalised(), cellsOfText("I", "").normalised());
    EXPECT_TRUE(first.bounds().centre().x == all.centre().x);
}

TEST_F(StartingPoints, RandomFillsTheLettersWithTheSoupOfTheSameSeed) {
    Pattern expected = cellsOfText("O", "--soup 99");
    Pattern gaps = expected;
    gaps.remove(cellsOf(startOf("--soup 99 --random 0.4 --seed 5")));
    expected.remove(gaps);
    EXPECT_EQ(cellsOfText("O", "--soup 99 --random 0.4 --seed 5"), expected);
}

TEST_F(StartingPoints, AMissingCharacterIsNamed) {
    const Ended ended = run(folder_, "vida run --text A愛");
    EXPECT_EQ(ended.status, 0);
    EXPECT_THAT(ended.errors, HasSubstr("U+611B"));
}

TEST_F(StartingPoints, ACheckpointKnowsItsTextAndItsBoard) {
    const std::string words = "--text " + std::string(120, 'i');
    const std::string command = "vida run -n 2 --engine cpu --checkpoint c ";
    outputOf(folder_, command + words + "a --soup 900 --board fit");
    EXPECT_THAT(run(folder_, command + words + "a --soup 900 --board fit").errors, HasSubstr("resuming"));
    EXPECT_THAT(run(folder_, command + words + "b --soup 900 --board fit").errors, HasSubstr("another job"));
    outputOf(folder_, "vida run glider --checkpoint d --board fit");
    for (const std::string board : {"", " --board fit --edges dead"})
        EXPECT_THAT(run(folder_, "vida run glider --checkpoint d" + board).errors, HasSubstr("another job"));
}

TEST_F(StartingPoints, AContradictionGetsOneLine) {
    folder_.write("small.rle", "x = 2, y = 2\n3o!");
    folder_.write("empty.rle", "x = 0, y = 0\n!");
    folder_.write("vast.rle", "x = 3000000000, y = 1\no!");
    for (const auto& [options, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"glider --text A", "does not go with PATTERN"},
             {"--text \n\u00A0", "nothing to draw"},
             {"--text 愛", "lacks 愛"},
             {"--text LIFE --soup 9x99", "needs at least"},
             {"--text LIFE --soup 99 --board 50", "does not fit the board"},
             {"--text LIFE --soup 99999 --memory 9M", "memory"},
             {"--board fit --random 0.5", "--board fit needs"},
             {"glider --board fit --rule B3/S23:T9,9", "grid suffix"},
             {"small.rle --board fit", "outside the 2x2 of its header"},
             {"empty.rle --board fit", "no size and no cells"},
             {"vast.rle --board fit", "passes the limit"}}) {
        const Ended ended = run(folder_, "vida run " + options);
        EXPECT_EQ(ended.status, 2) << options;
        EXPECT_THAT(ended.errors, HasSubstr(cause));
        EXPECT_EQ(std::ranges::count(ended.errors, '\n'), 1) << options;
    }
}

}  // namespace
}  // namespace vida

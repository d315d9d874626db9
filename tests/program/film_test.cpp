// Time and the camera in `vida export`. ffmpeg decodes every picture.
#include "support/process.h"

namespace vida {
namespace {

using testing::HasSubstr;

/// The frames of an export, which goes to a folder of its own.
Decoded filmOf(const Folder& folder, const std::string& options) {
    std::filesystem::remove_all(folder.path() / "film");
    outputOf(folder, "vida export -o film/%d.png " + options);
    return decode(folder, "film/%d.png");
}

int greenAt(const Decoded& film, std::size_t frame, int x, int y) {
    return static_cast<unsigned char>(film.frames.at(frame).at(3 * (y * film.size.width + x) + 1));
}

TEST(Film, SlowMotionLandsExactlyOnEachGeneration) {
    const Folder folder;
    for (const std::string look :
         {"--cell-size 7 --grid", "--cell-size 0.3 --engine gpu", "--cell-size 2 --theme mono"}) {
        const std::string soup = "--random 0.4 --soup 200 -n 3 --size 64x48 --region -9,-9,18,18 " + look;
        const Decoded whole = filmOf(folder, soup + " --frames 5");
        const Decoded slow = filmOf(folder, soup + " --frames 13 --step 1/3");
        ASSERT_EQ(slow.frames.size(), 13U);
        for (std::size_t frame = 0; frame < slow.frames.size(); ++frame)
            EXPECT_EQ(slow.frames[frame] == whole.frames[frame / 3], frame % 3 == 0) << look << frame;
    }
}

TEST(Film, InSlowMotionCellsGrowAndShrinkAboutTheirMiddles) {
    const Folder folder;
    folder.write("row.rle", "3o!");
    const Decoded film =
        filmOf(folder, "row.rle --theme mono --region 0,-1,3,3 --cell-size 20 --step 0.25 --frames 5");
    const Rect born = Rect::at({20, 0}, 20, 20);
    const Rect dying = Rect::at({0, 20}, 20, 20);
    for (std::size_t frame = 1; frame < film.frames.size(); ++frame) {
        const Pattern now = film.lit(frame);
        const Pattern before = film.lit(frame - 1);
        EXPECT_GT(now.clipped(born).population(), before.clipped(born).population()) << frame;
        EXPECT_TRUE(before.clipped(dying).includes(now.clipped(dying))) << frame;
        EXPECT_EQ(now.clipped(born).bounds().centre(), born.centre());
        EXPECT_EQ(now.clipped(Rect::at({20, 20}, 20, 20)).population(), 400U);
    }
    EXPECT_EQ(film.lit(2).clipped(born).population(), film.lit(2).clipped(dying).population());
    EXPECT_THAT(outputOf(folder, "vida export pulsar --loop --step 2/5 --size 20 -o x.gif"),
                HasSubstr(" 15 frames"));
}

TEST(Film, StepsThatAreNotSlowShowWholeGenerations) {
    const Folder folder;
    folder.write("keys.txt", "0 20 20 1 0\n8 20 20 1 4\n");
    const std::string glider = "glider --theme mono --size 40 ";
    const std::string view = "--region 0,0,40,40 ";
    const std::vector<std::pair<std::string, std::vector<int>>> cases{
        {view + "--step 1.5 --frames 4", {0, 1, 3, 4}},
        {view + "--step-to 27 --frames 5", {0, 1, 4, 13, 40}},
        {view + "--step 100 --step-to 1 --frames 4", {0, 100, 110, 111}},
        {"--camera keys.txt", {0, 0, 1, 1, 2, 2, 3, 3, 4}}};
    for (const auto& [options, generations] : cases) {
        const Decoded film = filmOf(folder, glider + options);
        ASSERT_EQ(film.frames.size(), generations.size()) << options;
        for (std::size_t frame = 0; frame < generations.size(); ++frame)
            EXPECT_EQ(film.lit(frame), referenceAfter({}, kGlider, generations[frame])) << options << frame;
    }
}

TEST(Film, AShutterAveragesGenerationsInLinearLight) {
    const Folder folder;
    constexpr int kShutter = 4;
    constexpr int kSide = 8;
    const std::array<int, kShutter + 1> levels{0, 137, 188, 225, 255};
    for (const auto& [step, engine] : {std::pair(1, "gpu"), {1, "hashlife"}, {3, "cpu"}, {6, "cpu"}}) {
        const Decoded film = filmOf(
            folder,
            fmt::format(
                "glider --theme mono --region 0,0,8,8 --cell-size 1 --frames 3 --shutter 4 --step {} --engine {}",
                step, engine));
        for (int frame = 0; frame < 3; ++frame) {
            std::map<Point, int> timesLive;
            for (int later = 0; later < kShutter; ++later)
                referenceAfter({}, kGlider, frame * step + later).forEachCell([&](Point cell) {
                    ++timesLive[cell];
                });
            for (int i = 0; i < kSide * kSide; ++i) {
                const Point cell{i % kSide, i / kSide};
                EXPECT_NEAR(greenAt(film, frame, i % kSide, i / kSide), levels.at(timesLive[cell]), 1)
                    << engine << step;
            }
        }
    }
}

TEST(Film, AStillWithAShutterComesBackFromItsLookAhead) {
    const Folder folder;
    for (const char* camera : {"", "--follow", "--fit", "--board 16", "--region 0,0,8,8"}) {
        outputOf(folder, fmt::format("vida export glider --shutter 3 --size 24 -o x.png {}", camera));
        EXPECT_FALSE(decode(folder, "x.png").lit().empty()) << camera;
    }
}

TEST(Film, AShutterInSlowMotionRestsAtEachGeneration) {
    const Folder folder;
    const Decoded film = filmOf(folder, "pulsar -n 30 --step 1/10 --shutter 2 --frames 12 --size 40");
    const auto changeAfter = [&](std::size_t frame) {
        int change = 0;
        for (int i = 0; i < 40 * 40; ++i)
            change +=
                std::abs(greenAt(film, frame + 1, i % 40, i / 40) - greenAt(film, frame, i % 40, i / 40));
        return change;
    };
    EXPECT_LT(2 * changeAfter(9), changeAfter(5));
}

TEST(Film, ALabelGoesRoundTheLoopWithItsShip) {
    const Folder folder;
    const Decoded film = filmOf(folder, "lwss --loop --colours 000,111 --size 90 --label 2,-9,Ship");
    ASSERT_EQ(film.frames.size(), 4U);
    EXPECT_TRUE(!film.lit().empty() && Rect::of(film.size).grown(-2).contains(film.lit().bounds()));
    EXPECT_EQ(film.lit(3), film.lit(0));
}

class PartOfFilm : public testing::TestWithParam<const char*> {};

TEST_P(PartOfFilm, HasTheNumbersAndBytesOfTheWhole) {
    const Folder folder;
    folder.write("keys.txt", "0 0 0 3 0\n40 9 4 0.4 50\n60 0 9 5 50\n99 -9 0 1 70\n");
    const std::string command =
        fmt::format("vida export --random 0.4 --soup 150 --size 96x64 {} -o ", GetParam());
    outputOf(folder, command + "whole/%d.png");
    for (const auto& [first, last] : {std::pair(1, 2), {58, 61}, {98, 99}}) {
        std::filesystem::remove_all(folder.path() / "part");
        const Ended part = run(folder, fmt::format("{}part/%d.png --only {}-{}", command, first, last));
        EXPECT_THAT(part.output, HasSubstr(fmt::format(" {} frames", last - first + 1))) << part.errors;
        for (int frame = 0; frame < 100; ++frame) {
            const std::string name = fmt::format("/{}.png", frame);
            ASSERT_EQ(folder.has("part" + name), first <= frame && frame <= last) << frame;
            EXPECT_TRUE(!folder.has("part" + name) ||
                        folder.read("part" + name) == folder.read("whole" + name))
                << frame;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    Film, PartOfFilm,
    testing::Values("--frames 100 --fit --step 4 --caption {population}/{generation} -n 30",
                    "--frames 100 --cell-size 9 --zoom-to 0.05 --step 1/4 --step-to 9 --label 0,0,A",
                    "--frames 100 --cell-size 2 --trail 40 --shutter 3 --reverse --transparent",
                    "--camera keys.txt --smooth"));

TEST(Film, FitHoldsTheBodyAndLetsGlidersGo) {
    const Folder folder;
    const Decoded film =
        filmOf(folder, "r-pentomino --fit --step 40 --frames 150 --size 320x180 --theme mono");
    const Rect picture = Rect::of(film.size);
    // Its ash is 109x51 cells, and by now its gliders are over 2,000 cells apart.
    const Rect ash = film.lit(149).bounds();
    EXPECT_GT(ash.width(), picture.width() / 2);
    EXPECT_TRUE(picture.grown(-4).contains(ash));
    EXPECT_NEAR(static_cast<double>(ash.width()) / static_cast<double>(ash.height()), 109.0 / 51, 0.1);

    const Decoded gun = filmOf(
        folder, "gosper-gun --fit -n 240000 --step 30 --step-to 3e6 --frames 6 --size 96 --theme mono");
    EXPECT_EQ(gun.lit(0).clipped({0, 0, 40, 96}).bounds().left,
              gun.lit(5).clipped({0, 0, 40, 96}).bounds().left);
    EXPECT_GT(gun.lit(5).population(), 100U);

    const Decoded ship = filmOf(folder, "lwss --fit --step 40 --frames 20 --size 96 --theme mono");
    for (std::size_t frame = 0; frame < ship.frames.size(); ++frame)
        EXPECT_TRUE(Rect::at({36, 36}, 24, 24).contains(ship.lit(frame).bounds()) &&
                    !ship.lit(frame).empty());
}

TEST(Film, AReversedTitleEndsInTheMiddle) {
    const Folder folder;
    const Decoded film =
        filmOf(folder, "--text LF --soup 60x30 --frames 8 --step 30 --reverse --theme mono --cell-size 1");
    const Rect words = film.lit(7).bounds();
    EXPECT_EQ(film.lit(7).normalised(),
              cellsOf(outputOf(folder, "vida run --text LF --soup 60x30 -o -")).normalised());
    EXPECT_EQ(words.left + words.right, film.size.width);
    EXPECT_EQ(words.top + words.bottom, film.size.height);
}

TEST(Film, TheRendererGivesTrueAlpha) {
    const Folder folder;
    folder.write("cell.rle", "o!");
    outputOf(
        folder,
        "vida export cell.rle --colours 000,f80 --region 0,0,1,1 --size 4 --cell-size 3.0001 --transparent -o x.png");
    const std::string rgba = outputOf(folder, "ffmpeg -v error -i x.png -f rawvideo -pix_fmt rgba -");
    ASSERT_EQ(rgba.size(), 64U);
    for (const auto& [pixel, alpha] : {std::pair(0, 64), {1, 128}, {5, 255}}) {
        EXPECT_EQ(rgba.substr(4 * pixel, 3), std::string_view("\xFF\x88\0", 3)) << pixel;
        EXPECT_NEAR(static_cast<unsigned char>(rgba[4 * pixel + 3]), alpha, 1) << pixel;
    }
}

TEST(Film, AnSvgShowsWhatAPngDoesAndTextStaysText) {
    const Folder folder;
    const std::string command = "vida export acorn -n 60 --theme paper --cell-size 5 -o ";
    outputOf(folder, command + "x.png");
    outputOf(folder, command + "new/x.svg");
    EXPECT_TRUE(decode(folder, "new/x.svg").frames == decode(folder, "x.png").frames);

    outputOf(folder, command + "x.svg --grid",
             {"--label", "0,0,<b>&\"\x01\xFF日</b>", "--caption", "]]>\x02\xC3{generation}"});
    EXPECT_THAT(folder.read("x.svg"), HasSubstr(">&lt;b&gt;&amp;\"日&lt;/b&gt;</text>"));
    EXPECT_THAT(folder.read("x.svg"), HasSubstr(">]]&gt;60</text>"));
    EXPECT_EQ(decode(folder, "x.svg").frames.size(), 1U);
}

TEST(Film, ContradictionsGetOneLineAndNoFile) {
    const Folder folder;
    for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--only 100-120 -o %d.png", "0 to 119"},
             {"--only 2-3 --loop -o %d.png", "0 to 2"},
             {"--only 5-4 -o %d.png", "FIRST-LAST"},
             {"--only 1-2 -o x.png", "one picture"},
             {"--frames 2 -o x.svg", "one picture"},
             {"--region 0,0,9000,9000 -o x.svg", "too large"},
             {"--step 1/0 -o x.gif", "--step"},
             {"--step -1/2 -o x.gif", "--step"},
             {"--step 0 --step-to 4 -o x.gif", "more than 0"},
             {"--step 1e-30 --loop -o x.gif", "frames"},
             {"--step-to 4 --loop -o x.gif", "does not go with"},
             {"--fit --follow -o x.gif", "does not go with"},
             {"--smooth -o x.gif", "needs --camera"},
             {"--board 16384 --engine cpu --memory 72M --random 0.3 --shutter 3 -o x.gif", "--memory"},
             {"--shutter 0 -o x.gif", "--shutter"}}) {
        const Ended ended = run(
            folder, "vida export --size 40 " + options + (options.starts_with("--board") ? "" : " pulsar"));
        EXPECT_EQ(ended.status, 2) << options;
        EXPECT_THAT(ended.errors, HasSubstr(cause)) << options;
        EXPECT_TRUE(kIsSanitized || std::ranges::count(ended.errors, '\n') == 1) << ended.errors;
    }
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

}  // namespace
}  // namespace vida

#include <csignal>

#include "core/text.h"
#include "render/colour.h"
#include "support/process.h"

namespace vida {
namespace {

using testing::HasSubstr;

double durationOf(const Folder& folder, const std::string& name) {
    return std::stod(outputOf(folder, "ffprobe -v error -show_entries format=duration -of csv=p=0", {name}));
}

TEST(Export, MonoEqualsTheBoardOnEveryEngine) {
    const Folder folder;
    const std::string soup = "--random 0.4 --soup 61x40 -n 7";
    const Pattern cells = cellsOf(outputOf(folder, "vida run -o - " + soup))
                              .clipped(Rect::at({-33, -20}, 51, 45))
                              .moved({33, 20});
    for (const char* engine : {"gpu", "cpu", "hashlife", "reference"}) {
        for (const int side : {1, 3}) {
            outputOf(
                folder,
                fmt::format(
                    "vida export {} --theme mono --region -33,-20,51,45 --cell-size {} --engine {} -o x.png",
                    soup, side, engine));
            const Decoded picture = decode(folder, "x.png");
            EXPECT_EQ(picture.size, (Extent{51 * side, 45 * side}));
            EXPECT_EQ(picture.lit(), enlarged(cells, side)) << engine;
            EXPECT_TRUE(consistsOf(picture.frames.at(0), std::string_view("\0\xFF", 2)));
        }
    }
}

TEST(Export, NeedsOnlyOpenGl33AndDrawsInPieces) {
    const Folder folder;
    outputOf(
        folder,
        "MESA_GL_VERSION_OVERRIDE=3.3 vida export --board 3000x9 --random 0.5 --theme mono --cell-size 3 -o x.png");
    EXPECT_EQ(decode(folder, "x.png").lit(),
              enlarged(Soup(0.5, 0).cellsIn(Rect::centred(3000, 9)).moved({1500, 4}), 3));
}

TEST(Export, FrameIShowsTheRightGenerationAndNamesAreText) {
    const Folder folder;
    const Words name{"-o", "-a 'b'/%s {} %03d.png"};
    const std::string command =
        "vida export glider --theme mono --region 0,0,9,9 --cell-size 1 -n 4 --step 8 --frames ";
    outputOf(folder, command + "3", name);
    for (int frame = 0; frame < 3; ++frame) {
        folder.write("copy.png", folder.read(fmt::format("-a 'b'/%s {{}} 00{}.png", frame)));
        EXPECT_EQ(decode(folder, "copy.png").lit(),
                  cellsOf("bo$2bo$3o!").moved({1 + 2 * frame, 1 + 2 * frame}));
    }
    EXPECT_THAT(run(folder, command + "1", name).errors, HasSubstr("2 stale frames"));
}

TEST(Export, ALoopIsOnePeriodWithNoSeam) {
    const Folder folder;
    const std::string view = " --region -4,-4,50,40 --cell-size 3 --grid";
    outputOf(folder, "vida export gosper-gun --loop -o loop.gif" + view);
    outputOf(folder, "vida export gosper-gun -n 600 --frames 90 -o long.gif" + view);
    const std::vector<std::string> loop = decode(folder, "loop.gif").frames;
    const std::vector<std::string> plain = decode(folder, "long.gif").frames;
    ASSERT_EQ(loop.size(), 30U);
    for (std::size_t i = 30; i < plain.size(); ++i) EXPECT_TRUE(plain[i] == loop[i % 30]) << i;
    EXPECT_NEAR(durationOf(folder, "long.gif"), 3, 0.001);

    EXPECT_THAT(outputOf(folder, "vida export gosper-gun --loop -o x.gif"), HasSubstr(" 30 frames"));
    EXPECT_THAT(outputOf(folder, "vida export pulsar --loop -o x.gif"), HasSubstr(" 3 frames"));
    EXPECT_THAT(outputOf(folder, "vida export copperhead --loop --follow --step 2 -o x.gif"),
                HasSubstr(" 5 frames"));
}

TEST(Export, AGifHasTheExactColoursOfAPng) {
    const Folder folder;
    for (const char* name : {"x.gif", "%d.png"})
        outputOf(
            folder,
            "vida export acorn --frames 12 --step 9 --size 150x101 --cell-size 4 --grid --caption {generation} -o",
            {name});
    EXPECT_TRUE(decode(folder, "x.gif").frames == decode(folder, "%d.png").frames);
}

TEST(Export, AStillIsItsFrameOfAFilm) {
    const Folder folder;
    const std::string soup = "vida export --random 0.4 --soup 300 --size 90x60 --region -150,-100,300,200 ";
    for (const auto& [look, generation] :
         {std::pair("--cell-size 3", 40), {"", 40}, {"--step 3", 120}, {"--trail forever", 40}}) {
        outputOf(folder, soup + look + " --frames 41 -o %d.png");
        outputOf(folder, fmt::format("{}{} -n {} -o still.png", soup, look, generation));
        EXPECT_TRUE(decode(folder, "still.png").frames == decode(folder, "40.png").frames) << look;
    }
}

TEST(Export, ThePiecesOfALargePictureShareOneExposure) {
    const Folder folder;
    outputOf(folder,
             "vida export --board 34000x320 --random 0.004 --soup 33000x320 --cell-size 0.125 -o x.png");
    const Decoded picture = decode(folder, "x.png");
    const auto greenOf = [&](int left) {
        double sum = 0;
        for (int i = 0; i < 80 * 40; ++i)
            sum += static_cast<unsigned char>(
                picture.frames.at(0).at(3 * (i / 80 * picture.size.width + left + i % 80) + 1));
        return sum;
    };
    EXPECT_NEAR(greenOf(4100) / greenOf(4010), 1, 0.05);
    outputOf(
        folder,
        "vida export --board 34000x320 --random 0.004 --soup 33000x320 --cell-size 0.125 --exposure 1 -o y.png");
    EXPECT_FALSE(decode(folder, "y.png").frames == picture.frames);
}

TEST(Export, APanAtAWholeZoomIsAsEvenAsAtAnyOther) {
    const Folder folder;
    const auto placesAt = [&](const char* zoom) {
        folder.write("path", fmt::format("0 1 1 {0}\n8 -6 1 {0}\n", zoom));
        outputOf(folder, "vida export block --camera path --colours 000,fff --size 80x4 -o %d.png");
        std::vector<double> places;
        for (const std::string& frame : decode(folder, "%d.png").frames) {
            double moment = 0;
            double light = 0;
            for (int x = 0; x < 80; ++x) {
                const double here = toLight({static_cast<std::uint8_t>(frame.at(std::size_t{3} * x))}).x;
                moment += x * here;
                light += here;
            }
            places.push_back(moment / light);
        }
        return places;
    };
    EXPECT_THAT(placesAt("4"), testing::Pointwise(testing::DoubleNear(0.12), placesAt("4.01")));
}

TEST(Export, RefusesBadLooks) {
    const Folder folder;
    for (const char* look : {"--trail -1", "--trail 8001", "--trail long", "--exposure 0.5", "--exposure nan",
                             "--trail forever -n 1e18"}) {
        const Ended ended = run(folder, fmt::format("vida export glider {} -o x.png", look));
        EXPECT_EQ(ended.status, 2) << look;
        EXPECT_THAT(ended.errors, HasSubstr(wordsOf(look)[0]));
    }
}

TEST(Export, FollowingHoldsAShipStill) {
    const Folder folder;
    outputOf(folder, "vida export lwss --follow --frames 41 --theme mono --size 157x90 -o x.gif");
    const Decoded gif = decode(folder, "x.gif");
    EXPECT_FALSE(gif.lit().empty());
    EXPECT_TRUE(gif.frames.at(0) == gif.frames.at(40));
}

TEST(Export, TheCloseEndOfAZoomShowsCells) {
    const Folder folder;
    folder.write("hollow.rle", "2o$2o300$400b2o$400b2o!");
    const auto litIn = [&](const std::string& options, std::size_t frame) {
        outputOf(folder, "vida export --theme mono --size 64 --frames 3 --step 200 -o x.gif " + options);
        return !decode(folder, "x.gif").lit(frame).empty();
    };
    EXPECT_TRUE(litIn("hollow.rle --cell-size 8 --zoom-to 0.1", 0));
    EXPECT_TRUE(litIn("glider --cell-size 8 --zoom-to 0.1", 0));
    EXPECT_TRUE(litIn("glider --zoom-to 8", 2));
    EXPECT_TRUE(litIn("glider --board 300 --zoom-to 8", 2));
}

TEST(Export, ACaptionGivesOneNoticeForAWholeFilm) {
    const Folder folder;
    const std::string errors =
        run(folder, "vida export glider --size 64 --frames 3 --caption 世{generation} -o x.gif").errors;
    EXPECT_THAT(errors,
                HasSubstr("vida: the caption leaves out what its typeface cannot show: 世 (U+4E16)\n"));
    EXPECT_EQ(errors.find("vida: "), errors.rfind("vida: "));
}

TEST(Export, KeyframesSetTheCameraAndTheGeneration) {
    const Folder folder;
    folder.write("path", "# frame x y zoom generation\n0 2 2 1 0\n4 102 102 2 400\n");
    outputOf(folder, "vida export glider --camera path --theme mono --size 8 -o x.gif");
    const Decoded gif = decode(folder, "x.gif");
    ASSERT_EQ(gif.frames.size(), 5U);
    EXPECT_EQ(gif.lit(0), cellsOf("bo$2bo$3o!").moved({2, 2}));
    EXPECT_EQ(gif.lit(4), enlarged(cellsOf("bo$2bo$3o!"), 2));
}

TEST(Export, VideosPlayAtOddSizesAndAreRepeatable) {
    const Folder folder;
    for (const std::string name : {"x.mp4", "x.webm"}) {
        const std::string command =
            "vida export glider --theme mono --region 0,0,11,9 --cell-size 9 --frames 10 --fps 20 -o " + name;
        outputOf(folder, command);
        const Decoded video = decode(folder, name);
        EXPECT_EQ(video.size, (Extent{100, 82}));
        ASSERT_EQ(video.frames.size(), 10U);
        EXPECT_EQ(video.lit(8), enlarged(cellsOf("bo$2bo$3o!").moved({2, 2}), 9));
        EXPECT_NEAR(durationOf(folder, name), 0.5, 0.001);
        EXPECT_EQ(outputOf(folder, "ffprobe -v error -show_entries stream=pix_fmt -of csv=p=0", {name}),
                  "yuv420p\n");
        const std::string_view probeColours =
            "ffprobe -v error -show_entries stream=color_space,color_transfer,color_primaries -of csv=p=0";
        EXPECT_EQ(outputOf(folder, probeColours, {name}), "bt709,iec61966-2-1,bt709\n") << name;
        const std::string first = folder.read(name);
        outputOf(folder, command);
        EXPECT_TRUE(folder.read(name) == first);
    }
}

TEST(Export, AnInterruptLeavesAPlayableVideo) {
    const Folder folder;
    Process process(folder, wordsOf("vida export --board 200 --random 0.4 --size 200 --frames 1e6 -o x.mp4"));
    const auto hasBytes = [&](const std::string& name) { return !folder.read(name).empty(); };
    ASSERT_TRUE(eventually([&] { return std::ranges::any_of(folder.names(), hasBytes); }));
    process.signal(SIGINT);
    EXPECT_EQ(process.wait().status, 130);
    EXPECT_THAT(folder.names(), testing::ElementsAre("x.mp4"));
    EXPECT_GT(decode(folder, "x.mp4").frames.size(), 0U);
}

}  // namespace
}  // namespace vida

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "export/frame_writer.h"
#include "render/theme.h"
#include "support/film.h"
#include "support/process.h"

namespace vida {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Extent kOddSize{37, 21};

/// Every channel is noise, but for alpha unless it is `transparent`.
Film noiseFilm(std::size_t frames, bool transparent = false) {
    Dice dice(3);
    const auto level = [&] { return static_cast<std::uint8_t>(dice.between(0, 255)); };
    Film film(frames, Picture{kOddSize, std::vector<Colour>(kOddSize.area())});
    for (Picture& picture : film) {
        for (Colour& pixel : picture.pixels)
            pixel = {level(), level(), level(), transparent ? level() : Colour{}.alpha};
    }
    return film;
}

Film reversed(Film film) {
    std::ranges::reverse(film);
    return film;
}

int distanceBetween(Colour first, Colour second) {
    return std::max({std::abs(first.red - second.red), std::abs(first.green - second.green),
                     std::abs(first.blue - second.blue)});
}

void expectEndedInOneLine(const Ended& ended, int status, const std::string& cause) {
    EXPECT_EQ(ended.status, status) << ended.errors;
    EXPECT_EQ(std::ranges::count(ended.errors, '\n'), 1) << ended.errors;
    EXPECT_THAT(ended.errors, HasSubstr(cause));
}

TEST(Encoding, ContradictionsGetOneLine) {
    const Folder folder;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"-o x.mp4 --plays 2", "--plays does not go with -o x.mp4"},
        {"-o x.gif --plays 0", "from 1 to 65,536"},
        {"-o x.gif --crf 20", "--crf does not go with -o x.gif"},
        {"-o - --lossless", "--lossless does not go with -o -"},
        {"-o x.mp4 --crf 20 --lossless", "--crf does not go with --lossless"},
        {"-o x.mp4 --crf 52", "from 1 to 51"},
        {"-o x.webm --crf 64", "from 0 to 63"},
        {"-o x.mp4 --transparent", "--transparent does not go with -o x.mp4"},
        {"-o x.webm --transparent --lossless", "both"},
        {"-o x.png --reverse", "more than one frame"},
        {"-o - >/dev/ptmx", "terminal"}};
    for (const auto& [options, cause] : cases) {
        SCOPED_TRACE(options);
        expectEndedInOneLine(Process(folder, inShell("vida export glider --size 16 " + options)).wait(), 2,
                             cause);
    }
    EXPECT_THAT(folder.names(), IsEmpty());
}

TEST(Encoding, PngFramesKeepTheirAlphaAndTheNumbersOfTheWholeFilm) {
    const Folder folder;
    const Film film = noiseFilm(3, true);
    writeFilm(folder / "%d.png", film, {.transparent = true, .reverse = true}, 2);
    EXPECT_THAT(folder.names(), ElementsAre("2.png", "3.png", "4.png"));
    EXPECT_TRUE(sameFilm(decodeFilm(folder, "-i %d.png", kOddSize), reversed(film)));
}

TEST(Encoding, OnlyAWholeFilmPointsOutStaleFrames) {
    const Folder folder;
    folder.write("1.png", "of another part, or another film");
    const auto noticesOf = [&](Portion portion) {
        FrameWriter writer(Destination::parse(folder / "%d.png"), kOddSize, {}, FrameRange{0, 0}, {},
                           portion);
        writer.add(noiseFilm(1)[0]);
        return writer.finish();
    };
    EXPECT_THAT(noticesOf(Portion::Whole), ElementsAre(HasSubstr("1 stale frame")));
    EXPECT_THAT(noticesOf(Portion::Part), IsEmpty());
}

TEST(Encoding, LosslessVideoIsExactAtOddSizesAndInReverse) {
    const Folder folder;
    const Film film = noiseFilm(4);
    for (const std::string name : {"x.mp4", "x.webm"}) {
        writeFilm(folder / name, film, {.reverse = true, .lossless = true});
        EXPECT_TRUE(sameFilm(decodeFilm(folder, "-i " + name, kOddSize), reversed(film))) << name;
    }
    EXPECT_THAT(folder.names(), ElementsAre("x.mp4", "x.webm"));
}

TEST(Encoding, AHigherCrfGivesASmallerVideo) {
    const Folder folder;
    for (const std::string extension : {".mp4", ".webm"}) {
        writeFilm(folder / ("fine" + extension), noiseFilm(8), {.crf = 5});
        writeFilm(folder / ("coarse" + extension), noiseFilm(8), {.crf = 50});
        EXPECT_GT(folder.read("fine" + extension).size(), 2 * folder.read("coarse" + extension).size());
    }
}

TEST(Encoding, LoneCellsKeepTheirColourInVideo) {
    constexpr Extent kSize{64, 48};
    constexpr std::size_t kCellsApart = 7 * kSize.width + 13;  // so they fall on every corner of a 2x2 block
    const Folder folder;
    for (const auto& [themeName, name] :
         {std::pair{"aurora", "x.mp4"}, {"paper", "x.mp4"}, {"ember", "x.webm"}}) {
        const Theme theme = Theme::named(themeName);
        const Colour cell = theme.stops[5];
        Picture picture{kSize, std::vector(kSize.area(), theme.background())};
        for (std::size_t at = kCellsApart; at < kSize.area(); at += kCellsApart) picture.pixels[at] = cell;
        writeFilm(folder / name, {picture}, {});
        const Picture shown =
            decodeFilm(folder, std::string("-i ") + name + " -sws_flags neighbor", kSize).at(0);
        for (std::size_t at = kCellsApart; at < kSize.area(); at += kCellsApart)
            EXPECT_LE(distanceBetween(shown.pixels[at], cell), 24) << themeName;
        EXPECT_LE(distanceBetween(shown.pixels[0], theme.background()), 4) << themeName;
    }
}

TEST(Encoding, WebMKeepsAlpha) {
    constexpr Extent kEvenSize{kOddSize.width + 1, kOddSize.height + 1};
    const Folder folder;
    const auto colourAt = [](std::size_t x) {
        return Colour{200, 120, 40, static_cast<std::uint8_t>(7 * x)};
    };
    Picture picture{kOddSize};
    for (std::size_t at = 0; at < kOddSize.area(); ++at)
        picture.pixels.push_back(colourAt(at % kOddSize.width));
    writeFilm(folder / "x.webm", {picture, picture}, {.transparent = true});
    const Film film = decodeFilm(folder, "-c:v libvpx-vp9 -i x.webm", kEvenSize);
    ASSERT_EQ(film.size(), 2U);
    for (std::size_t at = 0; at < kEvenSize.area(); ++at) {
        const Colour wanted = colourAt(std::min<std::size_t>(at % kEvenSize.width, kOddSize.width - 1));
        ASSERT_NEAR(film[1].pixels[at].alpha, wanted.alpha, 6) << at;
        ASSERT_LE(distanceBetween(film[1].pixels[at], wanted), 6) << at;
    }
}

TEST(Encoding, FfmpegReadsTheStreamAsThePngFrames) {
    const Folder folder;
    for (const std::string options : {"", " --transparent --reverse"}) {
        const std::string command = "vida export r-pentomino --size 37x21 --frames 5" + options;
        outputOf(folder, command + " -o %d.png");
        const Ended ended =
            Process(folder, inShell(command + " -o - | ffmpeg -y -f image2pipe -i - -c:v png x.mov")).wait();
        ASSERT_EQ(ended.status, 0) << ended.errors;
        const Film film = decodeFilm(folder, "-i x.mov", kOddSize);
        EXPECT_EQ(film.size(), 5U);
        EXPECT_TRUE(sameFilm(film, decodeFilm(folder, "-i %d.png", kOddSize))) << options;
    }
}

TEST(Encoding, AReaderThatLeavesEndsTheStreamInOneLine) {
    const Folder folder;
    const Ended ended =
        Process(folder,
                inShell("(vida export glider --size 64 --frames 1e6 -o -; echo $? >status) | head -c 9"))
            .wait();
    EXPECT_EQ(folder.read("status"), "1\n");
    EXPECT_EQ(ended.errors, "vida: cannot write to standard output: Broken pipe\n");
}

TEST(Reverse, AFullDiskGetsOneLineAndLeavesTheOldFile) {
    const Folder folder;
    folder.write("x.gif", "kept");
    expectEndedInOneLine(
        run(folder,
            "MESA_SHADER_CACHE_DISABLE=true prlimit --fsize=20000 vida export --board 100 --random 0.4 --size 100 --reverse -o x.gif"),
        1, "the frames that --reverse keeps in");
    EXPECT_THAT(folder.names(), ElementsAre("x.gif"));
    EXPECT_EQ(folder.read("x.gif"), "kept");
}

TEST(Reverse, AnInterruptWhileDrawingLeavesNothing) {
    const Folder folder;
    Process process(folder, wordsOf("vida export glider --size 64 --frames 1e6 --reverse -o x.mp4"));
    const auto hasSpooled = [&] {
        std::error_code gone;
        for (const auto& entry :
             std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", process.id()))) {
            const std::string name = std::filesystem::read_symlink(entry, gone).filename();
            if (name.starts_with(".vida-") && std::filesystem::file_size(entry, gone) > 0) return true;
        }
        return false;
    };
    ASSERT_TRUE(eventually(hasSpooled));
    process.signal(SIGINT);
    EXPECT_EQ(process.wait().status, 130);
    EXPECT_THAT(folder.names(), IsEmpty());
}

TEST(Reverse, AnInterruptWhileEncodingLeavesTheStartOfTheFilm) {
    const Folder folder;
    const Film film = noiseFilm(4);
    const Limits stopsHalfWay{.watcher = [](Progress done) {
        if (done >= 0.75) throw Interrupted();
    }};
    FrameWriter writer(Destination::parse(folder / "x.mp4"), kOddSize, {.reverse = true, .lossless = true},
                       FrameRange{0, 3}, stopsHalfWay);
    for (const Picture& picture : film) writer.add(picture);
    EXPECT_THROW(static_cast<void>(writer.finish()), Interrupted);
    EXPECT_TRUE(sameFilm(decodeFilm(folder, "-i x.mp4", kOddSize), {film[3], film[2]}));
}

// To keep even one byte of each pixel would take 11 MB more.
TEST(Encoding, MemoryDoesNotGrowWithTheFilm) {
    if (kIsSanitized) GTEST_SKIP() << "a sanitizer holds on to freed memory";
    constexpr std::uint64_t kNoise = 6 << 20;
    const Folder folder;
    const auto peakOf = [&](int frames, const std::string& output) {
        const std::string command =
            fmt::format("vida export glider --theme mono --size 256x200 --frames {} -o {}", frames, output);
        const Ended ended = Process(folder, inShell(command + " >/dev/null")).wait();
        EXPECT_EQ(ended.status, 0) << ended.errors;
        return ended.peakMemory;
    };
    // A reversed film goes through all that a forward one does.
    for (const std::string output : {"%d.png", "x.gif", "x.mp4", "-"})
        EXPECT_LE(peakOf(240, output + " --reverse"), peakOf(20, output) + kNoise) << output;
}

}  // namespace
}  // namespace vida

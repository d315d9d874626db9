#include <algorithm>
#include <string>
#include <vector>

#include "export/quantiser.h"
#include "render/theme.h"
#include "support/film.h"
#include "support/process.h"

namespace vida {
namespace {

constexpr Extent kFilmSize{128, 96};

/// As the renderer makes them: the background, with some of a colour from the ramp.
Colour randomBlend(Dice& dice) {
    const std::vector<Colour>& stops = themes()[0].stops;
    const auto mix = [&](Light from, Light to) {
        return from + (to - from) * (dice.between(0, 999) / 999.0F);
    };
    const int stop = dice.between(1, static_cast<int>(stops.size()) - 1);
    const Light onRamp = mix(toLight(stops[stop - 1]), toLight(stops[stop]));
    return toColour(mix(toLight(stops[0]), onRamp));
}

Picture plainPicture() {
    return {kFilmSize, std::vector(kFilmSize.area(), themes()[0].stops[0])};
}

/// Changes so many pixels, picked at random.
Picture speckled(Picture picture, int pixels, Dice& dice) {
    while (pixels-- > 0)
        picture.pixels[dice.between(0, static_cast<int>(kFilmSize.area()) - 1)] = randomBlend(dice);
    return picture;
}

/// What a player shows of the film's GIF.
Film throughGif(const Film& film, const Encoding& encoding = {}) {
    const Folder folder;
    writeFilm(folder / "x.gif", film, encoding);
    Film shown = decodeFilm(folder, "-i x.gif", kFilmSize);
    EXPECT_EQ(shown.size(), film.size());
    shown.resize(film.size(), plainPicture());
    for (Picture& picture : shown)
        std::ranges::replace_if(
            picture.pixels, [](Colour pixel) { return pixel.alpha == 0; }, kClear);
    return shown;
}

Picture clearPicture() {
    return {kFilmSize, std::vector(kFilmSize.area(), kClear)};
}

Picture painted(Picture picture, const Rect& part, Colour colour) {
    for (Coord y = part.top; y < part.bottom; ++y)
        std::fill_n(&picture.pixels[y * picture.size.width + part.left], part.size().width, colour);
    return picture;
}

int worstError(const Picture& truth, const Picture& shown) {
    const std::vector<std::uint8_t> wanted = truth.toRgb();
    const std::vector<std::uint8_t> got = shown.toRgb();
    int worst = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) worst = std::max(worst, std::abs(wanted[i] - got[i]));
    return worst;
}

TEST(Gif, IsExactWhileEachFrameHasAtMost256Colours) {
    Film film;
    for (const int colours : {256, 256, 1, 2, 255, 256, 3, 128, 129, 256}) {
        // The top rows take new colours, and the rest keep theirs if there is room for one more.
        Picture picture = plainPicture();
        const auto tint = static_cast<std::uint8_t>(film.size());
        const std::size_t drawn = colours == 256 && film.size() % 2 != 0 ? kFilmSize.area() : 1000;
        const int fresh = drawn == kFilmSize.area() ? colours : colours - 1;
        for (std::size_t at = 0; at < drawn && fresh > 0; ++at)
            picture.pixels[at] = {static_cast<std::uint8_t>(at % fresh), tint, 200};
        film.push_back(picture);
    }
    film.push_back(film.back());
    film.push_back(film.front());
    const Film shown = throughGif(film);
    for (std::size_t frame = 0; frame < film.size(); ++frame)
        EXPECT_EQ(worstError(film[frame], shown[frame]), 0) << frame;
}

TEST(Gif, APixelThatStaysTheSameNeverChangesEvenWhereTheFilmStartsOver) {
    Dice dice(1);
    for (const int specksAtFirst : {0, 200, 5000}) {
        const Picture first = speckled(plainPicture(), specksAtFirst, dice);
        Film film{first};
        for (const int specks : {20, 3000, 0, 100, 9000}) film.push_back(speckled(film.back(), specks, dice));
        film.push_back(speckled(first, 2000, dice));
        const Film shown = throughGif(film);
        for (std::size_t frame = 0; frame < film.size(); ++frame) {
            const std::size_t next = (frame + 1) % film.size();
            for (std::size_t at = 0; at < kFilmSize.area(); ++at) {
                if (film[frame].pixels[at] != film[next].pixels[at]) continue;
                ASSERT_TRUE(shown[frame].pixels[at] == shown[next].pixels[at]) << "after frame " << frame;
            }
            EXPECT_LE(worstError(film[frame], shown[frame]), 24) << specksAtFirst << " in frame " << frame;
        }
    }
}

TEST(Gif, FlatAreasStayExactAmongThousandsOfColours) {
    constexpr int kSide = 8;
    constexpr std::size_t kFirstInCells = Extent{kFilmSize.width, kFilmSize.height - 2 * kSide}.area();
    Dice dice(2);
    Film film;
    while (film.size() < 3) {
        Picture picture = speckled(plainPicture(), 40'000, dice);
        for (std::size_t at = kFirstInCells; at < kFilmSize.area(); ++at) {
            const std::size_t x = at % kFilmSize.width / kSide * kSide;
            const std::size_t y = at / kFilmSize.width / kSide * kSide;
            picture.pixels[at] = picture.pixels[y * kFilmSize.width + x];
        }
        film.push_back(picture);
    }
    const Film shown = throughGif(film);
    for (std::size_t frame = 0; frame < film.size(); ++frame) {
        for (std::size_t at = kFirstInCells; at < kFilmSize.area(); ++at)
            ASSERT_TRUE(shown[frame].pixels[at] == film[frame].pixels[at]) << frame << " at " << at;
    }
}

TEST(Gif, TransparentPixelsComeAndGoExactly) {
    Dice dice(4);
    Film film{clearPicture()};
    while (film.size() < 60) {
        const Colour colour = dice.among({kClear, kClear, Colour{}, randomBlend(dice)});
        film.push_back(painted(film.back(), dice.within(Rect::of(kFilmSize), 60), colour));
    }
    film.insert(film.end(), {film.back(), plainPicture(), clearPicture(), clearPicture(), plainPicture()});
    EXPECT_TRUE(sameFilm(throughGif(film, {.transparent = true}), film));
}

TEST(Gif, HalfFadedAreasBecomeDotsAndLinesStayWhole) {
    constexpr Rect kArea{8, 8, 24, 24};
    constexpr Rect kLine{0, 41, kFilmSize.width, 42};
    const auto shareShown = [](const Rect& part, std::uint8_t alpha) {
        const Film film{painted(clearPicture(), part, {40, 40, 200, alpha})};
        const Picture shown = throughGif(film, {.transparent = true})[0];
        return std::ranges::count(shown.pixels, Colour{40, 40, 200}) / part.area();
    };
    EXPECT_NEAR(shareShown(kArea, 60), 0.25, 0.07);
    EXPECT_NEAR(shareShown(kArea, 128), 0.55, 0.07);
    EXPECT_EQ(shareShown(kLine, 128), 1);
}

TEST(Gif, PixelsThatAreClearedAndDrawnAgainDoNotFlicker) {
    constexpr Rect kBusy{0, 0, kFilmSize.width, 40};
    constexpr Rect kLastRow{0, kFilmSize.height - 1, kFilmSize.width, kFilmSize.height};
    constexpr std::size_t kFirstStill = kBusy.size().area();
    Dice dice(5);
    const Picture still = speckled(clearPicture(), 4000, dice);
    Film film;
    while (film.size() < 4) {
        Picture picture = speckled(clearPicture(), 8000, dice);
        std::copy(still.pixels.begin() + kFirstStill, still.pixels.end(), &picture.pixels[kFirstStill]);
        film.push_back(painted(picture, kLastRow, film.size() % 2 == 0 ? Colour{} : kClear));
    }
    const Film shown = throughGif(film, {.transparent = true});
    for (std::size_t frame = 1; frame < film.size(); ++frame) {
        for (int y = kBusy.bottom; y < kLastRow.top; ++y)
            ASSERT_TRUE(std::ranges::equal(shown[frame].row(y), shown[0].row(y))) << frame;
        EXPECT_LE(worstError(film[frame], shown[frame]), 24);
    }
}

TEST(Gif, StoresOnlyWhatChanged) {
    constexpr int kFrames = 20;
    const Folder folder;
    const auto bytesPerFrame = [&](const Picture& ground, const Encoding& encoding,
                                   std::initializer_list<Point> starts) {
        Film film(kFrames + 1, ground);
        for (int frame = 0; frame <= kFrames; ++frame) {
            for (const Point start : starts)
                film[frame] = painted(film[frame], Rect::at(start + Point{frame, 0}, 8, 8), {255, 0, 0});
        }
        writeFilm(folder / "still.gif", {film[0]}, encoding);
        writeFilm(folder / "film.gif", film, encoding);
        return (folder.read("film.gif").size() - folder.read("still.gif").size()) / kFrames;
    };
    Dice dice(6);
    const Picture noise = speckled(plainPicture(), 100'000, dice);  // over 12,000 bytes
    EXPECT_LE(bytesPerFrame(noise, {}, {{0, 0}}), 120U);
    EXPECT_LE(bytesPerFrame(noise, {}, {{0, 0}, {90, 80}}), 400U);
    EXPECT_LE(bytesPerFrame(clearPicture(), {.transparent = true}, {{0, 0}}), 60U);
}

TEST(Gif, APartHasTheDelaysOfTheWholeInEitherDirection) {
    const Folder folder;
    for (const bool reverse : {false, true}) {
        writeFilm(folder / "x.gif", Film(4, plainPicture()), {.fps = 30, .reverse = reverse}, 1);
        EXPECT_EQ(outputOf(folder, "ffprobe -v error -show_entries packet=duration -of csv=p=0 x.gif"),
                  "4\n3\n3\n4\n");
    }
}

// Browsers repeat a GIF as often as its NETSCAPE2.0 block says, after the first play. With none it plays
// once.
TEST(Gif, CountsItsPlaysAsBrowsersDo) {
    const Folder folder;
    const auto repeatsOf = [&](int plays) {
        writeFilm(folder / "x.gif", Film(2, plainPicture()), {.plays = plays});
        const std::string bytes = folder.read("x.gif");
        const std::string start = "NETSCAPE2.0\3\1";
        const std::size_t at = bytes.find(start);
        return at == std::string::npos ? "none" : bytes.substr(at + start.size(), 2);
    };
    EXPECT_EQ(repeatsOf(0), std::string(2, '\0'));
    EXPECT_EQ(repeatsOf(1), "none");
    EXPECT_EQ(repeatsOf(0x0304), "\3\3");
}

}  // namespace
}  // namespace vida

#include "export/frame_writer.h"
#include "render/theme.h"
#include "support/process.h"

namespace vida {
namespace {

constexpr Extent kFilmSize{128, 96};
using Film = std::vector<Picture>;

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
Film throughGif(Film film) {
    const Folder folder;
    const auto encoder = makeGifEncoder(folder / "x.gif", kFilmSize, {.fps = 25});
    for (std::size_t frame = 0; frame < film.size(); ++frame)
        encoder->add(static_cast<std::int64_t>(frame), film[frame]);
    encoder->finish();
    const Decoded gif = decode(folder, "x.gif");
    EXPECT_EQ(gif.frames.size(), film.size());
    for (std::size_t frame = 0; frame < film.size(); ++frame) {
        auto byte = gif.frames.at(frame).begin();
        for (Colour& pixel : film[frame].pixels) {
            for (std::uint8_t* channel : {&pixel.red, &pixel.green, &pixel.blue}) *channel = *byte++;
        }
    }
    return film;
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

}  // namespace
}  // namespace vida

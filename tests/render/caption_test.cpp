#include "render/caption.h"

#include "core/big_int.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Colour kUnderCaption{200, 0, 100};
constexpr Extent kCaptionedSize{320, 240};

Picture captioned(Caption& caption, std::string_view text, Extent size = kCaptionedSize) {
    Picture picture{size, std::vector(size.area(), kUnderCaption)};
    caption.draw(picture, text);
    return picture;
}

Picture captioned(std::string_view text, Extent size = kCaptionedSize, const Theme& theme = themes()[0]) {
    Caption caption(size, theme);
    return captioned(caption, text, size);
}

/// The bounds of the pixels that have neither of two colours.
Rect boundsWithout(const Picture& picture, Colour first, Colour second) {
    Rect bounds;
    for (int at = 0; at < std::ssize(picture.pixels); ++at) {
        if (picture.pixels[at] == first || picture.pixels[at] == second) continue;
        bounds = bounds | Rect::at({at % picture.size.width, at / picture.size.width}, 1, 1);
    }
    return bounds;
}

Rect plateIn(const Picture& picture) {
    return boundsWithout(picture, kUnderCaption, kUnderCaption);
}

Rect inkIn(const Picture& picture) {
    const Rect plate = plateIn(picture);
    return boundsWithout(picture, kUnderCaption,
                         picture.pixels[(plate.bottom - 1) * picture.size.width + plate.left]);
}

TEST(Captions, ContrastWithAnyThemeAndTakeNoHueFromItsRamp) {
    for (const char* colours : {"000,f00,0f0,fff", "fff,ff0", "777,787878", "707070,00f"}) {
        const Theme theme = Theme::ofColours(colours);
        float darkest = 1;
        float lightest = 0;
        for (const Colour pixel : captioned("Gen 0", {90, 600}, theme).pixels) {
            if (pixel == kUnderCaption) continue;
            ASSERT_TRUE(pixel.red == pixel.green && pixel.green == pixel.blue) << colours;
            darkest = std::min(darkest, luminance(toLight(pixel)));
            lightest = std::max(lightest, luminance(toLight(pixel)));
        }
        constexpr float kFlare = 0.05F;  // as in WCAG's contrast ratio
        EXPECT_GT((lightest + kFlare) / (darkest + kFlare), 3.5) << colours;
    }
}

TEST(Captions, FitAnyPicture) {
    const std::string sentence = "The R-pentomino settles at generation 1,103, with 116 cells (Ågjy)";
    for (const Extent size : {Extent{320, 240}, {64, 64}, {400, 20}, {50, 900}}) {
        for (const std::string& text : {sentence, std::string(50, 'W'), std::string("a\nb\nc")}) {
            const Rect ink = inkIn(captioned(text, size));
            EXPECT_FALSE(ink.empty());
            EXPECT_TRUE(Rect::of(size).contains(ink.grown(1))) << text << " in " << size.width;
        }
    }
    Caption caption({1, 1}, themes()[0]);
    captioned(caption, sentence, {1, 1});
    EXPECT_THAT(caption.notices(), ElementsAre(HasSubstr("too small")));
}

TEST(Captions, LineBreaksGiveLinesAndOtherControlsDoNoHarm) {
    const auto same = [](std::string_view first, std::string_view second) {
        return captioned(first).pixels == captioned(second).pixels;
    };
    const Rect one = inkIn(captioned("HH"));
    const Rect two = inkIn(captioned("HH\nHH"));
    EXPECT_TRUE(two.width() == one.width() && two.height() > 2 * one.height());
    EXPECT_TRUE(same("a\r\nb\n", "a\nb"));
    EXPECT_TRUE(same("a\u2028b", "a\nb"));
    EXPECT_TRUE(same("a\tb", "a b"));
    EXPECT_TRUE(same("a\x1B\x7Fz", "az"));
    EXPECT_TRUE(plateIn(captioned(" \n\t")).empty());
}

TEST(Captions, WhatTheTypefaceLacksIsLeftOutAndNamedOnce) {
    Caption caption(kCaptionedSize, themes()[0]);
    captioned(caption, "Größe λ Жизнь → 5");
    EXPECT_THAT(caption.notices(), testing::IsEmpty());

    caption = Caption(kCaptionedSize, themes()[0]);
    for (int frame = 0; frame < 2; ++frame)
        EXPECT_TRUE(captioned(caption, "x世\xFFy世z\xE4\xB8").pixels == captioned("xyz").pixels);
    EXPECT_THAT(caption.notices(),
                ElementsAre(testing::EndsWith(": 世 (U+4E16), byte 0xff, byte 0xe4, byte 0xb8")));
}

TEST(Captions, StandStillAsTheirNumbersChange) {
    EXPECT_TRUE(plateIn(captioned("1,111 cells")) == plateIn(captioned("8,047 cells")));

    const auto textAt = [](const BigInt& count) { return "Generation " + withCommas(count) + " of it"; };
    for (int width = 60; width < 240; width += 30) {
        const Extent size{width, 80};
        Caption caption(size, themes()[0]);
        caption.makeRoomFor(textAt(1'000'000'000));
        const Rect opening = plateIn(captioned(caption, textAt(0), size));
        Rect before = opening;
        for (const int count : {1'000, 999, 1'000'000'000, 7}) {
            const Rect plate = plateIn(captioned(caption, textAt(count), size));
            EXPECT_TRUE(plate.corner() == opening.corner() && plate.contains(before))
                << count << " in " << width;
            before = plate;
        }
    }
}

}  // namespace
}  // namespace vida

#include <numbers>
#include <numeric>

#include "render/annotation_painter.h"
#include "render/caption.h"
#include "render/label_layout.h"
#include "support/cells.h"

namespace vida {
namespace {

constexpr Extent kLabelledSize{160, 80};
constexpr Colour kClearPixel{0, 0, 0, 0};

PlacedLabel whiteLabel(std::string text, glm::dvec2 centre) {
    return {.centre = centre, .size = 20, .colour = {255, 255, 255}, .halo = {}, .text = std::move(text)};
}

Picture labelled(const PlacedLabel& label, Colour ground = {}) {
    Picture picture{kLabelledSize, std::vector(kLabelledSize.area(), ground)};
    paintAnnotations(picture, {.labels = {label}}, {});
    return picture;
}

/// The centre of the white, and how much there is.
glm::dvec3 whiteIn(const Picture& picture) {
    glm::dvec3 sum{};
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x)
            sum += glm::dvec3(x + 0.5, y + 0.5, 1) * (picture.pixels[y * picture.size.width + x].red / 255.0);
    }
    return {sum.x / sum.z, sum.y / sum.z, sum.z};
}

double areaIn(const Mask& mask) {
    return std::accumulate(mask.coverage().begin(), mask.coverage().end(), 0.0) / Mask::kFull;
}

TEST(Masks, CoverTheAreaOfAShapeThatReachesOutside) {
    const Limits limits;
    Mask triangle({10, 10, 30, 30}, limits);
    triangle.fill(std::vector<Contour>{{{-1e6, -1e6}, {1e6, 1e6}, {-1e6, 1e6}}});
    EXPECT_NEAR(areaIn(triangle), 200, 0.1);

    Mask ring({0, 0, 30, 30}, limits);
    ring.fill(std::vector<Contour>{{{0.5, 0.5}, {10.5, 0.5}, {10.5, 10.5}, {0.5, 10.5}},
                                   {{2, 2}, {2, 6}, {6, 6}, {6, 2}}});
    EXPECT_NEAR(areaIn(ring), 100 - 16, 0.1);

    Mask line({0, 0, 60, 60}, limits);
    line.stroke({{10, 10}, {40, 50}}, 3);
    EXPECT_NEAR(areaIn(line), 50 * 6 + 9 * std::numbers::pi, 1);
}

TEST(Labels, AreCentredAndMoveByFractionsOfAPixel) {
    const glm::dvec3 still = whiteIn(labelled(whiteLabel("HOH", {80, 40})));
    EXPECT_NEAR(still.x, 80, 0.2);
    EXPECT_NEAR(still.y, 40, 0.2);
    for (const double shift : {0.2, 0.5, 0.7}) {
        const glm::dvec3 moved = whiteIn(labelled(whiteLabel("HOH", {80 + shift, 40 - shift})));
        EXPECT_NEAR(moved.x - still.x, shift, 0.05);
        EXPECT_NEAR(moved.y - still.y, -shift, 0.05);
        EXPECT_NEAR(moved.z / still.z, 1, 0.01);
    }
}

TEST(Labels, TurnClockwise) {
    PlacedLabel label = whiteLabel("....M", {80, 40});
    const double rightOfCentre = whiteIn(labelled(label)).x - 80;
    ASSERT_GT(rightOfCentre, 3);
    label.angle = 90;
    EXPECT_NEAR(whiteIn(labelled(label)).y - 40, rightOfCentre, 0.1);
}

TEST(Labels, ShowOnTheirOwnColourAndCompositeFromATransparentPicture) {
    PlacedLabel label = whiteLabel("Glider", {80.3, 40});
    const Picture onWhite = labelled(label, {255, 255, 255});
    EXPECT_GT(std::ranges::count(onWhite.pixels, Colour{}), 300);

    label.opacity = 0.6;
    constexpr Colour kGround{200, 0, 0};
    const Picture direct = labelled(label, kGround);
    const Picture layer = labelled(label, kClearPixel);
    EXPECT_GT(std::ranges::count(layer.pixels, Colour{255, 255, 255, 153}), 20);
    for (std::size_t i = 0; i < layer.pixels.size(); ++i) {
        const double alpha = layer.pixels[i].alpha / 255.0;
        ASSERT_NEAR(alpha * layer.pixels[i].red + (1 - alpha) * kGround.red, direct.pixels[i].red, 1.5);
    }
}

TEST(Labels, WrapShrinkAndSlideOffWithTheirCell) {
    PlacedLabel label = whiteLabel("Some words that are too wide", {2, 79});
    fitToPicture(label, kLabelledSize);
    EXPECT_EQ(label.text, "Some words\nthat are too\nwide");
    keepInside(label, kLabelledSize);
    PlacedLabel centred = label;
    centred.centre = {80, 40};
    EXPECT_NEAR(whiteIn(labelled(label)).z / whiteIn(labelled(centred)).z, 1, 0.01);

    PlacedLabel leaving = label;
    leaving.centre = {-30, 79};
    keepInside(leaving, kLabelledSize);
    EXPECT_NEAR(leaving.centre.x, label.centre.x - 30, 1e-9);

    PlacedLabel word = whiteLabel("Pentadecathlons,pentadecathlons", {80, 40});
    fitToPicture(word, kLabelledSize);
    EXPECT_NEAR(roomOf(word).x, kLabelledSize.width, 1e-9);
}

TEST(Labels, AsTextAreFitForXml) {
    EXPECT_EQ(printableText("a\tb\r\n<\x01\xFF\xEF\xBF\xBF>\xF0\x9F\x92\x80"), "a b\n<>\xF0\x9F\x92\x80");
}

TEST(Captions, AreOpaqueAndTheSameAfterFramesThatWereOnlyPassed) {
    const auto lastOf = [](bool drawsFirst) {
        Caption caption(kLabelledSize, themes()[0]);
        Picture picture{kLabelledSize, std::vector(kLabelledSize.area(), kClearPixel)};
        Picture first = picture;
        if (drawsFirst) caption.draw(first, "1,000,000");
        if (!drawsFirst) caption.pass("1,000,000");
        caption.draw(picture, "5");
        return picture.pixels;
    };
    EXPECT_TRUE(lastOf(false) == lastOf(true));
    EXPECT_THAT(lastOf(true), testing::Each(testing::Field(&Colour::alpha, testing::AnyOf(0, 255))));
}

}  // namespace
}  // namespace vida

#include <glm/geometric.hpp>

#include "render/renderer.h"
#include "support/cells.h"

namespace vida {
namespace {

constexpr Extent kSize{200, 120};
const Colour kBackground = themes()[0].background();

std::shared_ptr<const Counts> countsFor(Engine& engine, const CountRequest& request) {
    return std::make_shared<Counts>(engine.countForPicture(request.gridOn(engine.ruleAndGrid().topology)));
}

int brightness(Colour colour) {
    return (colour.red + colour.green + colour.blue) / 3;
}

int brightest(const Picture& picture) {
    return brightness(std::ranges::max(picture.pixels, {}, brightness));
}

Colour pixelAt(const Picture& picture, Point pixel) {
    return picture.pixels.at(static_cast<std::size_t>(pixel.y * picture.size.width + pixel.x));
}

double meanBrightness(const Picture& picture, const Rect& area = Rect::of(kSize)) {
    double sum = 0;
    for (Coord y = area.top; y < area.bottom; ++y) {
        for (Coord x = area.left; x < area.right; ++x) sum += brightness(pixelAt(picture, {x, y}));
    }
    return sum / area.area();
}

int pixelsLit(const Picture& picture) {
    return static_cast<int>(std::ssize(picture.pixels) - std::ranges::count(picture.pixels, kBackground));
}

class Rendering : public testing::Test {
protected:
    Picture drawView(const View& view, bool timePassed = true, bool grid = false) {
        renderer_.update(countsFor(*engine_, Renderer::requestFor(view)), view, timePassed);
        renderer_.drawPicture(grid);
        return renderer_.takePicture();
    }
    Picture draw(const Camera& camera, bool timePassed = true) {
        return drawView(View::of(camera, kSize), timePassed);
    }
    Picture drawAfresh(const Camera& camera, bool grid = false) {
        renderer_.forget();
        return drawView(View::of(camera, kSize), true, grid);
    }
    /// The last of so many frames, a generation apart.
    Picture play(const Camera& camera, int frames = kFramesToWarm + 1) {
        Picture last;
        for (int frame = 0; frame < frames; ++frame) {
            advance(*engine_, 1);
            last = draw(camera);
        }
        return last;
    }
    /// Blocks, blinkers and the like, all over `region`.
    void paintAsh(const Rect& region) {
        constexpr int kSide = 128;
        const auto soup = makeEngine("cpu", "B3/S23:T128,128");
        soup->fill(kEverywhere, Soup(0.4, 1));
        advance(*soup, 6000);
        const Pattern ash = soup->read(kEverywhere).moved({kSide / 2, kSide / 2});
        for (Coord y = region.top; y < region.bottom; y += kSide) {
            for (Coord x = region.left; x < region.right; x += kSide)
                engine_->paint(ash.moved({x, y}), Ink::Live);
        }
    }

    std::unique_ptr<Engine> engine_ = makeEngine("gpu");
    Renderer renderer_{Look{}};
};

TEST_F(Rendering, ALoneGliderStaysVisibleAtEveryScale) {
    engine_->paint(cellsOf("bo$2bo$3o!"), Ink::Live);
    for (int step = 0; step < 90; ++step)
        EXPECT_GT(brightest(drawAfresh({{}, std::pow(0.7, step)})), 70) << "at step " << step;
}

TEST_F(Rendering, ALoneGliderIsSeenBesideADenseSoup) {
    engine_ = makeEngine("cpu");
    engine_->paint(cellsOf("bo$2bo$3o!").moved({2100, 40}), Ink::Live);
    engine_->fill({-3000, -1800, 0, 1800}, Soup(0.4, 1));
    const Picture picture = play({{}, 0.03});
    int nearGlider = 0;
    for (int i = 0; i < 25; ++i)
        nearGlider = std::max(nearGlider, brightness(pixelAt(picture, {161 + i % 5, 59 + i / 5})));
    EXPECT_GT(nearGlider, brightness(kBackground) + 30);
}

TEST_F(Rendering, BandsOfDensityAreDifferentShadesInEveryTheme) {
    engine_ = makeEngine("cpu");
    constexpr std::array kDensities{1.0 / 2048, 1.0 / 256, 1.0 / 32, 1.0 / 4};
    for (int band = 0; band < 4; ++band)
        engine_->fill(Rect::at({1600 * (band - 2), -1920}, 1600, 3840), Soup(kDensities.at(band), 1));
    for (const Theme& theme : themes()) {
        renderer_.setLook({theme});
        const Picture picture = drawAfresh({{}, 1.0 / 32});
        double last = brightness(theme.background());
        for (int band = 0; band < 4; ++band) {
            const double shade = meanBrightness(picture, Rect::at({50 * band + 5, 5}, 40, 110));
            const double step = theme.isLight() ? last - shade : shade - last;
            EXPECT_GT(step, band == 0 ? 4 : 15) << theme.name << ", band " << band;
            last = shade;
        }
    }
}

TEST_F(Rendering, AThinnerSoupIsADarkerPicture) {
    engine_ = makeEngine("cpu");
    double dimmer = brightness(kBackground);
    for (const double density : {0.0001, 0.0004, 0.002, 0.01, 0.04, 0.5}) {
        engine_->fill(Rect::centred(4400, 2800), Soup(density, 1));
        const double shade = meanBrightness(drawAfresh({{}, 0.047}));
        EXPECT_GT(shade, dimmer + 2) << density;
        dimmer = shade;
    }
}

TEST_F(Rendering, TheExposureMovesGraduallyUnlessItIsFixed) {
    engine_ = makeEngine("cpu");
    const Camera camera{{}, 0.06};
    const Rect thinPart{0, 0, 20, kSize.height};
    const auto shadesAsDenseCellsCome = [&](const Look& look) {
        renderer_ = Renderer(look);
        engine_->fill(Rect::centred(3400, 2100), Soup(0.004, 1));
        std::vector<double> shades{meanBrightness(draw(camera), thinPart)};
        engine_->fill({-1000, -1050, 1700, 1050}, Soup(0.4, 1));
        for (int frame = 0; frame <= Renderer::kUpdatesToSettle; ++frame)
            shades.push_back(meanBrightness(draw(camera, false), thinPart));
        return shades;
    };
    const std::vector<double> shades = shadesAsDenseCellsCome({});
    const double fall = shades.front() - shades.back();
    EXPECT_GT(fall, 10);
    for (std::size_t i = 1; i < shades.size(); ++i) EXPECT_LT(std::abs(shades[i - 1] - shades[i]), fall / 6);

    const std::vector<double> fixed = shadesAsDenseCellsCome({.exposure = 50});
    EXPECT_THAT(fixed, testing::Each(fixed.front()));
}

TEST_F(Rendering, BrightnessHasNoStepInAZoom) {
    constexpr int kFrames = 240;
    engine_ = makeEngine("cpu");
    const auto expectNoStep = [&](const Camera& from, const Camera& to, int frames) {
        double last = meanBrightness(drawView(View::inMotion(from, kSize), false));
        for (int frame = 1; frame < frames; ++frame) {
            const View view = View::inMotion(from.toward(to, frame / (frames - 1.0)), kSize);
            const double now = meanBrightness(drawView(view, false));
            EXPECT_NEAR(now / last, 1, 0.05) << "at zoom " << view.zoom;
            last = now;
        }
    };
    paintAsh(Rect::centred(2304, 1536));
    play({{}, 4});
    expectNoStep({{}, 4}, {{}, 0.1}, kFrames);

    // Cells with no past are brighter.
    renderer_.forget();
    expectNoStep({{}, 1.5}, {{}, 0.3}, 105);

    // Stripes are the hardest case, and this passes through zooms of exactly 1 and 1/2.
    engine_->erase(kEverywhere);
    Pattern stripes;
    for (int y = -300; y < 300; y += 2) stripes.addRun({{-500, y}, 1000});
    engine_->paint(stripes, Ink::Live);
    renderer_.forget();
    expectNoStep({{}, std::exp2(0.9)}, {{}, std::exp2(-2.1)}, 61);
}

TEST_F(Rendering, ARunningSoupDoesNotFlashAtAChangeOfLevel) {
    engine_ = makeEngine("cpu", "B3/S23:T2048,1280");
    engine_->fill(kEverywhere, Soup(0.35, 1));
    advance(*engine_, 300);
    for (const double factor : {0.98, 1 / 0.98}) {
        double zoom = factor < 1 ? 0.25 : 0.1;
        double last = meanBrightness(play({{}, zoom}));
        for (int frame = 0; frame < 45; ++frame) {
            zoom *= factor;
            const double now = meanBrightness(play({{}, zoom}, 1));
            EXPECT_NEAR(now / last, 1, 0.08) << "at zoom " << zoom;
            last = now;
        }
    }
}

TEST_F(Rendering, BeforeTimePassesWhatComesIntoViewLooksLikeTheRest) {
    engine_->fill(Rect::centred(300, 100), Soup(0.35, 1));
    draw({{{-30, 0}}, 4}, false);
    const Picture panned = draw({{}, 4}, false);
    EXPECT_TRUE(panned.pixels == drawAfresh({{}, 4}).pixels);
}

TEST_F(Rendering, NoEdgeHasAHueThatItsTwoSidesLack) {
    engine_->fill(Rect::centred(700, 400), Soup(0.3, 1));
    std::vector<Theme> all(themes().begin(), themes().end());
    all.push_back(Theme::ofColours("000,f00,0f0,fff"));
    for (const Theme& theme : all) {
        renderer_.setLook({theme});
        for (const double zoom : {20.5, 2.3, 1.2, 0.3}) {
            // All the cells of a first picture are one colour, so each pixel must lie between that and the
            // ground.
            const Picture picture = drawAfresh({{{}, {0.3, 0.6}}, zoom});
            const Light ground = toLight(theme.background());
            const auto distance = [&](Colour pixel) { return glm::distance(toLight(pixel), ground); };
            const Light way =
                glm::normalize(toLight(std::ranges::max(picture.pixels, {}, distance)) - ground);
            float worst = 0;
            for (std::size_t i = 0; i < picture.pixels.size(); i += 7)
                worst = std::max(worst, glm::length(glm::cross(toLight(picture.pixels[i]) - ground, way)));
            EXPECT_LT(worst, 0.012) << theme.name << " at zoom " << zoom;
        }
    }
}

TEST_F(Rendering, APixelIsTheAverageInLinearLight) {
    renderer_.setLook({Theme::ofColours("00f,f00")});
    engine_->fill({0, -50, 50, 50}, Soup(1, 0));
    const Colour edge = pixelAt(drawView(View::inMotion({{{}, {1.0 / 16, 0}}, 4}, kSize)), {99, 60});
    const Colour wanted = toColour({0.25, 0, 0.75});
    EXPECT_NEAR(edge.red, wanted.red, 1);
    EXPECT_NEAR(edge.blue, wanted.blue, 1);
}

TEST_F(Rendering, EarlierThemesLeaveNoShadersBehind) {
    const auto programsUnder = [&](std::string_view colours) {
        renderer_.setLook({Theme::ofColours(colours)});
        std::ignore = draw({{}, 4});
        // OpenGL cannot list them, but it hands out low names.
        constexpr GLuint kNamesTried = 100'000;
        int programs = 0;
        for (GLuint name = 1; name <= kNamesTried; ++name) programs += glIsProgram(name);
        return programs;
    };
    engine_->paint({{0, 0}}, Ink::Live);
    std::ignore = programsUnder("000,444,fff");
    const int atFirst = programsUnder("001,04a,ffe");
    for (const char* colours : {"100,a40,eff", "fff,888,000", "010,4a0,fef"})
        EXPECT_EQ(programsUnder(colours), atFirst) << colours;
}

TEST_F(Rendering, FlatColoursAreExact) {
    engine_->paint({{0, 0}}, Ink::Live);
    for (const char* colours : {"000,fff", "fff,010203", "0b0c0d,fefdfc", "804020,20c080"}) {
        const Theme theme = Theme::ofColours(colours);
        renderer_.setLook({theme});
        for (const double zoom : {1.0, 7.5}) {
            const Picture picture = drawAfresh({{}, zoom});
            EXPECT_EQ(pixelAt(picture, {100, 60}), theme.stops[1]) << colours;
            EXPECT_EQ(pixelAt(picture, {99, 60}), theme.stops[0]) << colours;
        }
    }
}

TEST_F(Rendering, FineStripesMakeNoMoire) {
    Pattern stripes;
    for (int y = -1500; y < 1500; y += 2) stripes.addRun({{-1500, y}, 3000});
    engine_->paint(stripes, Ink::Live);
    for (const double zoom : {0.09, 0.23, 0.37, 0.51, 0.7, 0.86}) {
        const auto [least, most] = std::ranges::minmax(drawAfresh({{}, zoom}).pixels, {}, brightness);
        EXPECT_LE(brightness(most) - brightness(least), 2) << "at zoom " << zoom;
    }
}

TEST_F(Rendering, FarFromTheOriginLooksTheSame) {
    const Point far{1'000'000'000'000'000'000, -(Coord{5} << 60)};  // on bold grid lines, as the origin is
    const Pattern cells = Soup(0.4, 1).cellsIn(Rect::centred(50, 50));
    engine_->paint(cells, Ink::Live);
    engine_->paint(cells.moved(far), Ink::Live);
    for (const double zoom : {0.4, 2.7, 9.0}) {
        const Picture near = drawAfresh({{{}, {0.3, 0.6}}, zoom}, true);
        EXPECT_TRUE(drawAfresh({{far, {0.3, 0.6}}, zoom}, true).pixels == near.pixels) << "at zoom " << zoom;
    }
}

TEST_F(Rendering, EveryTenthGridLineIsBolderAndPaperPrints) {
    for (const Theme& theme : themes()) {
        renderer_.setLook({theme});
        const Picture picture = drawAfresh({{{-3, 0}}, 8}, true);
        const auto contrast = [&](int cell) {
            return std::abs(brightness(pixelAt(picture, {124 + 8 * cell, 64})) -
                            brightness(theme.background()));
        };
        EXPECT_GT(contrast(1), theme.isLight() ? 50 : 10) << theme.name;
        for (int cell = -15; cell < 9; ++cell)
            EXPECT_EQ(contrast(cell) > contrast(1) + 10, cell % 10 == 0) << theme.name << " at " << cell;
    }
}

TEST_F(Rendering, SkippingTheBackgroundChangesNoPixel) {
    // The GPU engine's counts never reach the host, so all its pixels are shaded.
    const auto onHost = makeEngine("cpu");
    for (Engine* engine : {engine_.get(), onHost.get()}) engine->fill(Rect::centred(24, 16), Soup(0.4, 3));
    Renderer other(Look{});
    for (int frame = 0; frame < 160; ++frame) {
        const double zoom = 0.07 * std::pow(1.05, std::abs(frame - 100));
        const View view = View::inMotion({SubcellPoint{} + glm::dvec2(0.3 * frame, 0), zoom}, kSize);
        for (Engine* engine : {engine_.get(), onHost.get()}) advance(*engine, 7);
        other.update(countsFor(*onHost, Renderer::requestFor(view)), view, true);
        other.drawPicture(false);
        ASSERT_TRUE(other.takePicture().pixels == drawView(view).pixels) << "in frame " << frame;
    }
}

TEST_F(Rendering, CountsMadeForAnotherViewServeAsFarAsTheyReach) {
    engine_->fill(Rect::centred(4000, 4000), Soup(0.4, 2));
    renderer_ = Renderer({.exposure = 4});
    for (const double zoom : {0.25, 1.0, 4.0}) {
        const View view = View::of({{}, zoom}, kSize);
        const auto pictureFrom = [&](const Rect& cells) {
            renderer_.forget();
            renderer_.update(countsFor(*engine_, {Renderer::requestFor(view).level, cells}), view, true);
            renderer_.drawPicture(false);
            return renderer_.takePicture().pixels;
        };
        const auto whole = pictureFrom(view.cells());
        EXPECT_TRUE(pictureFrom(view.cells().grown(100)) == whole) << zoom;

        // With their margin, these end at the middle.
        const auto leftHalf =
            pictureFrom(view.cells() & Rect{kMinCoord, kMinCoord, zoom < 1 ? -44 : -11, kMaxCoord});
        for (std::size_t i = 0; i < whole.size(); ++i) {
            const int fromMiddle = static_cast<int>(i % kSize.width) - kSize.width / 2;
            if (std::abs(fromMiddle) < 2) continue;
            ASSERT_EQ(leftHalf[i], fromMiddle < 0 ? whole[i] : kBackground) << zoom << " at " << i;
        }
    }
}

TEST_F(Rendering, TrailsFollowTheCameraAndLastAsLongAsAsked) {
    const Camera moved{{{5, 0}}, 4};
    const Point whereItWas{81, 61};
    for (const int trail : {0, 3, Look::kUsualTrail, 40, Look::kForever}) {
        renderer_ = Renderer({.trail = trail});
        engine_->paint({{0, 0}}, Ink::Live);
        draw({{}, 4});
        int frames = 0;
        while (frames < 50 && pixelAt(play(moved, 1), whereItWas) != kBackground) ++frames;
        EXPECT_NEAR(frames, std::min(trail, 50), trail < 40 ? 0 : 2) << trail;
    }
}

TEST_F(Rendering, BlinkersDoNotStrobe) {
    for (int i = 0; i < 400; ++i)
        engine_->paint(cellsOf("3o!").moved({i % 20 * 7 - 70, i / 20 * 5 - 50}), Ink::Live);
    for (const double zoom : {8.0, 1.0, 0.3}) {
        renderer_.forget();
        const int atFirst = brightest(play({{}, zoom}, 2));
        const Picture one = play({{}, zoom});
        const Picture other = play({{}, zoom}, 1);
        int swing = 0;
        for (std::size_t i = 0; i < one.pixels.size(); ++i)
            swing = std::max(swing, std::abs(brightness(one.pixels[i]) - brightness(other.pixels[i])));
        EXPECT_LE(swing, zoom > 1 ? 50 : 1) << zoom;
        EXPECT_EQ(swing > 25, zoom > 1) << "close up, live tips must be told from dead ones";
        EXPECT_LT(brightest(one), atFirst * 2 / 3) << zoom;
    }
}

TEST_F(Rendering, FromAfarWhatChangesGlowsAndAshLiesDim) {
    engine_ = makeEngine("cpu");
    paintAsh({-1280, -768, 0, 768});
    engine_->fill({300, -768, 1280, 768}, Soup(0.35, 1));
    advance(*engine_, 300);  // which leaves it about twice as dense as the ash
    const Picture picture = play({{}, 0.08});
    const double ground = brightness(kBackground);
    const double ash = meanBrightness(picture, {10, 10, 90, 110}) - ground;
    EXPECT_GT(ash, 10);
    EXPECT_GT(meanBrightness(picture, {130, 10, 190, 110}) - ground, 2.5 * ash);
}

TEST_F(Rendering, AZoomInLeavesNoSlabs) {
    for (const double factor : {1.1, 2.0, 8.0, 64.0}) {
        engine_->fill(Rect::centred(900, 600), Soup(0.1, 1));
        renderer_.forget();
        draw({{}, 1.0 / 16});
        play({{}, 1.0 / 16}, 2);
        for (int i = 1; std::pow(factor, i) < 64; ++i) draw({{}, std::pow(factor, i) / 16}, false);
        const int lit = pixelsLit(draw({{}, 4}, false));
        EXPECT_EQ(lit, pixelsLit(drawAfresh({{}, 4}))) << factor;
    }
}

TEST_F(Rendering, APictureForgetsAllButItsLastFrames) {
    engine_ = makeEngine("cpu");
    engine_->fill(Rect::centred(900, 600), Soup(0.35, 1));
    for (const auto& [zoom, trail] : {std::pair(3.0, 16), {0.2, 16}, {0.6, 0}, {0.2, 30}}) {
        const Look look{.trail = trail};
        const View view = View::of({{}, zoom}, kSize);
        renderer_ = Renderer(look);
        play({{}, zoom}, 7);
        Renderer late(look);
        Picture picture;
        for (int frame = 0; frame <= look.framesRemembered(); ++frame) {
            picture = play({{}, zoom}, 1);
            late.update(countsFor(*engine_, Renderer::requestFor(view)), view, true);
        }
        late.drawPicture(false);
        EXPECT_TRUE(late.takePicture().pixels == picture.pixels) << zoom << " " << trail;
    }
}

}  // namespace
}  // namespace vida

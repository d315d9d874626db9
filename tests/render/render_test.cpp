#include <numeric>

#include "render/renderer.h"
#include "support/cells.h"

namespace vida {
namespace {

constexpr Extent kSize{200, 120};

std::shared_ptr<const Counts> countsFor(Engine& engine, const CountRequest& request) {
    return std::make_shared<Counts>(engine.countForPicture(request.gridOn(engine.ruleAndGrid().topology)));
}

void update(Renderer& renderer, Engine& engine, const View& view) {
    renderer.update(countsFor(engine, Renderer::requestFor(view)), view, true);
}

class Rendering : public testing::Test {
protected:
    Picture draw(const Camera& camera, bool grid = false) {
        update(renderer_, *engine_, View::of(camera, kSize));
        renderer_.drawPicture(grid);
        return renderer_.takePicture();
    }

    std::unique_ptr<Engine> engine_ = makeEngine("gpu");
    Renderer renderer_{themes()[0]};
};

TEST_F(Rendering, ALoneGliderStaysVisibleAtEveryScale) {
    engine_->paint(cellsOf("bo$2bo$3o!"), Ink::Live);
    for (int step = 0; step < 90; ++step) {
        renderer_.forget();
        EXPECT_GT(std::ranges::max(draw({{}, std::pow(0.7, step)}).pixels), 70) << "at step " << step;
    }
}

TEST_F(Rendering, FromAfarBrightnessFollowsDensity) {
    int dimmer = 0;
    for (const double density : {0.03, 0.15, 0.5}) {
        engine_->fill(Rect::centred(4400, 2800), Soup(density, 1));
        renderer_.forget();
        const auto [least, most] = std::ranges::minmax(draw({{}, 0.047}).pixels);
        EXPECT_GT(least, dimmer);
        dimmer = most;
    }
    EXPECT_LT(dimmer, kHottest);
}

TEST_F(Rendering, FineStripesMakeNoMoire) {
    Pattern stripes;
    for (int y = -1500; y < 1500; y += 2) stripes.addRun({{-1500, y}, 3000});
    engine_->paint(stripes, Ink::Live);
    for (const double zoom : {0.09, 0.23, 0.37, 0.51, 0.7}) {
        const auto [least, most] = std::ranges::minmax(draw({{}, zoom}).pixels);
        EXPECT_LE(most - least, 2) << "at zoom " << zoom;
    }
}

TEST_F(Rendering, FarFromTheOriginLooksTheSame) {
    const Point far{1'000'000'000'000'000'000, -(Coord{1} << 60)};
    const Pattern cells = Soup(0.4, 1).cellsIn(Rect::centred(50, 50));
    engine_->paint(cells, Ink::Live);
    engine_->paint(cells.moved(far), Ink::Live);
    for (const double zoom : {0.4, 2.7, 9.0}) {
        renderer_.forget();
        const Picture near = draw({{{}, {0.3, 0.6}}, zoom}, true);
        renderer_.forget();
        EXPECT_TRUE(draw({{far, {0.3, 0.6}}, zoom}, true).pixels == near.pixels) << "at zoom " << zoom;
    }
}

TEST_F(Rendering, SkippingTheBackgroundChangesNoPixel) {
    // The GPU engine's counts never reach the host, so all its pixels are shaded.
    const auto onHost = makeEngine("cpu");
    for (Engine* engine : {engine_.get(), onHost.get()}) engine->fill(Rect::centred(24, 16), Soup(0.4, 3));
    Renderer other(themes()[0]);
    for (int frame = 0; frame < 120; ++frame) {
        const Camera camera{SubcellPoint{} + glm::dvec2(0.3 * frame, 0), 9 * std::pow(0.96, frame)};
        for (Engine* engine : {engine_.get(), onHost.get()}) advance(*engine, 7);
        update(other, *onHost, View::of(camera, kSize));
        other.drawPicture(false);
        ASSERT_TRUE(other.takePicture().pixels == draw(camera).pixels) << "in frame " << frame;
    }
}

TEST_F(Rendering, CountsMadeForAnotherViewServeAsFarAsTheyReach) {
    engine_->fill(Rect::centred(4000, 4000), Soup(0.4, 2));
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

        const auto leftHalf = pictureFrom(view.cells() & Rect{kMinCoord, kMinCoord, 0, kMaxCoord});
        for (std::size_t i = 0; i < whole.size(); ++i) {
            const int fromMiddle = static_cast<int>(i % kSize.width) - kSize.width / 2;
            if (fromMiddle >= 0 && fromMiddle < 10) continue;
            ASSERT_EQ(leftHalf[i], fromMiddle < 0 ? whole[i] : 0) << zoom << " at " << i;
        }
    }
}

TEST_F(Rendering, TrailsFollowTheCameraAndFade) {
    engine_->paint({{0, 0}}, Ink::Live);
    draw({{}, 4});
    advance(*engine_, 1);
    const Camera moved{{{5, 0}}, 4};
    const std::size_t whereItWas = std::size_t{61} * kSize.width + 81;
    EXPECT_THAT(draw(moved).pixels[whereItWas], testing::AllOf(testing::Gt(40), testing::Lt(128)));
    for (int frame = 1; frame < Renderer::kFramesRemembered; ++frame) draw(moved);
    EXPECT_EQ(std::ranges::max(draw(moved).pixels), 0);
}

}  // namespace
}  // namespace vida

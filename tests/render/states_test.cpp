// The colours of states, and hexagons.
#include <glm/geometric.hpp>

#include <set>

#include "render/renderer.h"
#include "render/state_colours.h"
#include "support/cells.h"
#include "support/states.h"

namespace vida {
namespace {

constexpr Extent kStatesPicture{160, 120};

Picture pictureOf(Engine& engine, const Look& chosen, const View& view, bool gridLines = false) {
    const RuleAndGrid& ruleAndGrid = engine.ruleAndGrid();
    const Look look = lookUnder(ruleAndGrid.rule, chosen);
    const BinGrid grid = Renderer::requestFor(view).gridOn(ruleAndGrid.topology);
    const auto counts =
        std::make_shared<Counts>(look.states.empty() ? engine.countForPicture(grid)
                                                     : engine.countWithTints(grid, lightsOf(look.states)));
    static_cast<void>(testContext().device());  // starts it
    Picture picture;
    testContext().call([&] {
        Renderer renderer(look);
        renderer.update(counts, view, false);
        renderer.drawPicture(gridLines);
        picture = renderer.takePicture();
    });
    return picture;
}

void forEachPixel(const Picture& picture, const std::function<void(glm::dvec2, Colour)>& visit) {
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) visit({x + 0.5, y + 0.5}, picture.row(y)[x]);
    }
}

Light meanLightOf(const Picture& picture) {
    Light sum{};
    for (const Colour pixel : picture.pixels) sum += toLight(pixel);
    return sum / static_cast<float>(picture.pixels.size());
}

TEST(StateColours, CloseUpEveryLevelOfEveryChannelIsExact) {
    Theme listed{.name = Theme::kCustomName};
    for (int state = 0; state < kMostStates; ++state) {
        const auto times = [&](int factor) { return static_cast<std::uint8_t>(factor * state); };
        listed.stops.push_back({times(1), times(-3), times(77)});
    }
    const Pattern soup = soupOfStates(Rect::centred(80, 60), kMostStates, 0.95, 1);
    const View view = View::of({{}, 2}, kStatesPicture);
    for (const char* name : {"reference", "gpu"}) {
        const auto engine = makeEngine(name, "23/3/256:T80,60");
        engine->paint(soup, Ink::Live);
        int wrong = 0;
        forEachPixel(pictureOf(*engine, {listed}, view), [&](glm::dvec2 pixel, Colour shown) {
            if (shown != listed.stops[soup.at(view.cellAt(pixel))]) ++wrong;
        });
        EXPECT_EQ(wrong, 0) << name;
    }
}

TEST(StateColours, FromAfarAPixelIsTheMeanOfTheLightUnderIt) {
    const auto engine = makeEngine("cpu", "WireWorld:T640,480");
    const Pattern soup = soupOfStates(Rect::centred(640, 480), 4, 0.6, 2);
    engine->paint(soup, Ink::Live);
    const Look look{.exposure = 1, .colouring = Colouring::Rule};
    const std::vector<Colour> colours = stateColours(engine->ruleAndGrid().rule, look);
    glm::dvec3 expected = toLight(colours[0]);
    soup.forEachRun([&](const vida::Run& run) {
        const glm::dvec3 gain = toLight(colours[run.state]) - toLight(colours[0]);
        expected += gain * static_cast<double>(run.length) / (640.0 * 480);
    });
    const Light mean = meanLightOf(pictureOf(*engine, look, View::of({{}, 0.25}, kStatesPicture)));
    EXPECT_LT(glm::distance(glm::dvec3(mean), expected), 0.005);
}

TEST(StateColours, AThemesRampKeepsItsHueFromAfar) {
    const auto engine = makeEngine("cpu", "/2/3:T640,480");
    engine->paint(soupOfStates(Rect::centred(640, 480), 3, 0.1, 3), Ink::Live);
    const Light mean = meanLightOf(pictureOf(*engine, {}, View::of({{}, 0.25}, kStatesPicture)));
    EXPECT_GT(mean.g, 3 * mean.r);
}

TEST(StateColours, EachStateShowsOnEveryThemeAndDiffersFromTheRest) {
    for (const char* name : {"LifeHistory", "LifeSuper", "WireWorld", "JvN29", "345/2/4", "2/23/8"}) {
        const Rule rule = Rule::parse(name);
        for (const Theme& theme : themes()) {
            const std::vector<Colour> colours = stateColours(rule, {theme});
            ASSERT_EQ(std::ssize(colours), rule.states());
            EXPECT_EQ(colours[0], theme.background());
            EXPECT_GT(contrastOf(colours[1], colours[0]), 3) << name << " on " << theme.name;
            std::set<std::uint32_t> different;
            for (const Colour colour : colours) different.insert(std::bit_cast<std::uint32_t>(colour));
            if (rule.hasMarks() && theme.keepsWholePixels) {
                EXPECT_EQ(different.size(), 2U) << "mono shows only the live cells of " << name;
                continue;
            }
            EXPECT_EQ(different.size(), colours.size()) << name << " on " << theme.name;
            for (int state = 2; state < rule.states(); ++state)
                EXPECT_GT(contrastOf(colours[state], colours[0]), 1.03) << name << theme.name << state;
        }
    }
}

TEST(StateColours, ComeFromTheRuleOrTheTheme) {
    const Rule history = Rule::parse("LifeHistory");
    const Theme paper = Theme::named("paper");
    EXPECT_EQ(stateColours(history, {})[1], parseColour("00ff00"));
    EXPECT_EQ(stateColours(history, {.colouring = Colouring::Theme})[1], themes()[0].stops.back());
    EXPECT_EQ(lookUnder(history, {.theme = paper, .colouring = Colouring::Rule}).theme.background(),
              parseColour("303030"));
    EXPECT_LT(contrastOf(stateColours(history, {paper})[2], paper.background()), 1.4)
        << "a trail stays faint";
    EXPECT_EQ(stateColours(Rule::parse("/2/3"), {.colouring = Colouring::Rule})[2], parseColour("ffff00"));

    EXPECT_TRUE(lookUnder(Rule(), {}).ages());
    EXPECT_FALSE(lookUnder(history, {}).ages());
    EXPECT_EQ(lookUnder(Rule(), {.colouring = Colouring::Rule}).theme.stops,
              Theme::ofColours("303030,fff").stops);
}

TEST(Hexagons, TheSixNeighboursAreOneWidthAwayAndPickingFindsTheNearest) {
    const Point far{4'000'000'000'000'000'000, -77};
    const View view = View::of({{far, {0.3, 0.8}}, 13.7}, kStatesPicture, CellShape::Hexagon);
    for (const Point step : {Point{1, 0}, {0, 1}, {1, 1}})
        EXPECT_NEAR(glm::distance(view.middleOf(far), view.middleOf(far + step)), view.zoom, 1e-9);

    Dice dice(1);
    for (int round = 0; round < 500; ++round) {
        const glm::dvec2 pixel(dice.between(0, 1600) / 10.0, dice.between(0, 1200) / 10.0);
        const Point cell = view.cellAt(pixel);
        ASSERT_TRUE(view.cells().contains(cell));
        for (int other = 0; other < 9; ++other) {
            const glm::dvec2 middle = view.middleOf(cell + Point{other % 3 - 1, other / 3 - 1});
            ASSERT_LE(glm::distance(pixel, view.middleOf(cell)), glm::distance(pixel, middle) + 1e-9);
        }
    }
}

TEST(Hexagons, AFitJustHoldsTheRegion) {
    for (const Rect region : {Rect::at({-3, 9}, 40, 7), Rect::at({5, 5}, 1, 1), Rect::at({}, 2, 3)}) {
        const Camera camera = Camera::fitting(region, kStatesPicture, CellShape::Hexagon);
        const PixelBox box = View::of(camera, kStatesPicture, CellShape::Hexagon).boxAround(region);
        EXPECT_NEAR(std::min(box.first.x, box.first.y), 0, 1e-9);
        EXPECT_NEAR(glm::distance(box.first + box.end, glm::dvec2(160, 120)), 0, 1e-9);
    }
}

TEST(Hexagons, EachPixelShowsTheCellThatItPicksUpToTheBoardsEdge) {
    for (const char* name : {"345/2/5H:T12,9", "345/2/5H"}) {
        const auto engine = makeEngine("cpu", name);
        const auto& [rule, topology] = engine->ruleAndGrid();
        const Pattern soup = soupOfStates(Rect::centred(12, 9) & topology.extent(), 5, 0.7, 4);
        engine->paint(soup, Ink::Live);
        const std::vector<Colour> colours = stateColours(rule, {});
        const View view = View::of({{{}, {0.2, 0.4}}, 9.3}, kStatesPicture, shapeUnder(rule, {}));
        int wrong = 0;
        int blended = 0;
        forEachPixel(pictureOf(*engine, {}, view), [&](glm::dvec2 pixel, Colour shown) {
            const Point cell = view.cellAt(pixel);
            const Colour own =
                topology.extent().contains(cell) ? colours[soup.at(cell)] : themes()[0].offBoard();
            const bool isInside = glm::distance(pixel, view.middleOf(cell)) < (view.zoom - 1) / 2;
            if (shown != own) ++(isInside ? wrong : blended);
        });
        EXPECT_EQ(wrong, 0) << name;
        EXPECT_GT(blended, 500) << "the edges are smooth";
    }
}

TEST(Hexagons, KeepTheirAreaAtEveryZoom) {
    const auto engine = makeEngine("cpu", "B2/S34H");
    engine->fill(Rect::centred(12, 12), Soup(0.5, 5));
    const double cells = engine->statistics().population.toDouble();
    const Look look{.theme = Theme::named("mono"), .exposure = 1};
    for (const double zoom : {0.7, 1.0, 1.9, 2.5, 3.0, 7.7}) {
        const Picture picture =
            pictureOf(*engine, look, View::of({{}, zoom}, kStatesPicture, CellShape::Hexagon));
        const double litPixels = meanLightOf(picture).g * static_cast<double>(kStatesPicture.area());
        EXPECT_NEAR(litPixels / (cells * zoom * zoom * kHexagonPitch), 1, 0.04) << zoom;
    }
}

TEST(Hexagons, TheGridRunsAlongTheirEdges) {
    const auto engine = makeEngine("cpu", "B2/S34H");
    const View view = View::of({{}, 20}, kStatesPicture, CellShape::Hexagon);
    const Picture picture = pictureOf(*engine, {}, view, true);
    const auto isLined = [&](glm::dvec2 pixel) {
        return picture.row(static_cast<int>(pixel.y))[static_cast<int>(pixel.x)] != themes()[0].background();
    };
    const glm::dvec2 middle = view.middleOf({});
    for (const Point step : {Point{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}, {-1, -1}}) {
        const glm::dvec2 way = view.middleOf(step) - middle;
        EXPECT_TRUE(isLined(middle + 0.5 * way));
        EXPECT_FALSE(isLined(middle + 0.4 * way));
    }
}

}  // namespace
}  // namespace vida

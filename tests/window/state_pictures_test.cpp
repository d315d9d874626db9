// What the window works out for itself about states and hexagons.
#include <glm/geometric.hpp>

#include "render/navigator.h"
#include "render/state_colours.h"
#include "script/script.h"
#include "support/cells.h"
#include "support/states.h"
#include "window/export_command.h"
#include "window/shot.h"
#include "window/thumbnail.h"

namespace vida {
namespace {

TEST(Thumbnail, KeepsStates) {
    const Pattern soup = soupOfStates(Rect::at({-37, 5}, 90, 70), 7, 0.2, 1);
    EXPECT_EQ(thumbnailOf(soup, 100), soup.normalised());
    EXPECT_EQ(thumbnailOf(Quadtree(soup), 100), soup.normalised());

    const Pattern large = soup.normalised();
    thumbnailOf(soup, 30).forEachRun([&](const vida::Run& run) {
        bool isAmongThem = false;
        large.clipped(Rect::at({3 * run.start.x, 3 * run.start.y}, 3, 3))
            .forEachRun([&](const vida::Run& own) { isAmongThem = isAmongThem || own.state == run.state; });
        EXPECT_TRUE(isAmongThem);
    });
    EXPECT_TRUE(thumbnailOf(Quadtree(soup), 10).hasStates());
}

TEST(Hexagons, StayUnderThePointerInADragAndAZoom) {
    Navigator navigator;
    navigator.resize({800, 600}, 0);
    navigator.setShape(CellShape::Hexagon);
    navigator.sendTo({{}, 10});
    navigator.arrive();
    const glm::dvec2 pointer(123, 456);
    const glm::dvec2 way(40, -70);
    const SubcellPoint held = navigator.view().pointAt(pointer);
    navigator.drag(way);
    navigator.zoom(3, pointer + way);
    navigator.arrive();
    EXPECT_LT(glm::distance(navigator.view().pixelOf(held), pointer + way), 1e-6);
}

TEST(StateColours, AScriptSetsThemAndAnExportFromTheWindowKeepsThem) {
    const Document document = documentOf(
        "#C [[ COLOR 1 Red COLOR MARKOFF 1 2 3 COLOR 7 Blue ]]\nx = 1, y = 1, rule = LifeHistory\nA!");
    const Rule& rule = document.description.ruleAndGrid.rule;
    const Script script = readScript(document.description, document.placement).value();
    EXPECT_THAT(script.skipped, testing::ElementsAre("COLOR '7'"));
    const Look look =
        lookUnder(rule, {.theme = script.waypoints[0].theme.value(), .cells = CellShape::Hexagon});
    EXPECT_EQ(look.states[1], parseColour("f00"));
    EXPECT_EQ(look.states[4], parseColour("010203"));
    EXPECT_EQ(look.states[5], parseColour("ff0"));

    Shot shot;
    shot.file = "x.png";
    const ExportRequest request = shot.request({.view = View::of({}, {80, 60}), .look = look});
    EXPECT_EQ(stateColours(rule, request.view.look), look.states);
    EXPECT_THAT(
        commandFor(request, {}),
        testing::HasSubstr("--colours 000000,ff0000,000080,d8ffd8,010203,ffff00,606060 --cells hexagon"));
}

}  // namespace
}  // namespace vida

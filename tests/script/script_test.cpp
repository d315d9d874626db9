#include "script/script.h"

#include "core/errors.h"
#include "script/timeline.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Extent kStageSize{600, 400};

std::optional<Script> scriptInFile(const std::string& file) {
    const Document document = documentOf(file);
    return readScript(document.description, document.placement);
}

/// For a row of ten cells.
Script scriptOf(const std::string& commands) {
    return scriptInFile("#N Row\n#O Ann\n#C [[ " + commands + " ]]\nx = 10, y = 1\n10o!").value();
}

/// The cells are 100 wide at any later generation, and move right by one each.
Camera cameraIn(const Timeline& timeline, double frame) {
    const auto fitAt = [](const Generations& generation) {
        return fittedCamera(Rect::at({wholePart(generation).toInt64(), 0}, 100, 2), kStageSize);
    };
    return timeline.cameraAt(frame, {kStageSize, Rect::at({}, 10, 1), fitAt});
}

void expectCamera(const Camera& camera, double x, double y, double zoom) {
    EXPECT_NEAR((camera.centre - SubcellPoint{}).x, x, 1e-9);
    EXPECT_NEAR((camera.centre - SubcellPoint{}).y, y, 1e-9);
    EXPECT_NEAR(camera.zoom, zoom, 1e-9);
}

/// In a view whose corner is at the origin.
PlacedAnnotations placedBy(const Script& script, double zoom, int generation) {
    return placeAnnotations(script.annotations, View{{}, zoom, kStageSize}, themes()[0], generation,
                            {generation + 500, 1234});
}

TEST(Scripts, AreAllTheBlocksOfAFileAndNothingElse) {
    EXPECT_FALSE(scriptInFile("#C See [[Some title]] and \"this\no!"));
    const auto script =
        scriptInFile("#C STEP 9 [[ ZOOM\n#C -4 \"two\n#C lines\" ]] it's \"so\no! [[ X -1/4 ]]");
    const Waypoint& start = script.value().waypoints.at(0);
    EXPECT_EQ(start.step, 1);
    EXPECT_EQ(start.zoom, 0.25);
    EXPECT_EQ(start.x, -0.25);
    EXPECT_EQ(start.message, "two lines");
}

TEST(Scripts, MayHaveTheSpacesOfAWebPage) {
    EXPECT_EQ(scriptInFile("#C\u00A0[[\u00A0ZOOM\u00A08\u00A0]]\no!").value().waypoints.at(0).zoom, 8);
}

TEST(Scripts, ThatAreMalformedSayWhy) {
    for (const auto& [commands, reason] : std::vector<std::pair<std::string, std::string>>{
             {"\"open ]]\n#C [[ \"next\"", "no closing quote"},
             {"ZOOM 4 [[ GRID", "before the last one has its ]]"},
             {"ZOOM", "ZOOM needs a number, but the script ends"},
             {"X 1/0", "X needs a number, not '1/0'"},
             {"Y 3x GRID", "not '3x'"},
             {"ZOOM -0.5", "needs a zoom"},
             {"STEP 1.5", "a whole number"},
             {"GPS 0", "above 0"},
             {"T 10 T 10", "must rise"},
             {"T 99999999999999999999", "a number from 0 to"},
             {"TRACK 9 0", "from -8 to 8"},
             {"LABEL 1 2 3 GRID", "text in double quotes"},
             {"LABELT 9 5 0", "from 9 to"},
             {"POLYLINE 0 0 1 1 2 2", "POLYLINE needs a number"},
             {"COLOR ALIVE Greenish", "a colour's name"},
             {"LINEAR GRID", "X, Y, ZOOM or ALL"},
             {'"' + std::string(1001, 'a') + '"', "limit of 1000 bytes"},
         }) {
        EXPECT_THAT(refusal([&commands = commands] { scriptOf(commands); }), HasSubstr(reason)) << commands;
    }
    EXPECT_THROW(scriptInFile("#C [[ GRID]]\no!"), InputError);
    std::string pauses;
    for (int i = 0; i < 10'000; ++i) pauses += "PAUSE 1 ";
    EXPECT_THAT(refusal([&] { scriptOf(pauses); }), HasSubstr("10000 waypoints"));
}

TEST(Scripts, SkipOtherCommandsWithTheirArguments) {
    const Script script = scriptOf(
        "ZOOM 3 NOGUI TITLE \"t\" COLOR UIBORDER Red PASTEMODE X STARS OFF \"kept\" FROB 1 \"its own\" ANGLE 9 "
        "STARS GRID POI ZOOM 9 \"bookmark\" T 5 TRACK 1 0");
    EXPECT_THAT(
        script.notices(),
        ElementsAre(testing::EndsWith(": PASTEMODE, STARS, FROB, ANGLE, POI, TRACK beside waypoints")));
    EXPECT_EQ(script.waypoints.at(0).message, "kept");
    EXPECT_EQ(script.waypoints.at(1).zoom, 3);
    EXPECT_EQ(script.gridLines, true);
    EXPECT_THAT(scriptOf("THUMBNAIL THUMBSIZE 2 SHOWTIMING MAXGRIDSIZE 14").notices(), IsEmpty());
}

TEST(Scripts, CountFromWhereTheFilePutsItsCells) {
    const auto placesIn = [](const std::string& header) {
        const Script script = scriptInFile(header + "\n$4bo$9bo! [[ LABEL 2 1 4 \"a\" ]]").value();
        return std::pair(script.annotations.labels.at(0).centre.cell, script.middle);
    };
    EXPECT_EQ(placesIn("x = 10, y = 3"), std::pair(Point{2, 1}, Point{5, 1}));
    EXPECT_EQ(placesIn("#CXRLE Pos=-70,9\nx = 10, y = 3"), std::pair(Point{2, 1}, Point{5, 1}));
    EXPECT_EQ(placesIn("x = 10, y = 3, rule = B3/S23:T40,40"), std::pair(Point{2, 1}, Point{0, 0}));
}

TEST(Scripts, LayTheirOwnColoursOverATheme) {
    EXPECT_FALSE(scriptOf("COLOR LABEL Red").waypoints[0].theme);
    EXPECT_THAT(scriptOf("THEME 6").waypoints[0].theme.value().stops,
                ElementsAre(Colour{255, 255, 255}, Colour{0, 0, 0}));
    const Theme own = scriptOf("COLOR ALIVE SlateGrey COLOUR BACKGROUND 1 2 3 COLOR GRID #0a0B0c")
                          .waypoints[0]
                          .theme.value();
    EXPECT_THAT(own.stops, ElementsAre(Colour{1, 2, 3}, Colour{112, 128, 144}));
    EXPECT_EQ(own.gridLine(), (Colour{10, 11, 12}));

    const Timeline timeline(scriptOf("THEME fire T 10 T 20 THEME Book"));
    EXPECT_EQ(timeline.momentAt(9).theme->name, "Fire");
    EXPECT_EQ(timeline.momentAt(10).theme->name, "Book");
}

TEST(Timelines, EaseThroughLegsAndPauses) {
    const Timeline timeline(scriptOf("X 0 Y 0 ZOOM 8 T 120 ZOOM 2 \"out\" PAUSE 1 X 64 T 124 LINEAR X X 0"));
    EXPECT_EQ(timeline.frameCount(), 185);
    expectCamera(cameraIn(timeline, -5), 5, 0, 8);
    expectCamera(cameraIn(timeline, 60), 5, 0, 4);
    expectCamera(cameraIn(timeline, 135), 5 + 10, 0, 2);
    expectCamera(cameraIn(timeline, 181), 5 + 48, 0, 2);
    EXPECT_EQ(timeline.momentAt(150).generation, 120);
    EXPECT_EQ(timeline.momentAt(200).generation, 140);
    EXPECT_EQ(timeline.momentAt(119).message, "out");
    EXPECT_EQ(timeline.momentAt(120).message, "");
    EXPECT_EQ(timeline.frameOf(122), 182);
}

TEST(Timelines, LandOnEachWaypointAtAnySpeed) {
    const Timeline timeline(scriptOf("STEP 8 T 20 T 22 GPS 10 T 30 STEP 2 GPS 45"), {.framesPerSecond = 30});
    std::vector<Generations> times;
    for (int frame = 0; frame < timeline.frameCount(); ++frame)
        times.push_back(timeline.momentAt(frame).generation);
    const Generations third(1, 3);
    EXPECT_EQ(times, (std::vector<Generations>{0, 8, 16, 20, 20 + third, 21 - third, 21, 21 + third,
                                               22 - third, 22, 25, 28, 30}));
}

TEST(Timelines, StopLoopAndStartLate) {
    const Timeline stopping(scriptOf("STEP 4 STOP 10"));
    EXPECT_EQ(stopping.frameCount(), 4);
    EXPECT_EQ(stopping.momentAt(2).generation, 8);
    EXPECT_EQ(stopping.momentAt(9).generation, 10);

    const Timeline looping(scriptOf("TRACKLOOP 4 1/4 0 STOP 50"));
    EXPECT_EQ(looping.frameCount(), 40);
    EXPECT_FALSE(Timeline(scriptOf("LOOP 5 LOOP OFF")).frameCount());

    const Script late = scriptOf("STARTFROM 30 X 0 Y 0 Z 2 PAUSE 9 T 20 T 40 X 10");
    EXPECT_EQ(Timeline(late).frameCount(), 11);
    expectCamera(cameraIn(Timeline(late), 0), 10, 0, 2);
    EXPECT_EQ(Timeline(late, {.step = 5, .from = 10}).frameCount(), 7);
    EXPECT_FALSE(Timeline(late, {.step = 0}).frameCount());
}

TEST(Timelines, TrackAndFit) {
    expectCamera(cameraIn(Timeline(scriptOf("GRID")), 50), 5, 0.5, 32);
    expectCamera(cameraIn(Timeline(scriptOf("Z 4 TRACK -1/2 1/4")), 40), -15, 10.5, 4);
    expectCamera(cameraIn(Timeline(scriptOf("Z 4 TRACKBOX 1 0 0 0")), 150), 80, 0.5, 2);
    expectCamera(cameraIn(Timeline(scriptOf("AUTOFIT PAUSE 1")), 90), 80, 1, 4.8);
    // A later leg holds the fit that was reached.
    expectCamera(cameraIn(Timeline(scriptOf("X 9 Z 9 T 10 AUTOFIT T 20 Z 2")), 20), 60, 1, 2);
}

TEST(ScriptedLabels, ScaleAndFadeWithTheZoom) {
    const Script script =
        scriptOf(R"(COLOR LABEL Red LABELALPHA .8 LABEL 3 2 4 "#N by #O\n#G #P {generation}")");
    const PlacedLabel label = placedBy(script, 8, 7).labels.at(0);
    EXPECT_EQ(label.text, "Row by Ann\n7 1,234 {generation}");
    EXPECT_EQ(label.centre, glm::dvec2(28, 20));
    EXPECT_EQ(label.size, 36);
    EXPECT_EQ(label.colour, (Colour{255, 0, 0}));
    EXPECT_NEAR(label.opacity, 0.8, 1e-9);
    EXPECT_NEAR(placedBy(script, 8 * std::sqrt(2), 0).labels.at(0).opacity, 0.4, 1e-9);
    EXPECT_THAT(placedBy(script, 17, 0).labels, IsEmpty());
    EXPECT_EQ(placedBy(scriptOf("LABELSIZE 9 FIXED LABEL 3 2 4 \"a\""), 8, 0).labels.at(0).size, 9);
}

TEST(ScriptedLabels, GetAnOutlineWhereTheBackgroundWouldHideThem) {
    const Script script = scriptOf(R"(LABEL 1 1 4 "a" COLOR LABEL Black LABEL 1 1 4 "b")");
    EXPECT_EQ(placedBy(script, 4, 0).labels.at(0).halo, themes()[0].background());
    EXPECT_EQ(placedBy(script, 4, 0).labels.at(1).halo, themes()[0].ink());
}

TEST(ScriptedLabels, TravelFromWhenTheyShowAndWithTheTrackUnlessFixed) {
    const Script script =
        scriptOf(R"(LABELT 10 30 4 LABELTRACK 1 0 LABEL 0 0 1 "loose" LABEL 0 0 1 FIXED "fixed" TRACK 0 2)");
    EXPECT_THAT(placedBy(script, 1, 9).labels, IsEmpty());
    EXPECT_THAT(placedBy(script, 1, 31).labels, IsEmpty());
    EXPECT_EQ(placedBy(script, 1, 11).labels.at(0).opacity, 0.5);
    EXPECT_EQ(placedBy(script, 1, 20).labels.at(0).centre, glm::dvec2(10.5, 40.5));
    EXPECT_EQ(placedBy(script, 1, 20).labels.at(1).centre, glm::dvec2(10.5, 0.5));
}

TEST(ScriptedLabels, ComeWithArrowsAndPolygons) {
    const auto shapes =
        placedBy(scriptOf("ARROW 0 0 50 0 1 POLYALPHA 1/2 POLYFILL 0 0 9 0 9 9 2"), 2, 0).shapes;
    ASSERT_EQ(shapes.size(), 2U);
    EXPECT_EQ(shapes[0].thickness, 4);
    EXPECT_EQ(shapes[0].points.at(1), glm::dvec2(101, 1));
    EXPECT_LT(shapes[0].points.back().x, 101);
    EXPECT_TRUE(shapes[1].isFilled);
    EXPECT_EQ(shapes[1].opacity, 0.5);
    EXPECT_THAT(shapes[1].points, ElementsAre(glm::dvec2(1, 1), glm::dvec2(19, 1), glm::dvec2(19, 19)));
}

}  // namespace
}  // namespace vida

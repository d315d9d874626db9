// States and hexagons in exports and in the window. ffmpeg decodes every picture.
#include "render/camera.h"
#include "render/state_colours.h"
#include "support/window.h"

namespace vida {
namespace {

using testing::HasSubstr;

constexpr const char* kWire = "x = 9, y = 3, rule = WireWorld\n.BA5C$C7.C$.7C!";
constexpr const char* kWireColours = "102030,ff8000,0040ff,707070";

Colour colourAt(const Decoded& film, std::size_t frame, Point pixel) {
    const auto at = static_cast<std::size_t>(3 * (pixel.y * film.size.width + pixel.x));
    const auto level = [&](std::size_t channel) {
        return static_cast<std::uint8_t>(film.frames.at(frame).at(at + channel));
    };
    return {level(0), level(1), level(2)};
}

TEST(StatePictures, ALoopInAGifHasEachStatesExactColour) {
    const Folder folder;
    folder.write("wire.rle", kWire);
    const std::vector<Colour> colours = Theme::ofColours(kWireColours).stops;
    const View view = View::of({SubcellPoint::centreOf(Rect::at({}, 9, 3)), 12.3}, {120, 50});
    outputOf(folder,
             "vida export wire.rle --loop --region 0,0,9,3 --cell-size 12.3 --size 120x50 -o x.gif --colours",
             {kWireColours});
    const Decoded film = decode(folder, "x.gif");
    ASSERT_EQ(film.frames.size(), 16U);
    const Document wire = documentOf(kWire);
    for (int frame = 0; frame < 16; ++frame) {
        const Pattern cells = referenceAfter(wire.description.ruleAndGrid, cellsOf(wire), frame);
        cells.forEachCell([&](Point cell) {
            const glm::ivec2 pixel(view.middleOf(cell));
            EXPECT_EQ(colourAt(film, frame, {pixel.x, pixel.y}), colours[cells.at(cell)]) << frame;
        });
    }
}

TEST(StatePictures, AGifWithTooManyColoursKeepsThoseOfTheStates) {
    const Folder folder;
    Dice dice(1);
    std::string cells = "x = 60, y = 40, rule = /2/25H\n";
    for (int at = 1; at <= 60 * 40; ++at) {
        cells += static_cast<char>(dice.between('A', 'X'));
        if (at % 60 == 0) cells += "$\n";
    }
    folder.write("soup.rle", cells + "!");
    const std::string soup = "vida export soup.rle --cell-size 3 --size 150x100 ";
    outputOf(folder, soup + "-o x.png");
    outputOf(folder, soup + "--frames 1 -o x.gif");
    const Decoded exact = decode(folder, "x.png");
    const Decoded gif = decode(folder, "x.gif");
    ASSERT_TRUE(exact.frames != gif.frames);
    const std::vector<Colour> colours = stateColours(Rule::parse("/2/25H"), {});
    int changed = 0;
    for (int at = 0; at < 150 * 100; ++at) {
        const Point pixel{at % 150, at / 150};
        const Colour own = colourAt(exact, 0, pixel);
        if (std::ranges::count(colours, own) > 0 && colourAt(gif, 0, pixel) != own) ++changed;
    }
    EXPECT_EQ(changed, 0);
}

TEST(StatePictures, APartOfASlowFilmOfHexagonsIsAsInTheWhole) {
    const Folder folder;
    const std::string film =
        "vida export --rule 345/2/5H --board 40 --random 0.3 --size 64x48 --step 1/2 --frames 6 --cell-size 9 "
        "--zoom-to 0.5 --transparent --grid ";
    outputOf(folder, film + "-o whole%d.png");
    outputOf(folder, film + "--only 3 -o part%d.png");
    EXPECT_TRUE(folder.read("part3.png") == folder.read("whole3.png"));
}

TEST(StatePictures, AFigureHasTheColoursAndTheShape) {
    const Folder folder;
    folder.write("wire.rle", kWire);
    outputOf(folder, "vida export wire.rle --colours rule --cells hexagon --grid -o x.svg");
    const std::string figure = folder.read("x.svg");
    EXPECT_THAT(figure, HasSubstr(R"(fill="#303030"/>)"));
    EXPECT_THAT(figure, testing::ContainsRegex(R"(fill="#ffffff" d="M[0-9 ]+l1-1 1 1v2l-1 1-1-1z")"));
    EXPECT_THAT(run(folder, "vida export wire.rle --cells round -o x.png").errors, HasSubstr("'hexagon'"));
    EXPECT_NE(run(folder, "vida export wire.rle --colours rule --theme paper -o x.png").status, 0);
}

class HexagonWindow : public WindowTest {};

INSTANTIATE_TEST_SUITE_P(Engines, HexagonWindow, testing::Values("cpu"));

TEST_P(HexagonWindow, AClickDrawsTheHexagonUnderItAndASnapshotFollowsTheColours) {
    open("--rule 345/2/5H -o out.rle");
    const View view = View::of({{{20, 12}}, kCellSize}, {800, 480}, CellShape::Hexagon);
    const Pattern drawn{{9, 3}, {30, 4}, {14, 12}};
    const auto nearTipOf = [&](Point cell) { return glm::ivec2(view.middleOf(cell) + glm::dvec2(0, 9)); };
    drawn.forEachCell([&](Point cell) {
        act(fmt::format("mousemove {} {} click --delay 0 1", nearTipOf(cell).x, nearTipOf(cell).y));
    });
    await("3 cells");
    EXPECT_EQ(saved(), drawn);

    act("key shift+c");
    awaitMessage("as in Golly");
    act("key p");
    awaitMessage(".png");
    const std::vector<std::string> names = folder_.names();
    const auto snapshot =
        std::ranges::find_if(names, [](const std::string& name) { return name.ends_with(".png"); });
    const glm::ivec2 pixel(view.middleOf({14, 12}));
    EXPECT_EQ(colourAt(decode(folder_, *snapshot), 0, {pixel.x, pixel.y}), parseColour("f00"));
}

}  // namespace
}  // namespace vida

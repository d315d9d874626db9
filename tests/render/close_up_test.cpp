#include "export/close_up.h"

#include "support/cells.h"

namespace vida {
namespace {

constexpr Extent kCloseUpSize{320, 180};

Pattern seenFrom(Engine& engine, double zoom) {
    const SubcellPoint aim = aimAtCells(engine, {{}, zoom}, kCloseUpSize, {});
    return engine.read(View::of({aim, zoom}, kCloseUpSize).cells());
}

TEST(CloseUp, StaysWhereItSeesCellsOrThereAreNone) {
    const auto engine = makeEngine("cpu");
    const Camera camera{{{3, -2}, {0.5, 0}}, 8};
    EXPECT_TRUE(aimAtCells(*engine, camera, kCloseUpSize, {}) == camera.centre);
    engine->paint(kGlider.moved({15, 0}), Ink::Live);
    engine->fill(Rect::at({100, 100}, 50, 50), Soup(0.5, 1));
    EXPECT_TRUE(aimAtCells(*engine, camera, kCloseUpSize, {}) == camera.centre);
}

TEST(CloseUp, FindsCellsAtAnyDistanceAndZoom) {
    for (const Coord far : {Coord{700}, Coord{1} << 33, kMaxCoord - 9}) {
        const auto engine = makeEngine("hashlife");
        engine->paint(kGlider.moved({far, -far}), Ink::Live);
        engine->paint(kGlider.moved({-far, far}), Ink::Live);
        for (const double zoom : {0.3, 16.0, Camera::kMostZoom})
            EXPECT_FALSE(seenFrom(*engine, zoom).empty()) << zoom;
    }
}

TEST(CloseUp, PrefersAWellFilledPlaceNearTheMiddle) {
    for (const char* name : {"cpu", "gpu", "hashlife"}) {
        const auto engine =
            makeEngine(name, name == std::string("hashlife") ? "B3/S23" : "B3/S23:T2001,1801");
        engine->paint({{-60, 0}}, Ink::Live);
        engine->fill(Rect::at({150, -90}, 40, 40), Soup(0.4, 1));
        engine->fill(Rect::at({-990, 800}, 40, 40), Soup(0.5, 1));
        const Rect seen = seenFrom(*engine, 8).bounds();
        EXPECT_TRUE(Rect::at({150, -90}, 40, 40).contains(seen) && seen.area() > 100) << name;
    }
}

}  // namespace
}  // namespace vida

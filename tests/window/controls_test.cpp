#include "core/text.h"
#include "render/navigator.h"
#include "session/brief_numbers.h"
#include "support/cells.h"
#include "window/actions.h"
#include "window/bar_figures.h"
#include "window/monitors.h"
#include "window/volume/volume_actions.h"

namespace vida {
namespace {

TEST(Navigator, ZoomKeepsTheCellUnderTheCursor) {
    Navigator navigator;
    navigator.resize({800, 600}, 0);
    navigator.sendTo({{{1'000'000'000'000'000, -7}}, 0.3});
    navigator.arrive();
    const SubcellPoint under = navigator.view().pointAt({100, 500});
    navigator.zoom(3, {100, 500});
    for (; navigator.isGliding(); navigator.glide(Seconds(0.016)))
        EXPECT_NEAR((navigator.view().pointAt({100, 500}) - under).x, 0, 1e-6);
    EXPECT_GT(navigator.view().zoom, 0.9);
}

TEST(Navigator, RefitsOnlyACameraThatHasNotBeenMoved) {
    const auto zoomAtTwiceTheSize = [](const std::function<void(Navigator&)>& act) {
        Navigator navigator;
        navigator.resize({800, 600}, 0);
        navigator.fit(Rect::at({0, 0}, 400, 100));
        navigator.arrive();
        act(navigator);
        navigator.arrive();
        navigator.resize({1600, 1200}, 0);
        return navigator.view().zoom;
    };
    const Rect wide = Rect::at({0, 0}, 320, 10);
    EXPECT_EQ(zoomAtTwiceTheSize([](Navigator&) {}), 4);
    EXPECT_EQ(zoomAtTwiceTheSize([](Navigator& navigator) { navigator.drag({5, 0}); }), 2);
    EXPECT_EQ(zoomAtTwiceTheSize([](Navigator& navigator) { navigator.scroll({0.1, 0}); }), 2);
    EXPECT_EQ(zoomAtTwiceTheSize([](Navigator& navigator) { navigator.zoom(-2); }), 1);
    EXPECT_EQ(zoomAtTwiceTheSize([](Navigator& navigator) { navigator.zoomTo(32); }), 32);
    EXPECT_EQ(zoomAtTwiceTheSize([&](Navigator& navigator) { navigator.fitExactly(wide, std::nullopt); }), 5);
    EXPECT_EQ(zoomAtTwiceTheSize([&](Navigator& navigator) { navigator.fitExactly(wide, 7); }), 7);
}

TEST(Monitors, AWindowIsOnTheOneThatShowsMostOfIt) {
    const std::array monitors{Monitor{Rect::at({0, 0}, 1920, 1080), 60},
                              Monitor{Rect::at({-2560, 0}, 2560, 1440), 144}};
    const auto choiceAt = [&](Point corner) {
        return chooseMonitor(monitors, {Rect::at(corner, 1000, 500)});
    };
    EXPECT_EQ(choiceAt({-499, 100}), 0U);
    EXPECT_EQ(choiceAt({-501, 100}), 1U);
    EXPECT_EQ(choiceAt({-400, 1000}), 1U);  // the first ends higher up
    EXPECT_EQ(choiceAt({9000, 9000}), 0U);
}

TEST(Monitors, WithNoPositionItIsTheFastestOfTheSameScale) {
    const std::array monitors{Monitor{.refreshRate = 60, .scale = 1}, Monitor{.refreshRate = 60, .scale = 2},
                              Monitor{.refreshRate = 144, .scale = 1},
                              Monitor{.refreshRate = 60, .scale = 2}};
    EXPECT_EQ(chooseMonitor(monitors, {.scale = 1}), 2U);
    EXPECT_EQ(chooseMonitor(monitors, {.scale = 2}), 1U);
    EXPECT_EQ(chooseMonitor(monitors, {.scale = 1.25}), 1U);
    EXPECT_EQ(chooseMonitor(monitors, {.scale = 3}), 2U);
}

TEST(Actions, NoKeyDoesTwoThings) {
    for (const Keymap* keymap : {&flatKeymap(), &volumeKeymap()}) {
        for (const Binding& action : keymap->bindings) {
            for (const std::string_view key : words(action.keys))
                EXPECT_EQ(keymap->find(key), &action) << key;
        }
    }
}

TEST(Actions, EachMenuThatTheyNameIsOffered) {
    for (const Keymap* keymap : {&flatKeymap(), &volumeKeymap()}) {
        for (const Binding& action : keymap->bindings) {
            if (action.menu.empty()) continue;
            EXPECT_THAT(keymap->menus, testing::Contains(action.menu)) << action.label;
            EXPECT_EQ(keymap->find(fmt::format("Alt+{}", action.menu.front())), nullptr);
        }
    }
}

TEST(Bar, SpellsTheZoom) {
    EXPECT_EQ(spellZoom(16), "16\u00d7");
    EXPECT_EQ(spellZoom(1.414), "1.4\u00d7");
    EXPECT_EQ(spellZoom(0.99), "0.99\u00d7");
    EXPECT_EQ(spellZoom(1.0 / 128), "1/128\u00d7");
    EXPECT_EQ(spellZoom(0x1p-30), "1/2^30\u00d7");
}

}  // namespace
}  // namespace vida

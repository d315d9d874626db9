#include "core/text.h"
#include "support/cells.h"
#include "window/actions.h"
#include "window/navigator.h"

namespace vida {
namespace {

TEST(Navigator, ZoomKeepsTheCellUnderTheCursor) {
    Navigator navigator;
    navigator.resize({800, 600}, 0);
    navigator.jumpTo({{{1'000'000'000'000'000, -7}}, 0.3});
    const SubcellPoint under = navigator.view().pointAt({100, 500});
    navigator.zoom(3, {100, 500});
    for (; navigator.isGliding(); navigator.glide(Seconds(0.016)))
        EXPECT_NEAR((navigator.view().pointAt({100, 500}) - under).x, 0, 1e-6);
    EXPECT_GT(navigator.view().zoom, 0.9);
}

TEST(Actions, NoKeyDoesTwoThings) {
    for (const Action& action : actions()) {
        for (const std::string_view key : words(action.keys)) EXPECT_EQ(actionFor(key), &action) << key;
    }
}

}  // namespace
}  // namespace vida

#include "support/window.h"

namespace vida {
namespace {

class StatesWindow : public WindowTest {};

INSTANTIATE_TEST_SUITE_P(Engines, StatesWindow, testing::Values("cpu"), nameOfEngine);

TEST_P(StatesWindow, AnElectronRunsAlongAWireThatWasDrawnFromThePalette) {
    open("--rule WireWorld -o out.rle");
    const std::string clickOnWireInPalette = "mousemove 32 127 click 1 ";
    act(clickOnWireInPalette + over({15, 10}) + "mousedown 1 " + over({19, 10}) + "mouseup 1 key w " +
        over({15, 10}) + "click 1 key k type head\r");
    await("5 cells - paused");
    act(over({16, 10}) + "click 1 " + over({19, 10}) + "key F3 " + over({20, 10}) + "click 1 key space");
    await("generation 1 - 6 cells");
    Pattern expected;
    expected.addRow({15, 10}, std::array<State, 6>{3, 2, 1, 3, 3, 3});
    EXPECT_EQ(saved(), expected);

    act("key ctrl+z");
    expected.addRow({15, 10}, std::array<State, 3>{2, 1, 3});
    EXPECT_EQ(saved(), expected);
}

}  // namespace
}  // namespace vida

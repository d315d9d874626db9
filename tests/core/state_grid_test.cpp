#include "core/state_grid.h"

#include <gtest/gtest.h>

#include <random>

namespace vida {
namespace {

/// Rows of random states, with room between them.
struct RandomRows {
    Rect region;
    std::size_t stride = 0;
    std::vector<State> states;

    [[nodiscard]] State at(Point cell) const {
        if (!region.contains(cell)) return 0;
        return states[static_cast<std::size_t>((cell.y - region.top) * stride + cell.x - region.left)];
    }
};

Rect randomRegionNear(Point centre, std::mt19937& random) {
    constexpr int kSides[] = {1, 7, 63, 64, 65, 128, 150};
    const auto side = [&] { return kSides[random() % std::size(kSides)]; };
    const auto offset = [&] { return random() % 3 == 0 ? -64 : -static_cast<int>(random() % 100); };
    const Point corner = centre + Point{offset(), offset()};
    const int width = side();
    return Rect::at(corner, width, side()) & kEverywhere;
}

RandomRows randomRows(const Rect& region, unsigned stateCount, std::mt19937& random) {
    RandomRows rows{region, static_cast<std::size_t>(region.width()) + random() % 5, {}};
    rows.states.resize(rows.stride * static_cast<std::size_t>(region.height()));
    const unsigned oneIn = random() % 2 == 0 ? 1 : 3000;
    for (State& state : rows.states) state = random() % oneIn == 0 ? random() % stateCount : 0;
    return rows;
}

TEST(StateGrid, AgreesWithEachCellAtAnyCornerSizeAndNumberOfStates) {
    std::mt19937 random(1);
    for (const Point centre : {Point{}, Point{-1000, 77}, Point{kMaxCoord, kMaxCoord}}) {
        for (const unsigned stateCount : {2, 2, 2, 3, 5, 17, 129, 256}) {
            const RandomRows given = randomRows(randomRegionNear(centre, random), stateCount, random);
            const Pattern cells = patternOfStates(given.region, given.states, given.stride);
            Pattern plain;
            for (Coord y = given.region.top; y < given.region.bottom; ++y) {
                for (Coord x = given.region.left; x < given.region.right; ++x)
                    plain.add({x, y}, given.at({x, y}));
            }
            ASSERT_TRUE(cells == plain) << stateCount;

            RandomRows taken = randomRows(randomRegionNear(centre, random), 256, random);
            std::vector<State> expected = taken.states;
            for (Coord y = 0; y < taken.region.height(); ++y) {
                for (Coord x = 0; x < taken.region.width(); ++x)
                    expected[y * taken.stride + x] = cells.at(taken.region.corner() + Point{x, y});
            }
            copyStates(cells, taken.region, taken.states, taken.stride);
            ASSERT_EQ(taken.states, expected) << stateCount;
        }
    }
}

TEST(StateGrid, TakesAnEmptyRegion) {
    for (const Rect region : {Rect{}, Rect::at({3, 3}, 0, 5), Rect::at({3, 3}, 5, 0)}) {
        EXPECT_TRUE(patternOfStates(region, {}, 0).empty());
        copyStates(Pattern{{3, 3}}, region, {}, 0);
    }
}

}  // namespace
}  // namespace vida

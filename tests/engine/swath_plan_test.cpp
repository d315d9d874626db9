#include "engine/cpu/swath_plan.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace vida {
namespace {

constexpr int kSwathColumns = 64;
constexpr int kTileRows = 32;
constexpr int kDepth = 30;

SwathPlan planFor(const TileSet& tiles, int threads) {
    SwathPlan plan(tiles, kSwathColumns, kTileRows);
    plan.cover(tiles, kDepth, threads);
    return plan;
}

/// How many pieces each tile is in, row by row.
std::vector<int> timesCovered(const SwathPlan& plan, const TileSet& tiles) {
    std::vector<int> times(tiles.columns() * tiles.rows());
    for (std::size_t swath = 0; swath < plan.size(); ++swath) {
        int width = 0;
        for (const SwathPlan::Piece& piece : plan.piecesOf(swath)) {
            width += piece.columns + 1;
            const auto bottom = std::min<std::int64_t>(piece.y + plan.rowsOf(swath), tiles.rows());
            for (std::int64_t y = piece.y; y < bottom; ++y) {
                for (int x = piece.x; x < piece.x + piece.columns; ++x) ++times.at(y * tiles.columns() + x);
            }
        }
        EXPECT_LE(width, kSwathColumns);
    }
    return times;
}

TEST(SwathPlan, CoversEachTileOnce) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        std::uniform_int_distribution<std::int64_t> side(1, 200);
        const std::int64_t columns = side(random);
        const std::int64_t rows = side(random);
        std::bernoulli_distribution isAwake((seed % 8 + 1) / 8.0);
        TileSet tiles(columns, rows);
        for (std::int64_t i = 0; i < columns * rows; ++i) {
            if (isAwake(random)) tiles.addBits(i % columns, i / columns, 1);
        }
        for (const int threads : {1, 2, 3, 16}) {
            const std::vector<int> times = timesCovered(planFor(tiles, threads), tiles);
            for (std::int64_t i = 0; i < columns * rows; ++i) {
                const int least = tiles.contains(i % columns, i / columns) ? 1 : 0;
                ASSERT_TRUE(times[i] == least || times[i] == 1) << seed << ", " << threads << " threads";
            }
        }
    }
}

TEST(SwathPlan, KeepsThreadsOfUnequalSpeedBusy) {
    constexpr double kLeastBusyShare = 0.9;
    TileSet tiles(64, 128);
    tiles.add({0, 0, tiles.columns(), tiles.rows()});
    for (const double slowSpeed : {1.0, 0.8, 0.6, 0.5}) {
        const std::vector speeds{1.0, slowSpeed};
        const SwathPlan plan = planFor(tiles, static_cast<int>(speeds.size()));
        std::vector<double> ends(speeds.size());
        for (std::size_t swath = 0; swath < plan.size(); ++swath) {
            const auto firstFree = std::ranges::min_element(ends);
            *firstFree += plan.rowsOf(swath) / speeds[firstFree - ends.begin()];
        }
        const double ideal = plan.tileRows() / std::reduce(speeds.begin(), speeds.end());
        EXPECT_GE(ideal / std::ranges::max(ends), kLeastBusyShare) << slowSpeed;
    }
}

}  // namespace
}  // namespace vida

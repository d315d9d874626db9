#include <rapidcheck.h>

#include <cmath>
#include <set>

#include "core/checksum.h"
#include "core/numbers.h"
#include "rules/circuit.h"
#include "support/cells.h"

namespace vida {
namespace {

TEST(Numbers, CountsAreReadWholeOrNotAtAll) {
    EXPECT_EQ(parseCount("010"), 10);
    EXPECT_EQ(parseCount("2.5e6"), 2'500'000);
    EXPECT_EQ(parseCount("2^70"), powerOfTwo(70));
    for (const char* text :
         {"", "-1", "1.5", "1e", "1e-3", "0x10", "1 2", "12a", "2^", "nan", "1e99999999999"})
        EXPECT_EQ(parseCount(text), std::nullopt) << text;
}

TEST(Numbers, ACountPastTheLimitIsToldFromABadOne) {
    for (const char* text : {"1e1000", "2^3322", "1e99999999999999999999", "99^99999999999999999999"})
        EXPECT_TRUE(passesCountLimit(text) && !parseCount(text)) << text;
    for (const char* text : {"9e999", "2^3321", "1^99999", "0e99999", "1e-2000", "many"})
        EXPECT_FALSE(passesCountLimit(text)) << text;
}

TEST(Numbers, SizesTimesAndFractions) {
    EXPECT_EQ(parseBytes("1.5G"), 3ULL << 29);
    EXPECT_EQ(parseDuration("10m"), Seconds(600));
    EXPECT_EQ(parseReal("1/4"), 0.25);
    for (const char* text : {"nan", "inf", "0,5", "1/0", ""})
        EXPECT_EQ(parseReal(text), std::nullopt) << text;
    EXPECT_EQ(parseInteger("9223372036854775808"), std::nullopt);
}

TEST(Circuit, ComputesAnyTable) {
    Dice dice(1);
    for (int trial = 0; trial < 30; ++trial) {
        RuleTable table = Rule::parse(dice.totalisticRule()).table();
        for (int flips = dice.among({0, 0, 3, 300}); flips > 0; --flips) table.flip(dice.between(1, 511));
        std::vector<RuleTable> signals = Circuit::inputTables();
        for (const Gate& gate : Circuit::compile(table).gates)
            signals.push_back(applyGate(gate.kind, signals[gate.first], signals[gate.second]));
        EXPECT_EQ(signals.back(), table);
    }
}

TEST(Pattern, BehavesAsASetOfCells) {
    using Cell = std::pair<std::int8_t, std::int8_t>;
    EXPECT_TRUE(rc::check([](const std::set<Cell>& kept, const std::set<Cell>& removed, std::int32_t x,
                             std::int32_t y) {
        Pattern pattern;
        Pattern other;
        for (const auto& [u, v] : kept) pattern.add({u, v});
        for (const auto& [u, v] : removed) other.add({u, v});
        pattern.remove(other);
        Pattern expected;
        for (const Cell& cell : kept) {
            if (!removed.contains(cell)) expected.add({Coord{x} + cell.first, Coord{y} + cell.second});
        }
        RC_ASSERT(pattern.moved({x, y}) == expected);
        RC_ASSERT(Quadtree(expected).expand() == expected);
        RC_ASSERT(
            expected.transformed(Transform::RotateClockwise).transformed(Transform::RotateAnticlockwise) ==
            expected);
        RC_ASSERT(checksumOf(Quadtree(expected)) == checksumOf(expected));
        RC_ASSERT(expected.empty() || checksumOf(expected.moved({1, 0})) != checksumOf(expected));
    }));
}

TEST(Soup, HasItsDensity) {
    constexpr double kDeviationsAllowed = 4;
    const Rect region = Rect::centred(1000, 1000);
    const auto cells = static_cast<double>(region.area());
    for (const double density : {0.0, 0.0001, 0.001, 0.35, 0.5, 0.999, 1.0}) {
        const auto population = static_cast<double>(Soup(density, 3).cellsIn(region).population());
        // The population is binomial, so an empty soup and a full one must be exact.
        const double deviation = std::sqrt(cells * density * (1 - density));
        EXPECT_NEAR(population, cells * density, kDeviationsAllowed * deviation) << density;
    }
}

}  // namespace
}  // namespace vida

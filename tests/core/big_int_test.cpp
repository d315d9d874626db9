#include "core/big_int.h"

#include "support/cells.h"

namespace vida {
namespace {

/// Each side of every width that a system might cut a number to.
std::vector<Coord> edgeValues() {
    std::vector<Coord> values;
    for (const int bits : {0, 31, 32, 63, 64, 100}) {
        for (const int offset : {-1, 0, 1}) {
            values.push_back((Coord{1} << bits) + offset);
            values.push_back(-values.back());
        }
    }
    return values;
}

TEST(BigInts, HoldEveryBuiltInInteger) {
    for (const Coord value : edgeValues()) {
        const std::string digits = fmt::format("{}", value);
        const BigInt big = value;
        EXPECT_EQ(big.toString(), digits);
        EXPECT_EQ(BigInt(digits), big);
        EXPECT_TRUE(clampToCoord(big) == value) << digits;
        EXPECT_EQ(big.fitsInt64(), value >= INT64_MIN && value <= INT64_MAX) << digits;
        EXPECT_TRUE(!big.fitsInt64() || big.toInt64() == value) << digits;
    }
    EXPECT_EQ(BigInt(UINT64_MAX).toUint64(), UINT64_MAX);
    EXPECT_EQ(atMost(powerOfTwo(64), UINT64_MAX - 1), UINT64_MAX - 1);
}

TEST(BigInts, CalculateAsBuiltInIntegersDo) {
    for (const Coord first : edgeValues()) {
        for (const Coord second : edgeValues()) {
            SCOPED_TRACE(fmt::format("{} and {}", first, second));
            EXPECT_EQ(BigInt(first) <=> second, first <=> second);
            EXPECT_EQ(BigInt(first) - second, BigInt(first - second));
            if (second == 0) continue;
            EXPECT_EQ(BigInt(first) / second, BigInt(first / second));
            EXPECT_EQ(BigInt(first) % second, BigInt(first % second));
            EXPECT_EQ(Rational(first, second) * second, BigInt(first));
        }
        EXPECT_EQ(BigInt(first) >> 33, BigInt(first >> 33));
    }
}

TEST(Rationals, AreInLowestTermsAndRoundDown) {
    EXPECT_EQ(Rational(6, -4).toString(), "-3/2");
    EXPECT_EQ(Rational(6, 3).toString(), "2");
    EXPECT_EQ(wholePart(Rational(-3, 2)), -2);
    EXPECT_EQ(Rational(0.375), Rational(3, 8));
}

}  // namespace
}  // namespace vida

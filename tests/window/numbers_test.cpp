#include "core/numbers.h"
#include "core/errors.h"
#include "session/brief_numbers.h"
#include "support/cells.h"
#include "window/typed_values.h"

namespace vida {
namespace {

TEST(BriefNumbers, TellTheEndsOfARangeApart) {
    EXPECT_EQ(briefRange(100'100, 100'900), "100,100 to 100,900");
    EXPECT_EQ(briefRange(1'234'100, 1'234'700), "1.2341M to 1.2347M");
    EXPECT_EQ(briefRange(36, 1'300'000'000), "36 to 1.3B");
    EXPECT_EQ(briefRange(5, 5), "5");
    EXPECT_EQ(briefCount(100'000'000), "100M");
    EXPECT_EQ(briefCount(parseCount("4.1e400").value()), "4.1e400");
}

TEST(TypedGeneration, ASignCountsFromThePresent) {
    EXPECT_EQ(generationIn("1e3").from(50), 1000);
    EXPECT_EQ(generationIn(" + 1,000").from(50), 1050);
    EXPECT_EQ(generationIn("-2^3").from(50), 42);
    for (const char* wrong : {"", "+", "--5", "+-5", "5-"})
        EXPECT_THROW(static_cast<void>(generationIn(wrong)), InputError) << wrong;
}

}  // namespace
}  // namespace vida

#include "gl/device_ranking.h"

#include <gmock/gmock.h>

namespace vida::gl {
namespace {

using testing::ElementsAre;

const Device kSoftware{.canCompute = true};
const Device kOldCard{.hardware = true, .ownMemory = 16ULL << 30};
const Device kIntegrated{.hardware = true, .canCompute = true};
const Device kSmallCard{.hardware = true, .canCompute = true, .ownMemory = 4ULL << 30};
const Device kLargeCard{.hardware = true, .canCompute = true, .ownMemory = 8ULL << 30};

TEST(DeviceRanking, TheStrongestComesFirstAndEqualsKeepTheirOrder) {
    const std::array devices{kSoftware, kOldCard, kIntegrated, kSmallCard, kLargeCard, kLargeCard};
    EXPECT_THAT(rankDevices(devices), ElementsAre(4, 5, 3, 2, 1, 0));
}

TEST(DeviceRanking, AJobIsNotSpreadOverWeakerKinds) {
    EXPECT_THAT(strongestKind(std::array{kIntegrated, kSmallCard, kOldCard, kLargeCard}), ElementsAre(3, 1));
    EXPECT_THAT(strongestKind(std::array{kOldCard, kIntegrated, kSoftware}), ElementsAre(1));
    EXPECT_THAT(strongestKind({}), ElementsAre());
}

TEST(DeviceRanking, TheReasonIsWhatTheRunnerUpLacks) {
    EXPECT_EQ(whyStrongest(std::array{kSoftware}), "it is the only one that starts");
    EXPECT_EQ(whyStrongest(std::array{kSoftware, kOldCard}), "it is the only GPU that starts");
    EXPECT_EQ(whyStrongest(std::array{kSoftware, kOldCard, kIntegrated}), "it has compute shaders");
    EXPECT_EQ(whyStrongest(std::array{kIntegrated, kSmallCard}), "it has memory of its own");
    EXPECT_EQ(whyStrongest(std::array{kSmallCard, kIntegrated, kLargeCard}), "it has the most memory");
    EXPECT_EQ(whyStrongest(std::array{kLargeCard, kLargeCard}), "it is the first of equals");
}

}  // namespace
}  // namespace vida::gl

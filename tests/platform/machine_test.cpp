#include <thread>

#include "platform/memory.h"
#include "platform/parallel.h"
#include "support/cells.h"

namespace vida {
namespace {

// Each thread comes upon addresses that the other has left, which ThreadSanitizer must not take for a race.
TEST(Pages, KeepTheirContentsAsTheyGrowOnSeveralThreads) {
    constexpr int kThreads = 2;
    constexpr int kRounds = 200;
    constexpr std::size_t kLongest = 1 << 16;
    parallelFor(kThreads, kThreads, [&](std::size_t /*thread*/) {
        for (int round = 0; round < kRounds; ++round) {
            PagedArray<std::size_t> array;
            for (std::size_t length = 1; length <= kLongest; length *= 2) {
                array.grow(length);
                ASSERT_EQ(array[length - 1], 0);
                array[length - 1] = length;
            }
            for (std::size_t length = 1; length <= kLongest; length *= 2)
                ASSERT_EQ(array[length - 1], length);
        }
    });
}

TEST(Pages, KeepLoneBytesAmongUntouchedPages) {
    constexpr std::size_t kLength = (5 << 20) + 7;
    const std::array<std::size_t, 6> places{0, 4095, 4096, (1 << 20) - 1, 3 << 20, kLength - 1};
    PagedArray<std::uint8_t> bytes(kLength);
    for (const std::size_t place : places) bytes[place] = 1;
    bytes.grow(2 * kLength);
    for (const std::size_t place : places) EXPECT_EQ(bytes[place], 1) << place;
    EXPECT_EQ(std::count(bytes.data(), bytes.data() + bytes.size(), 1), std::ssize(places));
}

TEST(Threads, ProcessesDivideTheCoresThatTheyShare) {
    const CoreSet first(0x00FF);
    const CoreSet second(0xFF00);
    const CoreSet both = first | second;
    EXPECT_EQ(threadsAmong(std::array{first, second}, first, std::nullopt), 8);
    EXPECT_EQ(threadsAmong(std::array{first, second, first}, first, std::nullopt), 4);
    EXPECT_EQ(threadsAmong(std::array{first, second, first}, second, std::nullopt), 8);
    EXPECT_EQ(threadsAmong(std::array{both, both, both}, both, std::nullopt), 5);
    EXPECT_EQ(threadsAmong(std::vector(9, first), first, std::nullopt), 1);
    EXPECT_EQ(threadsAmong(std::array{first, second}, first, 5.0), 3);
}

TEST(Threads, TheirOwnObjectsAreWholeWhenTheyAreDestroyed) {
    static std::vector<std::array<int, 16>> destroyed;
    struct Witness {
        std::array<int, 16> marks{};
        ~Witness() { destroyed.push_back(marks); }
    };
    std::array<int, 16> marks{};
    marks.fill(7);
    std::jthread([&] {
        thread_local Witness witness;
        witness.marks = marks;
    }).join();
    EXPECT_THAT(std::exchange(destroyed, {}), testing::ElementsAre(marks));
}

}  // namespace
}  // namespace vida

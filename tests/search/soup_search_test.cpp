#include "search/soup_search.h"

#include "search/soup_pool.h"
#include "support/cells.h"

namespace vida {
namespace {

/// Small soups, of which some are given up on.
SoupFamily briefSoups() {
    return {.region = Rect::centred(4, 4), .maxGenerations = 200};
}

SearchEnd extendTally(const SoupFamily& family, SoupTally& tally, std::uint64_t soups, const Limits& limits) {
    return searchSoups(family, *makeLocalCrew(family, limits), tally, soups, limits);
}

TEST(SoupSearch, EqualsOneRunnerWhateverTheThreadsAndTheStops) {
    constexpr std::uint64_t kSoups = kIsSanitized ? 140 : 301;
    constexpr std::uint64_t kFirstSeed = UINT64_MAX - (kSoups - 1);
    const SoupFamily family = briefSoups();
    SoupRunner runner(family, {});
    SoupTally expected{.seeds = {.first = kFirstSeed}};
    for (std::uint64_t index = 0; index < kSoups; ++index) expected.add(runner.fateOf(kFirstSeed + index));
    ASSERT_GT(expected.unknownCount, 0);

    SoupTally tally{.seeds = {.first = kFirstSeed}};
    const std::thread::id caller = std::this_thread::get_id();
    const auto stopSoon = [&](Progress /*done*/) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        if (tally.seeds.count >= 30) throw Interrupted();
    };
    EXPECT_THROW(extendTally(family, tally, kSoups, {.threads = 5, .watcher = stopSoon}), Interrupted);
    EXPECT_EQ(tally.seeds.count, 30);
    EXPECT_EQ(extendTally(family, tally, 131, {.threads = 1}), SearchEnd::Done);
    EXPECT_EQ(extendTally(family, tally, kSoups, {.threads = 3}), SearchEnd::Done);
    EXPECT_TRUE(tally == expected);
}

TEST(SoupSearch, FindsTheExactLongestLived) {
    constexpr std::uint64_t kSoups = kIsSanitized ? 30 : 100;
    const SoupFamily family = briefSoups();
    SoupRunner runner(family, {});
    SoupTally tally;
    std::vector<Lifespan> expected;
    for (std::uint64_t seed = 0; seed < kSoups; ++seed) {
        const Fate fate = runner.fateOf(seed);
        tally.add(fate);
        if (fate.kind == Fate::Kind::Settled)
            expected.push_back({seed, runner.lifespanOf(seed, fate.roughLifespan)});
    }
    std::ranges::sort(expected, Lifespan::ranksAbove);
    expected.resize(kLongestLivedKept);
    EXPECT_EQ(longestLived(family, tally, {.threads = 3}), expected);

    // The longest of all is found though its rough lifespan puts it last.
    SoupTally misled;
    const Lifespan tenth = expected.back();
    misled.candidates.assign(kLongestLivedKept, tenth);
    misled.candidates.push_back({expected.front().seed, tenth.generations - Fate::kUsualShortfall});
    EXPECT_EQ(longestLived(family, misled, {}).front(), expected.front());
}

TEST(SoupSearch, GivesUpOnlyBetweenBlocksAndWhereFewSettle) {
    struct Case {
        std::uint64_t soups, unknown, growing;
        SearchEnd end;
        std::uint64_t soupsAtEnd;
    };
    for (const Case& row : std::vector<Case>{{7, 7, 0, SearchEnd::Done, 17},
                                             {8, 8, 0, SearchEnd::Explodes, 8},
                                             {79, 8, 0, SearchEnd::Explodes, 79},
                                             {80, 8, 0, SearchEnd::Done, 90},
                                             {21, 0, 21, SearchEnd::Done, 31},
                                             {30, 0, 30, SearchEnd::Grows, 32},
                                             {40, 0, 20, SearchEnd::Done, 50},
                                             {257, 99, 0, SearchEnd::Explodes, 260}}) {
        SCOPED_TRACE(row.soups);
        const SoupTally start{
            .seeds = {0, row.soups}, .growingCount = row.growing, .unknownCount = row.unknown};
        SoupFamily empty{.region = Rect::centred(1, 1), .density = 0};
        SoupTally tally = start;
        EXPECT_EQ(extendTally(empty, tally, row.soups + 10, {.threads = 2}), row.end);
        EXPECT_EQ(tally.seeds.count, row.soupsAtEnd);

        empty.maxGenerations = 9;
        tally = start;
        EXPECT_EQ(extendTally(empty, tally, row.soups + 10, {}), SearchEnd::Done);
    }
}

TEST(SoupSearch, AThreadsFailureReachesTheCaller) {
    const SoupFamily vast{.region = Rect::centred(1'000'000, 1'000'000)};
    SoupTally tally;
    EXPECT_THROW(extendTally(vast, tally, 9, {.memory = 64 << 20, .threads = 2}), InputError);
    EXPECT_EQ(tally.seeds.count, 0);
}

TEST(SoupPool, HasFewerThreadsWhereMemoryIsShort) {
    EXPECT_EQ(SoupPool(briefSoups(), {.memory = 1 << 20, .threads = 8}).threads(), 1);
    EXPECT_EQ(SoupPool(briefSoups(), {.memory = 100 << 20, .threads = 8}).threads(), 3);
    EXPECT_EQ(SoupPool(briefSoups(), {.memory = 1 << 30, .threads = 8}).threads(), 8);
}

}  // namespace
}  // namespace vida

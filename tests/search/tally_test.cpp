#include "search/tally_text.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::ElementsAre;

Fate madeUpFate(Dice& dice) {
    Fate fate{.kind = dice.among({Fate::Kind::Settled, Fate::Kind::Grows, Fate::Kind::Unknown}),
              .roughLifespan = dice.between(0, 99),
              .period = dice.between(1, 9),
              .rise = dice.between(1, 9)};
    for (int left = dice.between(0, 3); left > 0; --left) {
        fate.census.push_back(dice.among<CensusEntry>({{"long boat", "xs7_25ac", 2},
                                                       {std::nullopt, "xs8_69ic", 1},
                                                       {std::nullopt, std::string(kPathological), 1},
                                                       {"p6 5c/6 orthogonal ship, 62 cells", "", 3}}));
    }
    return fate;
}

SoupTally madeUpTally(std::uint64_t firstSeed, int soups) {
    Dice dice(1);
    SoupTally tally{.seeds = {.first = firstSeed}};
    for (int soup = 0; soup < soups; ++soup) tally.add(madeUpFate(dice));
    return tally;
}

TEST(SoupTally, CountsEachKindAndKeepsItsFirstSeeds) {
    const CensusEntry block{"block", "xs4_33", 2};
    const CensusEntry bug{"bug", "", 1};
    const CensusEntry otherPart{"ant", "", 1};
    SoupTally tally{.seeds = {.first = 10}};
    tally.add({.census = {block, bug, block}, .roughLifespan = 5});
    tally.add({.kind = Fate::Kind::Unknown});
    tally.add({.kind = Fate::Kind::Grows, .census = {block}, .period = 30, .rise = 5});
    tally.add({.census = {otherPart, block}, .roughLifespan = 9});
    tally.add({.census = {block}, .roughLifespan = 5});

    EXPECT_EQ(tally.seeds, (SeedRange{10, 5}));
    EXPECT_EQ(tally.objects(), 12);
    EXPECT_THAT(tally.commonestFirst(), ElementsAre(ObjectKind{{"block", "xs4_33", 10}, {10, 12, 13}},
                                                    ObjectKind{otherPart, {13}}, ObjectKind{bug, {10}}));
    EXPECT_THAT(tally.unsettled(), ElementsAre(11, 12));
    EXPECT_THAT(tally.growing, ElementsAre(GrowingSoup{12, 30, 5}));
    EXPECT_THAT(tally.candidates, ElementsAre(Lifespan{13, 9}, Lifespan{10, 5}, Lifespan{14, 5}));
}

TEST(SoupTally, IsTheSameHoweverItIsCutAndItsListsStayShort) {
    constexpr int kSoups = 4000;
    const SoupTally whole = madeUpTally(7, kSoups);
    EXPECT_GT(std::min(whole.growingCount, whole.unknownCount), SoupTally::kMostListed);
    EXPECT_EQ(whole.growing.size(), SoupTally::kMostListed);
    EXPECT_EQ(whole.unknown.size(), SoupTally::kMostListed);
    EXPECT_EQ(whole.unsettled().size(), SoupTally::kMostListed);
    EXPECT_EQ(whole.candidates.size(), SoupTally::kMostCandidates);

    for (const int longestPart : {2, 300, kSoups}) {
        Dice fates(1);
        Dice cuts(longestPart);
        SoupTally joined{.seeds = {.first = 7}};
        for (int done = 0; done < kSoups;) {
            SoupTally part{.seeds = {.first = joined.seeds.first + done}};
            const int end = std::min(done + cuts.between(0, longestPart), kSoups);
            for (; done < end; ++done) part.add(madeUpFate(fates));
            joined.append(part);
        }
        EXPECT_TRUE(joined == whole) << longestPart;
    }
}

TEST(TallyText, GivesBackTheTally) {
    for (const int soups : {0, 1, 20, 4000}) {
        for (const std::uint64_t firstSeed : {std::uint64_t{0}, UINT64_MAX - 3999}) {
            const SoupTally tally = madeUpTally(firstSeed, soups);
            EXPECT_TRUE(decodeTally(encodeTally(tally)) == tally) << soups << " from " << firstSeed;
        }
    }
}

TEST(TallyText, RefusesWhatCannotBeATally) {
    const std::string sound =
        "seed 5\nsoups 4\ngrowing-soups 1\nunknown-soups 1\ngrows 6 30 5\nunknown 8\nlives 7 90\nlives 5 12\n"
        "object 3 5,7 xs4_33 block\nobject 1 6 xp2_7\n";
    ASSERT_TRUE(decodeTally(sound));
    for (const auto& [right, wrong] : std::vector<std::pair<std::string, std::string>>{
             {"seed 5", "seed 18446744073709551615"},
             {"seed 5", "seed 18446744073709551621"},
             {"soups 4", "soups 5"},
             {"soups 4", "soups 4x"},
             {"soups 4", "soups -4"},
             {"growing-soups 1", "growing-soups 9"},
             {"unknown-soups 1", "unknown-soups 18446744073709551615"},
             {"grows 6 30 5", "grows 6 30"},
             {"unknown 8", "unknown 9"},
             {"unknown 8", "unknown 6"},
             {"lives 7 90", "lives 7 9"},
             {"lives 5 12", "lives 5 -1"},
             {"lives 5 12", "dies 5 12"},
             {"5,7", "7,5"},
             {"5,7", "4,7"},
             {"object 1 6", "object 0 6"},
             {"xp2_7", "xs4_33"},
             {"xp2_7\n", "xp2_7"}}) {
        std::string text = sound;
        text.replace(text.find(right), right.size(), wrong);
        EXPECT_FALSE(decodeTally(text)) << wrong;
    }
}

}  // namespace
}  // namespace vida

#include <set>

#include "core/checksum.h"
#include "support/cells.h"
#include "support/states.h"

namespace vida {
namespace {

TEST(QuadtreeStates, HoldsWhatThePatternHolds) {
    Dice dice(1);
    for (const int states : {3, 7, 32, 256}) {
        const Pattern cells = soupOfStates(dice.within(Rect::centred(300, 300), 90), states, 0.3, states);
        const Quadtree tree(cells);
        EXPECT_EQ(tree.expand(), cells);
        EXPECT_EQ(boundsOf(tree), boundsOf(cells));
        EXPECT_EQ(highestStateOf(tree), highestStateOf(cells));
        EXPECT_EQ(checksumOf(tree), checksumOf(cells));
    }
}

TEST(QuadtreeStates, EitherKindOfLeafHoldsTwoStates) {
    const Pattern cells = Soup(0.3, 1).cellsIn(Rect::at({-37, 5}, 80, 71));
    const Quadtree tree = Quadtree(cells).withLeafLevel(Quadtree::kStateLeafLevel);
    EXPECT_EQ(tree.leafLevel(), Quadtree::kStateLeafLevel);
    EXPECT_EQ(tree.expand(), cells);
    EXPECT_EQ(checksumOf(tree), checksumOf(cells));
    const Quadtree back = tree.withLeafLevel(Quadtree::kLeafLevel);
    EXPECT_EQ(back.expand(), cells);
    EXPECT_EQ(back.nodes().size(), Quadtree(cells).nodes().size());
}

TEST(QuadtreeStates, MappingGivesLeavesOfBitsWhereItCan) {
    const Pattern cells = soupOfStates(Rect::centred(100, 70), 7, 0.3, 2);
    const Rule history = Rule::parse("LifeHistory");
    for (const auto& [rule, leafLevel] :
         {std::pair{"Life", Quadtree::kLeafLevel}, {"/2/3", Quadtree::kStateLeafLevel}}) {
        const StateMap map = history.statesUnder(Rule::parse(rule));
        const Quadtree tree = Quadtree(cells).mapped(map);
        EXPECT_EQ(tree.expand(), cells.mapped(map));
        EXPECT_EQ(tree.leafLevel(), leafLevel);
    }
    EXPECT_EQ(Quadtree(cells).mapped({}).root(), Quadtree::kEmpty);
}

TEST(QuadtreeStates, EveryStateHasItsOwnChecksum) {
    std::set<std::uint64_t> sums;
    for (int state = 0; state < kMostStates; ++state)
        sums.insert(checksumOf(Pattern(kGlider.occupied(), state)));
    EXPECT_EQ(sums.size(), kMostStates);
    // Checkpoints depend on this weight.
    EXPECT_EQ(checksumOf(Pattern(Pattern{{0, 0}}.occupied(), 2)), 1 + 0x0BF58476D1CE4E5B);
}

}  // namespace
}  // namespace vida

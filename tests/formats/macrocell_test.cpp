// Macrocell with states.
#include "formats/write.h"
#include "simulation/engine_source.h"
#include "support/cells.h"
#include "support/states.h"

namespace vida {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string macrocellOf(const Description& description, const CellSource& cells) {
    const Folder folder;
    EXPECT_THAT(saveDocument(folder / "a.mc", description, cells), testing::IsEmpty());
    return folder.read("a.mc");
}

int leafLevelOf(const Document& document) {
    return std::get<Quadtree>(document.cells).leafLevel();
}

TEST(Macrocell, StatesAreReadAndWrittenAsPinned) {
    const std::string text = Folder().read(VIDA_FIXTURES "/wire.mc");
    const Document document = documentOf(text);
    Pattern wire;
    wire.addRow({0, 1}, std::array<State, 4>{2, 1, 3, 3});
    wire.add({3, 2}, 3);
    EXPECT_EQ(cellsOf(document), wire);
    EXPECT_EQ(macrocellOf(document.description, PatternSource(wire)), text);
}

TEST(Macrocell, TheRuleDecidesTheKindOfLeafOnEveryEngine) {
    for (const char* engineName : {"cpu", "hashlife"}) {
        for (const auto& [rule, highest] : {std::pair{"/2/256", 255}, {"LifeHistory", 1}, {"23/3/2", 1}}) {
            SCOPED_TRACE(fmt::format("{} on {}", rule, engineName));
            const Pattern soup = soupOfStates(Rect::at({-70, -9}, 100, 80), highest + 1, 0.3, 1);
            const auto engine = makeEngine(engineName, rule);
            engine->paint(soup, Ink::Live);
            const std::string text = macrocellOf({engine->ruleAndGrid()}, EngineSource(*engine, {}));
            const bool hasStates = engine->ruleAndGrid().rule.states() > 2;
            EXPECT_EQ(text.find("\n1 ") != std::string::npos, hasStates);
            EXPECT_EQ(text.find('$') == std::string::npos, hasStates);
            EXPECT_EQ(cellsOf(text), soup);
        }
    }
}

TEST(Macrocell, LeavesMayBeMixedAndARootMayBeTiny) {
    const Document mixed = documentOf("[M2]\n#R WireWorld\n*$\n1 3 0 0 0\n2 2 0 0 0\n3 3 0 0 0\n4 1 0 0 4\n");
    Pattern cells{{-8, -7}};
    cells.add({0, 1}, 3);
    EXPECT_EQ(cellsOf(mixed), cells);
    EXPECT_THAT(std::get<Quadtree>(mixed.cells).nodes(), Not(testing::Contains(Quadtree::Node{.cells = 1})));

    cells.remove({{-8, -7}});
    EXPECT_EQ(cellsOf("[M2]\n#R WireWorld\n1 0 0 0 3\n"), cells);
    EXPECT_EQ(cellsOf("[M2]\n1 1 0 0 1\n"), (Pattern{{-1, 0}, {0, 1}}));
}

TEST(Macrocell, AnotherRuleBringsStatesDown) {
    const std::string text = "[M2]\n#R LifeHistory\n1 2 3 0 0\n1 4 0 0 0\n2 0 2 0 1\n";
    const Document document = readDocument(Input::fromText("sample", text), {.rule = Rule()});
    EXPECT_EQ(cellsOf(document), (Pattern{{1, 1}}));
    EXPECT_EQ(leafLevelOf(document), Quadtree::kLeafLevel);
}

TEST(Macrocell, AStateThatTheRuleLacksIsRefusedAtItsLine) {
    const std::string why = refusal([] { documentOf("[M2]\n#R WireWorld\n1 0 4 0 0\n"); });
    EXPECT_THAT(why, HasSubstr("sample:3: a cell has state 4"));
    EXPECT_THAT(refusal([] { documentOf("[M2]\n#R /2/256\n1 256 0 0 0\n"); }), HasSubstr("state 256"));
}

TEST(Macrocell, ARuleFileThatCameWithThePatternStaysWithIt) {
    const Document first = documentOf(
        "x = 2, y = 1, rule = Fade\nAB!\n@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n"
        "symmetries:none\n2,1,0,1\n");
    const Pattern cells = cellsOf(first);
    const Document second = documentOf(macrocellOf(first.description, PatternSource(cells)));
    EXPECT_EQ(second.description.ruleAndGrid, first.description.ruleAndGrid);
    EXPECT_EQ(cellsOf(second), cells);
}

}  // namespace
}  // namespace vida

// Files with more states than two.
#include "support/states.h"

#include "formats/write.h"
#include "support/cells.h"
#include "support/rule_files.h"

namespace vida {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Pattern rowOfStates(const std::vector<State>& states) {
    Pattern cells;
    cells.addRow({}, states);
    return cells;
}

Document readWith(const ReadOptions& options, std::string text) {
    return readDocument(Input::fromText("sample", std::move(text)), options);
}

Document readUnder(const char* rule, std::string text) {
    return readWith({.rule = Rule::parse(rule)}, std::move(text));
}

std::string cometPattern(std::string_view cells = "BA!") {
    return fmt::format("x = 2, y = 1, rule = Comet\n{}\n", cells);
}

TEST(StatesInFiles, EachLetterAndPrefixHasItsState) {
    const Pattern expected = rowOfStates({1, 0, 24, 25, 25, 48, 49, 255});
    const std::string rle = "x = 8, y = 1, rule = /2/256\nA.X2pApXqAyO!\n";
    EXPECT_EQ(cellsOf(rle), expected);
    EXPECT_EQ(cellsOf("x = 8, y = 1, rule = /2/256\nobX2p\nApXqAyO!"), expected);
    EXPECT_EQ(cellsOf("#MCell 4.20\n#GAME Generations\n#RULE /2/256\n#L A.X2aA\n#L aXbAjO"), expected);
    EXPECT_THAT(toRle({RuleAndGrid::parse("/2/256")}, expected), testing::EndsWith(rle));
    EXPECT_THAT(toRle({RuleAndGrid::parse("Bosco")}, kGlider), testing::EndsWith("bo$2bo$3o!\n"));
}

TEST(StatesInFiles, RoundTrip) {
    const Folder folder;
    for (const char* name : {"/2/3", "345/2/256:T150,70", "LifeSuper:K150*,70", "WireWorld:P150,70",
                             "R2,C5,S1-3,B7,N#", "R5,C0,M1,S34..58,B34..45,NM:T150,70"}) {
        const Description description{RuleAndGrid::parse(name), 12, {"A name", "An author", {"A comment"}}};
        const int states = description.ruleAndGrid.rule.states();
        Pattern cells = soupOfStates(Rect::at({-70, -33}, 101, 40), states, 0.4, 1);
        cells.addRun({{-75, 20}, 150, static_cast<State>(states - 1)});
        for (const char* file : {"x.rle", "x.mc", "x.mcl"}) {
            SCOPED_TRACE(fmt::format("{} in {}", name, file));
            EXPECT_THAT(saveDocument(folder / file, description, PatternSource(cells)), IsEmpty());
            const Document read = readDocument(Input::fromFile(folder / file));
            EXPECT_EQ(cellsOf(read), cells);
            EXPECT_EQ(read.description.ruleAndGrid, description.ruleAndGrid);
            EXPECT_EQ(read.description.generation, 12);
            EXPECT_EQ(read.description.credits, description.credits);
            EXPECT_THAT(read.notices, IsEmpty());
        }
    }
}

TEST(StatesInFiles, AVeryLongRuleRoundTrips) {
    const Folder folder;
    constexpr int kRange = 130;
    const std::string weights((2 * kRange + 1) * (2 * kRange + 1), '1');
    const Description description{RuleAndGrid::parse(fmt::format("R{},C0,S2,B3,NW{}", kRange, weights))};
    for (const char* file : {"x.rle", "x.mcl", "x.pbm"}) {
        EXPECT_THAT(saveDocument(folder / file, description, PatternSource(kGlider)), IsEmpty());
        EXPECT_TRUE(readDocument(Input::fromFile(folder / file)).description.ruleAndGrid ==
                    description.ruleAndGrid)
            << file;
    }
}

TEST(StatesInFiles, AFormatWithTwoGetsTheLiveCellsAndSaysSo) {
    const Folder folder;
    const Description description{RuleAndGrid::parse("LifeHistory")};
    const Pattern cells = rowOfStates({1, 2, 3, 4, 5, 6});
    for (const char* file : {"x.pbm", "x.cells", "x.lif"}) {
        EXPECT_THAT(saveDocument(folder / file, description, PatternSource(cells)),
                    ElementsAre(HasSubstr("cannot hold states above 1")));
        EXPECT_EQ(cellsOf(folder.read(file)), cellsOf("obobo!")) << file;
    }
    EXPECT_THAT(folder.read("x.cells"), testing::EndsWith("\nO.O.O\n"));
    EXPECT_THAT(saveDocument(folder / "x.pbm", description, PatternSource(kGlider)), IsEmpty());
    EXPECT_EQ(cellsOf(readUnder("WireWorld", ".O\n..O\nOOO")), kGlider);
}

TEST(StatesInFiles, AStateThatTheRuleLacksIsRefused) {
    EXPECT_THAT(refusal([] { documentOf("x = 1, y = 2, rule = /2/3\nB$\nC!"); }),
                HasSubstr("sample:3: a cell has state 3"));
    EXPECT_THAT(refusal([] { documentOf("x = 1, y = 1, rule = /2/256\nyP!"); }), HasSubstr("state 256"));
    EXPECT_THAT(refusal([] { documentOf(cometPattern("B$\nC!") + cometRuleFile()); }),
                HasSubstr("sample:3: a cell has state 3"));
    EXPECT_THAT(refusal([] { readUnder("/2/3", "x = 1, y = 1, rule = Unheard\nC!"); }), HasSubstr("state 3"));
}

TEST(StatesInFiles, AnotherRuleKeepsTheStatesThatItHas) {
    const std::string history = "x = 6, y = 1, rule = LifeHistory\nABCDEF!";
    const Document two = readUnder("B3/S23", history);
    EXPECT_EQ(cellsOf(two), cellsOf("obobo!"));
    EXPECT_THAT(two.notices, ElementsAre(HasSubstr("live if odd"), HasSubstr("walls")));

    const Document super = readUnder("B36/S23Super", history);
    EXPECT_EQ(cellsOf(super), rowOfStates({1, 2, 3, 4, 5, 6}));
    EXPECT_THAT(super.notices, IsEmpty());

    const Document fewer = readUnder("/2/3", "x = 3, y = 1, rule = 345/2/4\nABC!");
    EXPECT_EQ(cellsOf(fewer), rowOfStates({1, 2, 1}));
    EXPECT_THAT(fewer.notices, ElementsAre(HasSubstr("above 2")));

    EXPECT_EQ(cellsOf(readUnder("B3/S23", "x = 2, y = 1, rule = UnheardHistory\nBC!")), cellsOf("bo!"));
    EXPECT_EQ(cellsOf(readUnder("/2/3", "x = 2, y = 1, rule = Unheard\nBA!")), rowOfStates({2, 1}));
    EXPECT_EQ(cellsOf(readUnder("B3/S23", cometPattern() + cometRuleFile())), cellsOf("2o!"));
}

TEST(StatesInFiles, MCellsOwnWaysToNameARule) {
    const std::string table =
        "#MCell 4.20\n#GAME Rules table\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,"
        "0,2,2,2,1,2,2,2,2,2";
    const Document history = documentOf(table + "\n#L AB");
    EXPECT_EQ(history.description.ruleAndGrid.name(), "LifeHistory");
    EXPECT_EQ(cellsOf(history), rowOfStates({1, 2}));
    EXPECT_EQ(cellsOf(table + ",0,8\n#L CEH"), rowOfStates({5, 3, 4}));

    const std::string bosco = "R5,C0,M1,S34..58,B34..45,NM";
    const std::string file = "#MCell 4.20\n#GAME Larger than Life\n#RULE " + bosco + "\n#L A\n";
    EXPECT_EQ(documentOf(file).description.ruleAndGrid.name(), bosco);
    EXPECT_EQ(documentOf(file + "#BOARD 4x30\n#WRAP 1").description.ruleAndGrid.name(), bosco + ":T10,30");
    const Folder folder;
    const Description onBoard{RuleAndGrid::parse(bosco + ":P30,20")};
    EXPECT_THAT(saveDocument(folder / "x.mcl", onBoard, PatternSource(kGlider)), IsEmpty());
    EXPECT_THAT(folder.read("x.mcl"), testing::StartsWith("#MCell 4.20\n#GAME Larger than Life\n#RULE " +
                                                          bosco + "\n#BOARD 30x20\n#WRAP 0\n"));
    EXPECT_EQ(cellsOf("#MCell 4.20\n#L BCD\n#GOLLY WireWorld\n#RULE 1,0"), rowOfStates({2, 3, 1}));
}

TEST(StatesInFiles, APositionBelowACommentCountsOnlyUnderLifeLikeRules) {
    const std::string rest = "#CXRLE Pos=5,6\nx = 1, y = 1, rule = ";
    const Pattern moved{{5, 6}};
    const Document late = documentOf("#N Name\n" + rest + "/2/3\nA!");
    EXPECT_EQ(cellsOf(late), cellsOf("o!"));
    EXPECT_THAT(late.notices, ElementsAre(HasSubstr("ignored")));
    EXPECT_EQ(cellsOf("A title\n" + rest + "/2/3\nA!"), moved);
    EXPECT_EQ(cellsOf("#N Name\n" + rest + "B3/S23\no!"), moved);
}

TEST(EmbeddedRules, AreReadAndSavedAgain) {
    const Folder folder;
    folder.write("Comet.rule", cometRuleFile(2));
    folder.write("in.rle", cometPattern("BA!\nA remark") + cometRuleFile(0, "Other") + cometRuleFile());
    const Document document = readDocument(Input::fromFile(folder / "in.rle"));
    const RuleAndGrid& ruleAndGrid = document.description.ruleAndGrid;
    EXPECT_THAT(document.description.credits.comments, ElementsAre("A remark"));
    EXPECT_EQ(referenceAfter(ruleAndGrid, cellsOf(document), 1), rowOfStates({0, 2, 1}));

    const Pattern cells = cellsOf(document);
    for (const char* file : {"x.rle", "x.mc", "x.mcl"}) {
        EXPECT_THAT(saveDocument(folder / file, document.description, PatternSource(cells)), IsEmpty());
        const Document again = documentOf(folder.read(file));
        EXPECT_EQ(again.description.ruleAndGrid, ruleAndGrid) << file;
        EXPECT_EQ(again.description.ruleFile(), document.description.ruleFile()) << file;
        EXPECT_EQ(again.description.credits, document.description.credits) << file;
        EXPECT_EQ(cellsOf(again), cells) << file;
    }
    EXPECT_THAT(saveDocument(folder / "x.pbm", document.description, PatternSource(cells)),
                ElementsAre(HasSubstr("the rule's file")));
}

TEST(EmbeddedRules, ErrorsGiveThePatternsLine) {
    EXPECT_THAT(refusal([] { documentOf(cometPattern() + cometRuleFile(7)); }),
                testing::StartsWith("sample:12: "));
    EXPECT_THAT(refusal([] { documentOf(cometPattern() + cometRuleFile(0, "Other")); }),
                HasSubstr("sample:1: unknown rule 'Comet'"));
}

TEST(EmbeddedRules, AFileBesideThePatternIsEmbeddedOnlyInACompactCopy) {
    const Folder folder;
    folder.write("Comet.rule", cometRuleFile());
    for (const char* grid : {"", ":T8,8"}) {
        folder.write("in.rle", fmt::format("x = 2, y = 1, rule = Comet{}\nBA!", grid));
        const Document document = readDocument(Input::fromFile(folder / "in.rle"));
        const Pattern cells = cellsOf(document);
        EXPECT_THAT(toRle(document.description, cells), testing::EndsWith("BA!\n"));
        saveCompactly(folder / "copy", document.description, PatternSource(cells));
        const Document copy = documentOf(folder.read("copy"));
        EXPECT_EQ(copy.description.ruleAndGrid, document.description.ruleAndGrid);
        EXPECT_EQ(cellsOf(copy), cells);
    }
}

/// Cells far enough apart to leave in pieces under a small budget.
TEST(EmbeddedRules, MayFollowCellsThatLeftInPieces) {
    std::string body;
    Pattern expected;
    for (int row = 0; row < 400; ++row) {
        body += "BA64$\n";
        expected.add(rowOfStates({2, 1}).moved({0, 64 * row}));
    }
    const std::string text = cometPattern(body + "!");
    const Folder folder;
    Pattern pieces;
    ReadOptions options{.limits = {.memory = 640 << 10}};
    options.onPiece = [&](const Description& /*description*/, const Pattern& piece) { pieces.add(piece); };
    EXPECT_EQ(cellsOf(readWith(options, text + cometRuleFile())), expected);
    EXPECT_TRUE(pieces.empty()) << "no cell may leave before its rule is known";

    folder.write("Comet.rule", cometRuleFile());
    options.ruleFolders = {folder.path()};
    const Pattern rest = cellsOf(readWith(options, text + cometRuleFile()));
    EXPECT_FALSE(pieces.empty());
    pieces.add(rest);
    EXPECT_EQ(pieces, expected);
    EXPECT_THAT(refusal([&] { readWith(options, text + cometRuleFile(2)); }), HasSubstr("found elsewhere"));
}

}  // namespace
}  // namespace vida

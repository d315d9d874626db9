// Files as other programs write them.
#include "core/text.h"
#include "formats/write.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

std::string noticesOf(const Document& document) {
    std::string all;
    for (const std::string& notice : document.notices) all += notice;
    return all;
}

TEST(Read, Dialects) {
    struct Case {
        const char* text = "";
        const char* cells = "";
        const char* rule = "B3/S23";
        const char* notice = "";
    };
    for (const Case& sample : std::initializer_list<Case>{
             {"x = 2, y = 1\n2o5!", "2o!"},
             {"x = 4, y = 1\nzb2z!", "ob2o!"},
             {"x = 2, y = 1, rule = History\n.A!", "bo!", "LifeHistory"},
             {"x = 1, y = 1, rule = Life-Super\nA!", "o!", "LifeSuper"},
             {"#R pentomino\nx = 1, y = 1, rule = B36/S23\no!", "o!", "B36/S23"},
             {"#R pentomino\nx = 1, y = 1\no!", "o!", "B3/S23", "read as a comment"},
             {"#R Seeds\nx = 1, y = 1, rule = B36/S23\no!", "o!", "B36/S23", "more than one rule"},
             {"x = 1, y = 1, rule = B36/S23\n#R Seeds\no!", "o!", "B2/S", "more than one rule"},
             {"#R 23/36\nx = 1, y = 1, rule = B36/S23\no!", "o!", "B36/S23"},
             {"#r Day & Night\nx = 1, y = 1\no!", "o!", "B3678/S34678"},
             {"# Rule: B36/S23\nx = 1, y = 1\no!", "o!", "B3/S23", "read as a comment"},
             {"#C Rule: B36/S23\nx = 1, y = 1\no!", "o!"},
             {"#C [[ ZOOM 4\n#C PASTE o! 5 5 ]]\nx = 1, y = 1\no!", "o!", "B3/S23", "PASTE"},
             {"x = 1, y = 1\no! [[ randomize ]]", "o!", "B3/S23", "RANDOMIZE"},
             {"#C PASTE it [[ \"do PASTE it\" ]] PASTE\nx = 1, y = 1\no!", "o!"},
             {"!\n12.2O\n.\n2O", "12b2o2$2o!"},
             {"2.O\n3O", "2bo$3o!"},
             {"! a note\n4k9h@!\nO.O", "$obo!"},
             {"!Name: x\n!Rule: B36/S23 (HighLife)\nO", "o!", "B3/S23", "read as a comment"},
             {"!Rule: 23/3\nO", "o!"},
             {"#R 23/36\n.O", "bo!", "B36/S23"},
             {"!Rule: be kind\nO", "o!", "B3/S23", "read as a comment"},
             {"!Rule of thumb: wait\nO", "o!"},
             {"0.000e+00 1.000e+00\n1.000e+00 -0.000e+00", "bo$o!"},
             {"0,0;1,0;1,0\n1,0;0,0;0,0", "b2o$o!"},
             {"\"0,0\",\"1,0\"\n\"1\",\"0\"", "bo$o!"},
             {"Board,\n,\n0,1", "bo!", "B3/S23", "read as a comment"},
             {"FALSE,TRUE\nTRUE,FALSE", "bo$o!"},
             {".1\n1.", "bo$o!"},
             {"#R\n0 0\n1 1", "o$bo!"},
             {"#R 2 1\n0 0\n#A\n0 0", "o$2bo!"},
             {"#U HighLife\n#B part\n#P\n***\n#E\n#P\n.*", "bo!", "B36/S23", "#B blocks"},
             {"#Life 1.06\n#Ref: a/b\n#I like it\n1 0", "bo!"},
             {"#Life 1.05\n#RB36/S23\n#P1 0\n*", "bo!", "B36/S23"},
             {"#MCell 4.20\n#GAME Vote for Life\n#RULE 567\n#RULE 89\n#L 2A", "2o!", "B5678/S45678"},
             {"#MCell 4.20\n#RULE 8/0\n#L A", "o!", "B0/S8", "live background"},
             {"#MCell 4.20\n#L 2aB.A", "2obo!", "B3/S23", "above 1"},
             {"P1\n# vida rule B2/S\n# vida rule B1/S\n# vida generation gap\n1 1\n1", "o!", "B2/S"},
         }) {
        SCOPED_TRACE(sample.text);
        const Document document = documentOf(sample.text);
        EXPECT_EQ(cellsOf(document), cellsOf(sample.cells));
        EXPECT_EQ(document.description.ruleAndGrid.name(), sample.rule);
        EXPECT_THAT(noticesOf(document), HasSubstr(sample.notice));
        EXPECT_EQ(document.notices.empty(), *sample.notice == '\0') << noticesOf(document);
    }
}

TEST(Read, ARefusalNamesTheTrueCause) {
    using namespace std::string_literals;
    for (const auto& sample : std::initializer_list<std::pair<std::string, const char*>>{
             {"x = 2, y = 1\n2o5", "cut short"},
             {"x = 2, y = 1\n2o\u2026!", "U+2026"},
             {"x = 2, y = 1\n2o\xE9!", "byte 0xe9"},
             {"#R B3/S239\nx = 1, y = 1\no!", "count of 9"},
             {"#R 3D4,5/5\nx = 1, y = 1\no!", "3D rule"},
             {"[M2]\n#R Unheard\n", "unknown rule"},
             {"!\n2.O\n3", "count with no symbol"},
             {"0.0 0.5\n1.0 0.0", "'0.5' is not one cell"},
             {"#DIV/0!,1\n1,0", "'#DIV/0!' is not one cell"},
             {"0.5 0.2\n0.1 0.9", "'0.5' is not one cell"},
             {"NaN,1,0\n1,0,1", "'NaN' is not one cell"},
             {"#B part\n#P\n***", "no #E"},
             {"#N parts\n#I other 0 0", "#I"},
             {"#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A", "Cyclic CA"},
             {"o\0!\0"s, "no byte order mark"},
             {"\xFF\xFEo\0!"s, "UTF-16LE text is damaged or cut short"},
             {"\xFF\xFEo\0\0\xDC!\0"s, "at byte 4"},
         }) {
        EXPECT_THAT(refusal([&] { documentOf(sample.first); }), HasSubstr(sample.second)) << sample.first;
    }
}

TEST(Read, ARemarkBesideARuleIsKept) {
    const std::string comment = "Rule: B36/S23 (HighLife), first studied in 1994";
    EXPECT_THAT(documentOf("!" + comment + "\nO").description.credits.comments,
                testing::ElementsAre(comment));
}

TEST(Read, ARuleThatIsReplacedNeedNotBeKnown) {
    const ReadOptions options{.rule = Rule::parse("B2/S")};
    for (const char* text :
         {"#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A", "x = 1, y = 1, rule = Odd\no!"})
        EXPECT_EQ(readDocument(Input::fromText("sample", text), options).description.ruleAndGrid.name(),
                  "B2/S");
}

TEST(Read, TheByteOrderMarkSelectsTheEncoding) {
    const auto encoded = [](const auto& text, bool bigEndian) {
        std::string bytes;
        for (const auto unit : text) {
            for (std::size_t i = 0; i < sizeof unit; ++i)
                bytes += static_cast<char>(unit >> 8 * (bigEndian ? sizeof unit - 1 - i : i));
        }
        return bytes;
    };
    const std::u16string_view narrow = u"\uFEFF#N \u00E9\U0001F600\nbo$2bo$3o!";
    const std::u32string_view wide = U"\uFEFF#N \u00E9\U0001F600\nbo$2bo$3o!";
    for (const std::string& bytes :
         {encoded(narrow, false), encoded(narrow, true), encoded(wide, false), encoded(wide, true)}) {
        std::size_t given = 0;  // a byte at a time, as from a slow pipe
        const Document document = readDocument(Input("sample", [&](std::span<char> buffer) {
            return bytes.copy(buffer.data(), 1, std::min(given++, bytes.size()));
        }));
        EXPECT_EQ(cellsOf(document), kGlider);
        EXPECT_EQ(document.description.credits.name, "\u00E9\U0001F600");
    }
}

TEST(Read, AMacrocellFileThatIsCutShortSaysSo) {
    const Folder folder;
    const Pattern pattern = Soup(0.3, 1).cellsIn(Rect::centred(40, 24));
    static_cast<void>(saveDocument(folder / "x.mc", {}, PatternSource(pattern)));
    const std::string whole = folder.read("x.mc");
    EXPECT_THAT(documentOf(whole).notices, testing::IsEmpty());
    for (std::size_t end = whole.find('\n'); end + 1 < whole.size(); end = whole.find('\n', end + 1))
        EXPECT_THAT(refusal([&] { documentOf(whole.substr(0, end + 1)); }), HasSubstr("cut short"));

    // Other programs do not give the root's level.
    for (const char* text : {"[M2]\n", "[M2]\n*$\n", "[M2]\n*$\n.*$\n", "[M2]\n*$\n4 1 0 0 0\n4 0 1 0 0\n"})
        EXPECT_THAT(noticesOf(documentOf(text)), HasSubstr("cut short")) << text;
    EXPECT_THAT(documentOf("[M2]\n*$\n.*$\n4 1 2 0 1\n").notices, testing::IsEmpty());
}

}  // namespace
}  // namespace vida

#include <rapidcheck.h>

#include "core/text.h"
#include "formats/library.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::HasSubstr;

constexpr std::array kExtensions{".rle",   ".mc",     ".pbm",   ".mcl",   ".lif",
                                 ".cells", ".rle.gz", ".mc.gz", ".pbm.gz"};

std::string replaced(std::string_view text, char from, std::string_view to) {
    std::string result;
    for (const char letter : text) letter == from ? result += to : result += letter;
    return result;
}

std::string refusalOf(const std::string& text) {
    return refusal([&] { cellsOf(text); });
}

TEST(Read, EveryFormat) {
    for (const char* text : {"x = 3, y = 3\nbo$2bo$3o!", "bo$2bo$3o!", "!Name: G\n.O\n..O\nOOO\n",
                             ".#.\n..#\n###\n", "0 1 0\n0 0 1\n1 1 1\n", "#Life 1.05\n#P 0 0\n.*\n..*\n***\n",
                             "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", "#MCell 4.20\n#L .A$..A$3A\n",
                             "P1\n3 3\n010\n001\n111\n", "[M2]\n.*$..*$***$\n4 0 0 0 1\n", "xq4_456"}) {
        EXPECT_EQ(cellsOf(text).normalised(), kGlider) << text;
    }
}

TEST(Read, FilesAsPeopleSaveThem) {
    for (const auto& [name, contents] : builtInPatterns()) {
        const std::string text(contents);
        std::string wide = "\xFF\xFE";
        for (const char letter : text) wide += {letter, '\0'};
        std::string upper = text;
        std::ranges::transform(upper, upper.begin(),
                               [](char letter) { return static_cast<char>(std::toupper(letter)); });
        const Pattern expected = cellsOf(text).normalised();
        for (const std::string& variant :
             {replaced(text, '\n', "\r\n"), replaced(text, '\n', "\r"), "\xEF\xBB\xBF" + text, wide, upper,
              replaced(text, ' ', "\xC2\xA0"), replaced(text, '\n', "  \n\n"), "My title\n" + text,
              "```\n" + text + "```\n", "[code]" + text + "[/code]", "> " + replaced(text, '\n', "\n> "),
              replaced(text, '!', "")}) {
            EXPECT_EQ(cellsOf(variant).normalised(), expected) << name << ":\n" << variant;
        }
    }
}

TEST(Read, ErrorsGiveTheFileTheLineAndTheCause) {
    EXPECT_THAT(refusalOf("x = 3, y = 3\nbo$\n2b?o!"), HasSubstr("sample:3: unexpected character '?'"));
    EXPECT_THAT(refusalOf("#C\nx = 1, y = 1, rule = 3D4,5/5\no!"),
                testing::AllOf(HasSubstr("sample:2"), HasSubstr("3D rule")));
    EXPECT_THAT(refusalOf(""), HasSubstr("empty"));
    EXPECT_THAT(refusalOf("<!DOCTYPE html>\n<html>"), HasSubstr("HTML"));
    EXPECT_THAT(refusalOf("[M2]\n4 0 0 0 7\n"), HasSubstr("sample:2"));
    EXPECT_THAT(refusalOf("#Life 1.06\n1 2\n3\n"), HasSubstr("sample:3"));
    EXPECT_THAT(refusalOf("P4\n16 2\nabc"), HasSubstr("cut short"));
}

TEST(Read, SmallFilesThatUnpackToTooMuchAreRefused) {
    EXPECT_THAT(refusalOf("x = 1, y = 1\n999999999999999o!"), HasSubstr("memory"));
    EXPECT_THAT(refusalOf("#CXRLE Pos=9223372036854775807,0\nx = 2, y = 1\n2o!"), HasSubstr("64-bit"));
    std::string tree = "[M2]\n*$\n";
    for (int level = 4; level < 60; ++level) tree += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
    EXPECT_THAT(refusalOf(tree), HasSubstr("hashlife"));
}

TEST(Write, EachFormatRoundTrips) {
    const Folder folder;
    EXPECT_TRUE(rc::check([&](const std::vector<std::pair<std::int8_t, std::int8_t>>& cells, std::int32_t x,
                              std::int32_t y, std::uint64_t generation) {
        Pattern pattern;
        for (const auto& [u, v] : cells) pattern.add({Coord{x} + u, Coord{y} + v});
        const Description description{
            RuleAndGrid::parse("B36/S23"), generation, {"A name", "An author", {"First", "second: {} %s"}}};
        const std::string extension = *rc::gen::elementOf(kExtensions);
        const Notices notices = saveDocument(folder / ("x" + extension), description, PatternSource(pattern));
        const Document read = readDocument(Input::fromFile(folder / ("x" + extension)));
        const bool complete = extension != ".lif" && extension != ".cells";
        RC_ASSERT(cellsOf(read) == (extension == ".cells" ? pattern.normalised() : pattern));
        RC_ASSERT(read.description.credits == description.credits);
        RC_ASSERT(notices.empty() == complete);
        RC_ASSERT(!complete || (read.description.ruleAndGrid == description.ruleAndGrid &&
                                read.description.generation == generation));
    }));
}

TEST(Read, EveryPrefixLoadsOrIsRefused) {
    const Folder folder;
    const Pattern pattern = Soup(0.4, 1).cellsIn(Rect::centred(21, 13));
    for (const std::string extension : kExtensions) {
        static_cast<void>(saveDocument(folder / ("x" + extension), {{}, 7, {"Name", "Author", {"Comment"}}},
                                       PatternSource(pattern)));
        const std::string whole = folder.read("x" + extension);
        for (std::size_t size = 0; size < whole.size(); ++size) {
            const std::string why = refusal(
                [&] { EXPECT_LE(cellsOf(whole.substr(0, size)).population(), pattern.population()); });
            EXPECT_TRUE(why == "no error" || why.starts_with("sample")) << why;
        }
    }
}

TEST(Input, PollsAfterAReadThatASignalCutShort) {
    int polls = 0;
    Input input("stalled", [](std::span<char>) { return std::nullopt; });
    input.watch({.watcher = [&](Progress) {
        if (++polls == 3) throw Interrupted();
    }});
    EXPECT_THROW(static_cast<void>(input.peek()), Interrupted);
}

TEST(Input, AWatcherStopsAFileThatUnpacksToMuchMore) {
    std::string packed;
    Output output([&](std::string_view bytes) { packed += bytes; });
    writeGzipped(output, [](Output& plain) {
        plain.write("x = 1, y = 1\n");
        plain.repeat('\n', 4 << 20);
    });
    output.flush();
    int polls = 0;
    const Limits limits{.watcher = [&](Progress) {
        if (++polls == 10) throw Interrupted();
    }};
    EXPECT_THROW(static_cast<void>(readDocument(Input::fromText("packed", packed), {.limits = limits})),
                 Interrupted);
}

TEST(FileLock, HasOneHolderAtATime) {
    const Folder folder;
    auto lock = FileLock::tryToTake(folder / "lock");
    EXPECT_TRUE(lock);
    EXPECT_FALSE(FileLock::tryToTake(folder / "lock"));
    lock.reset();
    EXPECT_TRUE(FileLock::tryToTake(folder / "lock"));
}

TEST(Write, AFileThatIsNotCommittedLeavesNoTrace) {
    const Folder folder;
    folder.write("old", "kept");
    {
        AtomicFile file(folder / "old");
        file.output().write("lost");
        file.output().flush();
    }
    EXPECT_EQ(folder.read("old"), "kept");
    EXPECT_THAT(folder.names(), testing::ElementsAre("old"));
}

}  // namespace
}  // namespace vida

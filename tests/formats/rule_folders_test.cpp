#include "formats/rule_folders.h"

#include <cstdlib>

#include "support/cells.h"

namespace vida {
namespace {

/// Gives a variable of the environment another value for a while.
class ChangedVariable {
public:
    ChangedVariable(const char* name, const std::string& value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        setVariable(name, value);
    }
    ChangedVariable(const ChangedVariable&) = delete;
    ChangedVariable& operator=(const ChangedVariable&) = delete;
    ~ChangedVariable() { setVariable(name_, old_); }

private:
    const char* name_;
    std::optional<std::string> old_;
};

class RuleFolders : public testing::Test {
protected:
    /// In the order in which they are searched.
#ifdef _WIN32
    static constexpr std::array kPlaces{"beside", "first", "second", "data/vida/rules", "data/Golly/Rules"};
#else
    static constexpr std::array kPlaces{
        "beside", "first", "second", "data/vida/rules", "home/.golly/Rules", "share/golly/Rules"};
#endif
    const std::string gollys = kPlaces.back();

    RuleFolders() {
        for (const char* place : kPlaces) std::filesystem::create_directories(root / place);
    }

    /// Its number of states tells which file a rule came from.
    static std::string tableWith(int states) {
        return fmt::format("@TABLE\nn_states:{}\nneighborhood:vonNeumann\nsymmetries:none\n", states);
    }

    [[nodiscard]] Rule find(std::string_view name) const { return Rule::parse(name, ruleFinder(search)); }
    [[nodiscard]] std::string refusalOf(std::string_view name) const {
        return refusal([&] { std::ignore = find(name); });
    }

    Folder root;
    RuleSearch search{.beside = root / "beside", .folders = {root / "first", root / "second"}};

private:
    ChangedVariable home_{"HOME", root / "home"};
    ChangedVariable data_{kIsOnWindows ? "APPDATA" : "XDG_DATA_HOME", root / "data"};
    ChangedVariable shared_{"XDG_DATA_DIRS", root / "none" + ":" + root / "share"};
};

TEST_F(RuleFolders, EachPlaceBeatsThoseAfterIt) {
    int states = 2;
    for (auto place = kPlaces.rbegin(); place != kPlaces.rend(); ++place) {
        root.write(*place + std::string("/Mine.rule"), tableWith(++states));
        EXPECT_EQ(find("Mine").states(), states) << *place;
    }
    search.embedded = {{"pattern.rle", "@RULE Other\n" + tableWith(20)},
                       {"pattern.rle", "@RULE Mine \n" + tableWith(21)}};
    EXPECT_EQ(find("Mine").states(), 21);
}

TEST_F(RuleFolders, KnownNamesBeatGollysFilesButNotTheUsers) {
    root.write(gollys + "/WireWorld.rule", tableWith(9));
    EXPECT_EQ(find("WireWorld").states(), 4);
    root.write("second/WireWorld.rule", tableWith(8));
    EXPECT_EQ(find("WireWorld").states(), 8);
}

TEST_F(RuleFolders, AMissingRuleListsThePlaces) {
    for (const char* place : kPlaces) EXPECT_THAT(refusalOf("Absent"), testing::HasSubstr(root / place));
}

TEST_F(RuleFolders, AnErrorInAPatternGivesThePatternsLine) {
    search.embedded = {{"pattern.rle", "@RULE Mine\n" + tableWith(1), 10}};
    EXPECT_THAT(refusalOf("Mine"), testing::StartsWith("pattern.rle:12: n_states"));
}

TEST_F(RuleFolders, AFileWithoutTransitionsOnlyRestyles) {
    const std::string colours = "@COLORS\n1 1 2 3\n";
    root.write("beside/WireWorld.rule", colours);
    EXPECT_EQ(find("WireWorld"), Rule::parse("WireWorld"));
    EXPECT_EQ(find("WireWorld").style().colours[1], 0x010203U);

    root.write("beside/Ant-one.rule", colours);
    EXPECT_THAT(refusalOf("Ant-one"), testing::HasSubstr("has no @TABLE or @TREE"));
    root.write(gollys + "/Ant-one.rule", "@RULE Misnamed\nBy me\n" + tableWith(3) + "@COLORS\n1 9 9 9");
    root.write("first/Ant-shared.rule", "@NAMES\n2 ant\n@COLORS\n1 8 8 8");
    const Rule found = find("Ant-one");

    // Its text alone gives all that the three files did.
    const std::string& text = found.definition().fileText;
    EXPECT_THAT(text, testing::StartsWith("@RULE Ant-one\nBy me\n"));
    for (const Rule& rule : {found, RuleFile({"saved", text}).compile("Ant-one", {})}) {
        EXPECT_EQ(rule.states(), 3);
        EXPECT_EQ(rule.style().colours[1], 0x010203U);
        EXPECT_EQ(rule.style().names[2], "ant");
    }
}

TEST_F(RuleFolders, ANameIsNeverAPath) {
    root.write("Outside.rule", tableWith(3));
    root.write("beside/Cut", tableWith(3));
    for (const std::string& name : {std::string("../Outside"), std::string("..\\Outside"), root / "Outside",
                                    std::string("Cut\0x", 5), std::string(300, 'x'), std::string("..")}) {
        EXPECT_NE(refusalOf(name), "no error") << name;
    }
    root.write("beside/.._Outside.rule", tableWith(4));
    EXPECT_EQ(find("../Outside").states(), 4);
}

TEST_F(RuleFolders, OnlyRegularFilesOfModestSizeAreRead) {
    makeIrregularFile(root / "beside/Mine.rule");
    std::filesystem::create_directory(root / "first/Mine.rule");
    root.write("second/Mine.rule", tableWith(3));
    EXPECT_EQ(find("Mine").states(), 3);
    std::filesystem::resize_file(root / "second/Mine.rule", RuleFile::kLargest + 1);
    EXPECT_THAT(refusalOf("Mine"), testing::HasSubstr("a rule file may have at most 64"));
}

}  // namespace
}  // namespace vida

#include <fstream>

#include "support/cells.h"
#include "window/settings_file.h"
#include "window/shot.h"

namespace vida {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

constexpr const char* kName = "settings.json";

std::string pinnedText() {
    std::ifstream file(VIDA_FIXTURES "/settings.json");
    return {std::istreambuf_iterator<char>(file), {}};
}

Settings pinnedSettings() {
    const std::string drive = kIsOnWindows ? "C:" : "";
    return {.openFolder = drive + "/home/user/patterns",
            .saveFolder = drive + "/home/user/caf\u00e9",
            .recentFiles = {drive + "/home/user/patterns/gun.rle", drive + "/\xe9"},
            .typed = {{"board.width", "2^10"}, {"export.caption", "Generation {generation}"}},
            .windowSize = Extent{900, 640},
            .isMaximised = false,
            .theme = "ember",
            .hasGrid = true,
            .showsGraph = false,
            .showsMinimap = true};
}

TEST(Settings, TheFormatIsPinned) {
    const Folder folder;
    EXPECT_EQ(SettingsFile(folder / "new/settings.json").save(pinnedSettings()), std::nullopt);
    if (!kIsOnWindows) {  // whose names have drives, and no raw bytes
        EXPECT_EQ(folder.read("new/settings.json"), pinnedText());
    }
    SettingsFile file(folder / "new/settings.json");
    EXPECT_TRUE(file.settings() == pinnedSettings());
    EXPECT_EQ(file.checkUp(), std::nullopt);
}

TEST(Settings, ADamagedFileIsSetAsideWhole) {
    const std::string deep = "{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}";
    for (const std::string& text : {pinnedText().substr(0, 99), {}, {"[]"}, {R"({"version":"x"})"}, deep}) {
        const Folder folder;
        folder.write(kName, text);
        SettingsFile file(folder / kName);
        EXPECT_TRUE(file.settings() == Settings());
        EXPECT_THAT(file.checkUp(), Optional(HasSubstr("settings-damaged.json")));
        EXPECT_THAT(folder.names(), ElementsAre("settings-damaged.json"));
        EXPECT_TRUE(folder.read("settings-damaged.json") == text);
    }
}

TEST(Settings, ABadValueCostsOnlyItself) {
    const Folder folder;
    folder.write(kName,
                 R"({"theme": "plaid", "size": [0, 1e99], "grid": true, "typed": {"a": 1, "b": "2"}})");
    SettingsFile file(folder / kName);
    EXPECT_TRUE(file.settings() == (Settings{.typed = {{"b", "2"}}, .hasGrid = true}));
    EXPECT_THAT(file.checkUp(), Optional(HasSubstr("theme, size, typed")));
}

TEST(Settings, ALaterVersionIsLeftAloneWithOneNotice) {
    const Folder folder;
    const std::string later = R"({"version": 2, "grid": true})";
    folder.write(kName, later);
    SettingsFile file(folder / kName);
    EXPECT_TRUE(file.settings() == Settings());
    EXPECT_THAT(file.checkUp(), Optional(HasSubstr("later version")));
    EXPECT_EQ(file.save(pinnedSettings()), std::nullopt);
    EXPECT_EQ(folder.read(kName), later);
}

TEST(Settings, TwoWindowsKeepEachOthersChangesAndUnknownFields) {
    const Folder folder;
    folder.write(kName, R"({"grid": false, "novelty": 7})");
    SettingsFile first(folder / kName);
    SettingsFile second(folder / kName);
    EXPECT_EQ(first.save({.typed = {{"a", "1"}}, .hasGrid = true}), std::nullopt);
    EXPECT_EQ(second.save({.typed = {{"b", "2"}}, .theme = "mono", .hasGrid = false}), std::nullopt);
    const Settings both{.typed = {{"a", "1"}, {"b", "2"}}, .theme = "mono", .hasGrid = true};
    EXPECT_TRUE(SettingsFile(folder / kName).settings() == both);
    EXPECT_THAT(folder.read(kName), HasSubstr("novelty"));
}

TEST(Settings, AFolderThatCannotBeMadeBringsANotice) {
    const Folder folder;
    folder.write("vida", "a file");
    SettingsFile file(folder / "vida/settings.json");
    EXPECT_THAT(file.save(pinnedSettings()), Optional(HasSubstr("will not be remembered")));
}

TEST(Settings, AnExportsValuesComeBack) {
    Shot shot;
    shot.setFormat(Destination::Kind::WebM);
    shot.width = "640";
    shot.loop = true;
    Settings settings;
    shot.remember(settings);
    Shot later;
    later.recall(settings);
    EXPECT_EQ(later.format(), Destination::Kind::WebM);
    EXPECT_EQ(later.width, "640");
    EXPECT_TRUE(later.loop);
}

}  // namespace
}  // namespace vida

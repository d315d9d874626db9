// What each system's files and child processes must do alike.
#include "platform/files.h"

#include <fstream>

#include "formats/output.h"
#include "platform/child_process.h"
#include "platform/spool_file.h"
#include "platform/staged_file.h"
#include "support/cells.h"

namespace vida {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kWorldlyName = "café 生命 🙂.rle";

std::string everyByte() {
    std::string bytes = "\r\n\n\x1a";
    for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
    return bytes;
}

void saveStaged(const std::string& path, std::string_view bytes) {
    StagedFile file(path);
    file.write(bytes);
    file.commit(true);
}

TEST(SystemFiles, AnyNameHoldsAnyBytes) {
    const Folder folder;
    saveStaged(folder / kWorldlyName, everyByte());
    EXPECT_THAT(folder.names(), ElementsAre(kWorldlyName));
    Input input = Input::fromFile(folder / kWorldlyName);
    EXPECT_EQ(input.peek(1000), everyByte());
}

TEST(SystemFiles, AFileIsReplacedOnlyByACommit) {
    const Folder folder;
    folder.write("a", "old");
    {
        StagedFile abandoned(folder / "a");
        abandoned.write("abandoned");
        StagedFile first(folder / "a");
        first.write("first");
        EXPECT_EQ(folder.read("a"), "old");
        first.commit(false);
        EXPECT_EQ(folder.read("a"), "first");
        saveStaged(folder / "a", "second");
    }
    EXPECT_EQ(folder.read("a"), "second");
    EXPECT_THAT(folder.names(), ElementsAre("a"));
}

TEST(SystemFiles, ANameThatCannotBeWrittenIsBadInput) {
    const Folder folder;
    folder.write("locked", "kept");
    std::filesystem::permissions(folder / "locked", std::filesystem::perms::owner_read);
    const auto refusalOf = [&](const char* name) { return refusal([&] { saveStaged(folder / name, "x"); }); };
    EXPECT_THAT(refusalOf("missing/a"), HasSubstr("create its folder first"));
    EXPECT_THAT(refusalOf("."), HasSubstr("directory"));
    EXPECT_THAT(refusalOf("locked"), HasSubstr("read-only"));
    if (kIsOnWindows) {
        EXPECT_THAT(refusalOf("locked:part"), HasSubstr("a name may have none of"));
    }
    EXPECT_EQ(folder.read("locked"), "kept");
    std::filesystem::permissions(folder / "locked", std::filesystem::perms::owner_all);
}

TEST(SystemFiles, OneThatCouldNotBeReplacedIsRefusedBeforeTheWork) {
    const Folder folder;
    folder.write("film.mp4", "old");
    const std::ifstream player(folder.path() / "film.mp4");
    EXPECT_NO_THROW(checkWritableInPlace(folder / "film.mp4"));
    if (kIsOnWindows) {
        EXPECT_THROW(checkWritable(folder / "film.mp4"), InputError);
        EXPECT_THAT([&] { saveStaged(folder / "film.mp4", "new"); },
                    testing::ThrowsMessage<Failure>(HasSubstr("another program has it open")));
    } else {
        EXPECT_NO_THROW(checkWritable(folder / "film.mp4"));
    }
}

TEST(SystemFiles, AFileGrowsFromWhatIsKept) {
    const Folder folder;
    folder.write("a", "kept and cut");
    OutputFile::open(folder / "a", 4).write("\n");
    EXPECT_EQ(folder.read("a"), "kept\n");
}

TEST(SystemFiles, ALockHasOneHolderAtATime) {
    const Folder folder;
    for (int round = 0; round < 2; ++round) {
        const NameLock name(folder / kWorldlyName);
        EXPECT_TRUE(name.isHeld());
        EXPECT_FALSE(NameLock(folder / kWorldlyName).isHeld());
        const std::optional<FileLock> file = FileLock::tryToTake(folder / "lock");
        EXPECT_TRUE(file);
        EXPECT_FALSE(FileLock::tryToTake(folder / "lock"));
    }
    EXPECT_THAT(folder.names(), ElementsAre("lock"));
}

TEST(SystemFiles, ASpoolIsAStackAndLeavesNothing) {
    using Bytes = std::vector<std::uint8_t>;
    const Folder folder;
    {
        SpoolFile spool(folder.path(), "a spool");
        const auto pop = [&](std::size_t count) {
            Bytes bytes(count);
            spool.pop(bytes);
            return bytes;
        };
        spool.push(Bytes{1, 2, 3});
        EXPECT_EQ(pop(2), (Bytes{2, 3}));
        spool.push(Bytes{'\n', 5});
        EXPECT_EQ(pop(3), (Bytes{1, '\n', 5}));
    }
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(ChildProcesses, GetTheirArgumentsAndInputIntact) {
    const Words words{
        "",  "a b",       R"(say "so")", R"(C:\a b\)", R"(\\"\\)", "%PATH% $HOME ^&|<>", "one\ttwo\nthree",
        "*", kWorldlyName};
    Words arguments{VIDA_BUILD "/vida-unit-tests", "echo"};
    arguments.insert(arguments.end(), words.begin(), words.end());
    std::string input;
    while (input.size() < 3 << 20) input += everyByte();  // more than a pipe holds

    const Folder folder;
    const OutputFile output = OutputFile::open(folder / "output");
    ChildProcess child(arguments, &output.descriptor());
    ASSERT_TRUE(child.write(input));
    EXPECT_EQ(child.wait(), std::ssize(words));
    EXPECT_EQ(child.messages(), "echoed\n");
    std::string listed;
    for (const std::string& word : words) listed += word + '\0';
    const std::string printed = folder.read("output");
    EXPECT_EQ(printed.substr(0, listed.size()), listed);
    EXPECT_TRUE(printed.substr(listed.size()) == input);
}

TEST(ChildProcesses, AMissingProgramIsASystemError) {
    EXPECT_THROW(ChildProcess({"vida-has-no-such-program"}), std::system_error);
}

}  // namespace
}  // namespace vida

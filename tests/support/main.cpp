#include <gtest/gtest.h>

#include <cstdlib>

#include "platform/files.h"
#include "platform/output_file.h"
#include "platform/process.h"
#include "support/cells.h"

namespace {

/// As the child in a test: prints each argument and a zero byte, and then its input.
int echo(std::span<const std::string> words) {
    for (const std::string& word : words) vida::writeToStandardOutput(word + '\0');
    vida::InputFile input = vida::InputFile::standardInput();
    std::array<char, 4096> buffer{};
    for (auto count = input.read(buffer); count != 0; count = input.read(buffer))
        vida::writeToStandardOutput({buffer.data(), count.value_or(0)});
    vida::writeToStandardError("echoed\n");
    return static_cast<int>(words.size());
}

}  // namespace

int main(int count, char** words) {
    const std::vector<std::string> given = vida::commandLineWords(count, words);
    if (!given.empty() && given[0] == "echo") return echo(std::span(given).subspan(1));

    vida::setVariable("VIDA_GL_DEBUG", "1");                   // any complaint from the driver fails the test
    vida::setVariable("XDG_CACHE_HOME", VIDA_BUILD "/cache");  // llvmpipe's trials are not the user's
    const vida::Folder home;  // no test may read or write the user's own settings, patterns or drawings
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "APPDATA", "LOCALAPPDATA"})
        vida::setVariable(name, home / name);
    if (std::getenv("RC_PARAMS") == nullptr) vida::setVariable("RC_PARAMS", "seed=1");
    testing::InitGoogleTest(&count, words);
    return RUN_ALL_TESTS();
}

#include "support/system.h"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cstdlib>

namespace vida {

#ifdef _WIN32

void setVariable(const char* name, const std::optional<std::string>& value) {
    _wputenv(std::filesystem::path(std::string(name) + '=' + value.value_or("")).c_str());
}

void makeIrregularFile(const std::filesystem::path& path) {
    std::filesystem::create_directory(path);
}

#else

void setVariable(const char* name, const std::optional<std::string>& value) {
    value ? setenv(name, value->c_str(), 1) : unsetenv(name);
}

void makeIrregularFile(const std::filesystem::path& path) {
    ASSERT_EQ(mkfifo(path.c_str(), S_IRWXU), 0);
}

#endif

void keepStateUnder(const std::filesystem::path& folder) {
    setVariable(kIsOnWindows ? "LOCALAPPDATA" : "XDG_STATE_HOME", folder.string());
}

}  // namespace vida

#include "platform/folders.h"

#include <cstdlib>

#include "core/text.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> absolutePathIn(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value != '/') return std::nullopt;
    return value;
}

/// vida's part of one of XDG's base directories.
std::optional<fs::path> baseFolder(const char* variable, const char* underHome) {
    if (const auto base = absolutePathIn(variable)) return *base / "vida";
    if (const auto home = absolutePathIn("HOME")) return *home / underHome / "vida";
    return std::nullopt;
}

}  // namespace

fs::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

std::optional<fs::path> stateFolder() {
    return baseFolder("XDG_STATE_HOME", ".local/state");
}

std::optional<fs::path> cacheFolder() {
    return baseFolder("XDG_CACHE_HOME", ".cache");
}

std::optional<fs::path> configFolder() {
    return baseFolder("XDG_CONFIG_HOME", ".config");
}

std::optional<fs::path> dataFolder() {
    return baseFolder("XDG_DATA_HOME", ".local/share");
}

fs::path spoolFolder() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";  // /tmp is often memory
}

std::vector<fs::path> gollyRuleFolders() {
    std::vector<fs::path> folders;
    const auto consider = [&](const fs::path& folder) {
        std::error_code ignored;
        if (folder.is_absolute() && is_directory(folder, ignored)) folders.push_back(folder);
    };
    consider(homeFolder() / ".golly/Rules");
    const char* shared = std::getenv("XDG_DATA_DIRS");
    if (shared == nullptr || *shared == '\0') shared = "/usr/local/share:/usr/share";
    for (const fs::path base : words(shared, ":")) consider(base / "golly/Rules");
    return folders;
}

std::vector<fs::path> driveFolders() {
    return {};
}

}  // namespace vida

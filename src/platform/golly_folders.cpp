#include "platform/golly_folders.h"

#include <cstdlib>

#include "core/text.h"

namespace vida {

std::vector<std::filesystem::path> gollyRuleFolders() {
    std::vector<std::filesystem::path> folders;
    const auto consider = [&](const std::filesystem::path& folder) {
        std::error_code ignored;
        if (folder.is_absolute() && is_directory(folder, ignored)) folders.push_back(folder);
    };
    if (const char* home = std::getenv("HOME")) consider(std::filesystem::path(home) / ".golly/Rules");
    const char* shared = std::getenv("XDG_DATA_DIRS");
    if (shared == nullptr || *shared == '\0') shared = "/usr/local/share:/usr/share";
    for (const std::filesystem::path base : words(shared, ":")) consider(base / "golly/Rules");
    return folders;
}

}  // namespace vida

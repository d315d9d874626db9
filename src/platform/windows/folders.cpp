#include "platform/folders.h"

#include "platform/windows/calls.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

/// Within the folder that a variable names. Windows sets those for each user.
std::optional<fs::path> folderUnder(const wchar_t* variable, const wchar_t* name) {
    const fs::path base = environmentVariable(variable);
    return base.has_root_directory() ? std::optional(base / name) : std::nullopt;
}

}  // namespace

fs::path homeFolder() {
    return environmentVariable(L"USERPROFILE");
}

std::optional<fs::path> stateFolder() {
    return folderUnder(L"LOCALAPPDATA", L"vida");
}

std::optional<fs::path> cacheFolder() {
    return folderUnder(L"LOCALAPPDATA", L"vida\\cache");
}

std::optional<fs::path> configFolder() {
    return folderUnder(L"APPDATA", L"vida");
}

std::optional<fs::path> dataFolder() {
    return configFolder();
}

fs::path spoolFolder() {
    return fs::temp_directory_path();
}

// Golly's own are wherever its zip was unpacked.
std::vector<fs::path> gollyRuleFolders() {
    const auto folder = folderUnder(L"APPDATA", L"Golly\\Rules");
    std::error_code ignored;
    if (!folder || !fs::is_directory(*folder, ignored)) return {};
    return {*folder};
}

std::vector<fs::path> driveFolders() {
    const DWORD present = GetLogicalDrives();
    std::vector<fs::path> drives;
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
        if ((present >> (letter - 'A') & 1) != 0) drives.emplace_back(std::string{letter, ':', '\\'});
    }
    return drives;
}

}  // namespace vida

#pragma once

#include <filesystem>
#include <optional>
#include <vector>

// Where the system keeps things.
namespace vida {

/// Empty for a user without one.
[[nodiscard]] std::filesystem::path homeFolder();

/// Where vida keeps things between runs. It may not exist yet. Nothing for a user without a home.
[[nodiscard]] std::optional<std::filesystem::path> stateFolder();
/// The same for things that it could work out again.
[[nodiscard]] std::optional<std::filesystem::path> cacheFolder();
/// The same for settings.
[[nodiscard]] std::optional<std::filesystem::path> configFolder();
/// The same for the user's own things.
[[nodiscard]] std::optional<std::filesystem::path> dataFolder();

/// For large temporary files, so it is on a disk.
[[nodiscard]] std::filesystem::path spoolFolder();

/// Those that exist of the folders where Golly keeps rule files: the user's, and then its own.
[[nodiscard]] std::vector<std::filesystem::path> gollyRuleFolders();

/// The roots that no folder leads to: Windows' drives.
[[nodiscard]] std::vector<std::filesystem::path> driveFolders();

}  // namespace vida

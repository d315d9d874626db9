#pragma once

#include <optional>

#include "window/settings.h"

// The recent files and the remembered folders of Settings.
namespace vida {

enum class FileUse { Open, Save };

void noteRecentFile(Settings& settings, const std::filesystem::path& file);

void rememberFolder(Settings& settings, FileUse use, const std::filesystem::path& folder);

/// That a file dialog starts in: the pattern's own; or else the remembered one, unless vida was started in
/// some other folder on purpose; or else the current one.
[[nodiscard]] std::filesystem::path firstFolder(const Settings& settings, FileUse use,
                                                const std::optional<std::filesystem::path>& patternsFile);

/// Empty if it has been deleted.
[[nodiscard]] std::filesystem::path currentFolder();

/// For reading: readable(), with ~ for the home folder.
[[nodiscard]] std::string shortPath(const std::filesystem::path& path);

}  // namespace vida

#pragma once

#include <filesystem>
#include <vector>

namespace vida {

/// Those that exist of the folders where Golly keeps rule files: the user's, and then its own.
[[nodiscard]] std::vector<std::filesystem::path> gollyRuleFolders();

}  // namespace vida

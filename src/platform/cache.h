#pragma once

#include <filesystem>
#include <string_view>

namespace vida {

/// Replaces a file, making its folder if need be. A cache is not worth an error, so failures are ignored.
void writeToCache(const std::filesystem::path& path, std::string_view bytes);

}  // namespace vida

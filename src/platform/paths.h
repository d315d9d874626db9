#pragma once

#include <filesystem>
#include <string_view>

// The names of files, where systems differ.
namespace vida {

/// The characters that end a folder's name in a path.
inline constexpr std::string_view kPathSeparators =
    std::filesystem::path::preferred_separator == '/' ? "/" : "/\\";

/// Use it for std::filesystem::absolute(), which spoils the names of network shares on Windows.
[[nodiscard]] std::filesystem::path absolutePath(const std::filesystem::path& path);

/// The same, without . and .. in it.
[[nodiscard]] std::filesystem::path plainPath(const std::filesystem::path& path);

/// As the system compares them: on Windows, capitals do not count.
[[nodiscard]] bool isSameName(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace vida

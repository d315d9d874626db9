#pragma once

#include <filesystem>
#include <optional>
#include <string>

// What tests do in another way on Windows.
namespace vida {

#ifdef _WIN32
inline constexpr bool kIsOnWindows = true;
#else
inline constexpr bool kIsOnWindows = false;
#endif

/// With no value it is unset.
void setVariable(const char* name, const std::optional<std::string>& value);

/// From now on stateFolder() is "vida" in that folder.
void keepStateUnder(const std::filesystem::path& folder);

/// Makes something that is no regular file: a FIFO, which would block a reader, or on Windows a folder.
void makeIrregularFile(const std::filesystem::path& path);

}  // namespace vida

#pragma once

#include <windows.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "platform/descriptor.h"

// What the files of windows/ share.
namespace vida {

/// So that nothing stops another program from reading, writing, renaming or removing a file, as on Linux.
inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Windows promises that 32 bits hold a handle.
[[nodiscard]] inline HANDLE handleOf(const Descriptor& descriptor) {
    return LongToHandle(descriptor.number());
}
[[nodiscard]] inline Descriptor owning(HANDLE handle) {
    return handle != nullptr ? Descriptor(HandleToLong(handle)) : Descriptor();
}

// Both put U+FFFD in place of what is not a character.
[[nodiscard]] std::wstring toWide(std::string_view text);
[[nodiscard]] std::string fromWide(std::wstring_view text);

/// GetLastError(), as an errno if one means the same.
[[nodiscard]] std::error_code lastError();

[[nodiscard]] Descriptor openFile(const std::filesystem::path& path, DWORD access, DWORD sharing,
                                  DWORD disposition, DWORD flags = FILE_ATTRIBUTE_NORMAL);

/// A new file in that folder, which goes when its last handle does.
[[nodiscard]] Descriptor openTemporaryFile(const std::filesystem::path& folder);

[[nodiscard]] Descriptor copyOf(HANDLE handle, bool isInherited = false);

[[nodiscard]] bool isConsole(HANDLE handle);

/// Bytes as they are, but for a console, which gets the characters that they mean in UTF-8.
[[nodiscard]] bool writeAll(HANDLE handle, std::string_view bytes);

/// Reads what there is from that offset on, and returns how much.
[[nodiscard]] std::size_t readAt(HANDLE handle, std::uint64_t offset, void* bytes, std::size_t count);

/// Makes that the file's length, and the place of the next write.
[[nodiscard]] bool cutAt(HANDLE handle, std::uint64_t length);

/// Empty if it is not set.
[[nodiscard]] std::wstring environmentVariable(const wchar_t* name);

/// Where vida.exe is.
[[nodiscard]] std::filesystem::path programFolder();

}  // namespace vida

#include "platform/windows/calls.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace vida {
namespace {

constexpr std::size_t kLargestTransfer = 16 << 20;

bool writeToConsole(HANDLE console, std::wstring_view text) {
    for (DWORD count = 0; !text.empty(); text.remove_prefix(count)) {
        if (!WriteConsoleW(console, text.data(), text.size(), &count, nullptr)) return false;
    }
    return true;
}

}  // namespace

void Descriptor::close() {
    if (isOpen()) CloseHandle(handleOf(*this));
    number_ = -1;
}

std::wstring toWide(std::string_view text) {
    const auto size = static_cast<int>(text.size());
    std::wstring wide(size, L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string fromWide(std::wstring_view text) {
    constexpr int kMostBytesPerUnit = 3;
    const auto size = static_cast<int>(text.size());
    const int room = kMostBytesPerUnit * size;
    std::string narrow(room, '\0');
    narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), room, nullptr, nullptr));
    return narrow;
}

std::error_code lastError() {
    const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
    switch (error.value()) {
        case ERROR_BROKEN_PIPE:
        case ERROR_NO_DATA:
        case ERROR_PIPE_NOT_CONNECTED:
            return std::make_error_code(std::errc::broken_pipe);
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND:
            return std::make_error_code(std::errc::no_such_file_or_directory);
        default:
            return error;
    }
}

Descriptor openFile(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD disposition,
                    DWORD flags) {
    return owning(CreateFileW(path.c_str(), access, sharing, nullptr, disposition, flags, nullptr));
}

Descriptor openTemporaryFile(const std::filesystem::path& folder) {
    static std::atomic<unsigned> number;
    while (true) {
        const std::string name = fmt::format(".vida-{}-{}", GetCurrentProcessId(), number++);
        Descriptor file = openFile(folder / name, GENERIC_READ | GENERIC_WRITE, 0, CREATE_NEW,
                                   FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE);
        if (file.isOpen() || GetLastError() != ERROR_FILE_EXISTS) return file;
    }
}

Descriptor copyOf(HANDLE handle, bool isInherited) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, isInherited,
                    DUPLICATE_SAME_ACCESS);
    return owning(copy);
}

bool isConsole(HANDLE handle) {
    DWORD mode = 0;
    return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode);
}

bool writeAll(HANDLE handle, std::string_view bytes) {
    if (isConsole(handle)) return writeToConsole(handle, toWide(bytes));
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        const DWORD size = std::min(bytes.size(), kLargestTransfer);
        if (!WriteFile(handle, bytes.data(), size, &count, nullptr)) return false;
    }
    return true;
}

std::size_t readAt(HANDLE handle, std::uint64_t offset, void* bytes, std::size_t count) {
    std::size_t done = 0;
    while (done < count) {
        OVERLAPPED place{};
        place.Offset = static_cast<DWORD>(offset + done);
        place.OffsetHigh = static_cast<DWORD>((offset + done) >> 32);
        const DWORD size = std::min(count - done, kLargestTransfer);
        DWORD read = 0;
        if (!ReadFile(handle, static_cast<char*>(bytes) + done, size, &read, &place) || read == 0) break;
        done += read;
    }
    return done;
}

bool cutAt(HANDLE handle, std::uint64_t length) {
    const LARGE_INTEGER place{.QuadPart = static_cast<LONGLONG>(length)};
    return SetFilePointerEx(handle, place, nullptr, FILE_BEGIN) && SetEndOfFile(handle);
}

std::wstring environmentVariable(const wchar_t* name) {
    std::wstring value(GetEnvironmentVariableW(name, nullptr, 0), L'\0');
    value.resize(GetEnvironmentVariableW(name, value.data(), value.size()));
    return value;
}

std::filesystem::path programFolder() {
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), name.size()));
    return std::filesystem::path(name).parent_path();
}

}  // namespace vida

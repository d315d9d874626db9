#include "platform/paths.h"

#include "platform/windows/calls.h"

namespace vida {

namespace fs = std::filesystem;

// NUL, CON and their like become the names of devices.
fs::path absolutePath(const fs::path& path) {
    std::wstring name(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    name.resize(GetFullPathNameW(path.c_str(), name.size(), name.data(), nullptr));
    return name;
}

fs::path plainPath(const fs::path& path) {
    return absolutePath(path);
}

bool isSameName(const fs::path& first, const fs::path& second) {
    constexpr int kToTheEnd = -1;
    constexpr BOOL kIgnoresCase = TRUE;
    return CompareStringOrdinal(first.c_str(), kToTheEnd, second.c_str(), kToTheEnd, kIgnoresCase) ==
           CSTR_EQUAL;
}

}  // namespace vida

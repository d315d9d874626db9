// GCC 12's std::filesystem::path gives its text out as UTF-8, but takes it in by the C locale, which on
// Windows cannot be UTF-8. The linker's --wrap sends that conversion, codecvt<wchar_t, char>::do_in(), here.
#include <algorithm>
#include <locale>

#include "platform/windows/calls.h"

std::codecvt_base::result widenUtf8(
    const void* facet, std::mbstate_t& state, const char* from, const char* fromEnd, const char*& fromNext,
    wchar_t* to, wchar_t* toEnd,
    wchar_t*& toNext) asm("__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");

/// A path offers a unit of room for each byte, which is always enough.
std::codecvt_base::result widenUtf8(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                    const char* fromEnd, const char*& fromNext, wchar_t* to, wchar_t* toEnd,
                                    wchar_t*& toNext) {
    const std::wstring wide = vida::toWide({from, fromEnd});
    if (std::ssize(wide) > toEnd - to) return std::codecvt_base::error;
    fromNext = fromEnd;
    toNext = std::ranges::copy(wide, to).out;
    return std::codecvt_base::ok;
}

// Debian has no ffmpeg for Windows. This opens its last argument, "file:NAME", as ffmpeg would, and copies
// its input there.
#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cwchar>

int wmain(int count, wchar_t** words) {
    const wchar_t* colon = std::wcschr(words[count - 1], L':');
    std::FILE* output = colon != nullptr ? _wfopen(colon + 1, L"wb") : nullptr;
    if (output == nullptr) return 1;
    _setmode(_fileno(stdin), _O_BINARY);
    for (int byte = std::getchar(); byte != EOF; byte = std::getchar()) std::fputc(byte, output);
    return std::fclose(output);
}

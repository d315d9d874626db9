#include "platform/process.h"

#include "platform/windows/calls.h"
// They need windows.h first.
#include <mmsystem.h>
#include <shellapi.h>

// On a laptop with two GPUs, NVIDIA's and AMD's drivers give the strong one to a program that exports these.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
}

namespace vida {
namespace {

bool hasClosedConsole = false;

}  // namespace

int ownProcessId() {
    return static_cast<int>(GetCurrentProcessId());
}

// Those of main() may have been through a code page.
std::vector<std::string> commandLineWords(int /*count*/, char** /*words*/) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int index = 1; index < count; ++index) words.push_back(fromWide(wide[index]));
    LocalFree(wide);
    return words;
}

void prepareStandardStreams() {
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        DWORD mode = 0;
        if (GetConsoleMode(GetStdHandle(stream), &mode))
            SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

void askForPreciseWaits() {
    timeBeginPeriod(1);
}

void closeOwnConsole() {
    DWORD process = 0;
    const bool isAlone = GetConsoleProcessList(&process, 1) == 1;
    if (!isAlone || GetConsoleWindow() == nullptr || !isConsole(GetStdHandle(STD_ERROR_HANDLE))) return;
    hasClosedConsole = FreeConsole();
    // A file could take the number of a closed handle.
    for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        if (GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN) SetStdHandle(stream, nullptr);
    }
}

void showIfConsoleIsClosed(std::string_view message) {
    if (hasClosedConsole) MessageBoxW(nullptr, toWide(message).c_str(), L"vida", MB_ICONERROR);
}

}  // namespace vida

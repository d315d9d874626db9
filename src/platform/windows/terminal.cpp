#include "platform/terminal.h"

#include <algorithm>
#include <array>
#include <span>

#include "core/errors.h"
#include "platform/windows/calls.h"

namespace vida {
namespace {

/// All that the handler of interrupts uses.
struct ConsoleState {
    std::atomic<HANDLE> taken{nullptr};  ///< its input, while there is something to put back
    DWORD inputModeBefore = 0;
    DWORD outputModeBefore = 0;
    bool isDamaged = false;
};
ConsoleState consoleState;

HANDLE consoleOutput() {
    return GetStdHandle(STD_OUTPUT_HANDLE);
}

void restoreConsole() {
    const HANDLE input = consoleState.taken.exchange(nullptr);
    if (input == nullptr) return;
    static_cast<void>(writeAll(consoleOutput(), kLeaveScreen));
    SetConsoleMode(input, consoleState.inputModeBefore);
    SetConsoleMode(consoleOutput(), consoleState.outputModeBefore);
}

Descriptor openConsoleInput() {
    DWORD mode = 0;
    if (!GetConsoleMode(consoleOutput(), &mode) || (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0)
        throw InputError("standard output is not a terminal; try 'vida run --print', or Windows Terminal");
    Descriptor input =
        openFile(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
    if (!input.isOpen()) throw Failure("cannot open the terminal: {}", lastError().message());
    return input;
}

}  // namespace

Terminal::Terminal() : device_(openConsoleInput()), cleanup_(restoreConsole) {}

Terminal::~Terminal() {
    restoreConsole();
}

void Terminal::takeOver() {
    cleanUpOnFatalSignals();
    const HANDLE input = handleOf(device_);
    GetConsoleMode(input, &consoleState.inputModeBefore);
    GetConsoleMode(consoleOutput(), &consoleState.outputModeBefore);
    consoleState.taken = input;
    // Ctrl+C stays an interrupt, and other keys come as xterm would send them.
    SetConsoleMode(input, ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT);
    SetConsoleMode(consoleOutput(), consoleState.outputModeBefore | DISABLE_NEWLINE_AUTO_RETURN);
    consoleState.isDamaged = true;
    sendFrame(kEnterScreen);
}

Extent Terminal::size() const {
    CONSOLE_SCREEN_BUFFER_INFO told{};
    if (!GetConsoleScreenBufferInfo(consoleOutput(), &told)) return kUsual;
    const SMALL_RECT& shown = told.srWindow;
    return {std::clamp(shown.Right - shown.Left + 1, 1, kLargest.width),
            std::clamp(shown.Bottom - shown.Top + 1, 1, kLargest.height)};
}

bool Terminal::takeDamage() {
    return std::exchange(consoleState.isDamaged, false);
}

// A console takes each frame before the write returns.
bool Terminal::isReadyForFrame() const {
    return true;
}

void Terminal::sendFrame(std::string_view bytes) {
    if (!writeAll(consoleOutput(), bytes)) throw Failure("the terminal has closed");
}

std::string Terminal::exchange(Deadline deadline) {
    constexpr std::size_t kMostEvents = 256;
    const DWORD waited = WaitForSingleObject(handleOf(device_), waitWithin(deadline).count());
    checkInterrupt();
    if (waited == WAIT_TIMEOUT) return {};

    std::array<INPUT_RECORD, kMostEvents> events{};
    DWORD count = 0;
    if (!ReadConsoleInputW(handleOf(device_), events.data(), events.size(), &count))
        throw Failure("the terminal has closed");
    std::wstring typed;
    for (const INPUT_RECORD& event : std::span(events).first(count)) {
        if (event.EventType == WINDOW_BUFFER_SIZE_EVENT) consoleState.isDamaged = true;
        const KEY_EVENT_RECORD& key = event.Event.KeyEvent;
        if (event.EventType == KEY_EVENT && key.bKeyDown && key.uChar.UnicodeChar != 0)
            typed.append(key.wRepeatCount, key.uChar.UnicodeChar);
    }
    return fromWide(typed);
}

}  // namespace vida

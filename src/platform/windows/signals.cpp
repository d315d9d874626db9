#include "platform/signals.h"

#include <thread>

#include "platform/interrupts.h"
#include "platform/windows/calls.h"

namespace vida {
namespace {

/// It waits neither for a reader of its message, nor for libraries to tidy up.
[[noreturn]] void cleanUpAndExit() {
    performCleanups();
    const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (isConsole(errors)) static_cast<void>(writeAll(errors, "\r\033[Kvida: interrupted\n"));
    if (GetFileType(errors) == FILE_TYPE_DISK) static_cast<void>(writeAll(errors, "vida: interrupted\n"));
    TerminateProcess(GetCurrentProcess(), kInterruptedStatus);
    std::abort();
}

/// Windows calls it on a new thread.
BOOL WINAPI onInterrupt(DWORD event) {
    if (noteInterrupt() == InterruptKind::Insistent) cleanUpAndExit();
    std::this_thread::sleep_for(kTimeToAnswer);
    if (!hasWorkToSave()) cleanUpAndExit();
    // After any other event the process ends as soon as this returns, or else in five seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

LONG WINAPI onCrash(EXCEPTION_POINTERS* /*exception*/) {
    performCleanups();
    return EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

void deferInterrupts() {
    SetConsoleCtrlHandler(onInterrupt, TRUE);
}

void cleanUpOnFatalSignals() {
    SetUnhandledExceptionFilter(onCrash);
}

void ignoreInterrupts() {
    SetConsoleCtrlHandler(nullptr, TRUE);
}

// A write that fails raises no signal here.
void ignoreWriteSignals() {}
void blockWriteSignalsOnThread() {}

void CleanupOnKill::perform() const {
    if (action_ != nullptr) {
        action_();
    } else if (child_ != 0) {
        const Descriptor child = owning(OpenProcess(PROCESS_TERMINATE, FALSE, child_));
        if (child.isOpen()) TerminateProcess(handleOf(child), kInterruptedStatus);
    } else {
        // ffmpeg holds its file for a moment after it is killed.
        const Deadline deadline = deadlineIn(kTimeToAnswer);
        while (!DeleteFileW(file_.c_str()) && GetLastError() == ERROR_SHARING_VIOLATION &&
               Clock::now() < deadline)
            std::this_thread::sleep_for(kInterruptCheckPeriod);
    }
}

}  // namespace vida

#include "platform/signals.h"

#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <tuple>

#include "platform/interrupts.h"

namespace vida {
namespace {

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP};
constexpr std::array kFatalSignals{SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE,
                                   SIGSEGV, SIGSYS, SIGUSR1, SIGUSR2, SIGXCPU};

/// It gives up rather than wait for a reader.
void sayInterrupted() {
    constexpr std::string_view kOverProgressBar = "\r\033[Kvida: interrupted\n";
    const std::string_view message =
        isatty(STDERR_FILENO) != 0 ? kOverProgressBar : kOverProgressBar.substr(kOverProgressBar.find('v'));
    pollfd request{.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&request, 1, 0) > 0) std::ignore = write(STDERR_FILENO, message.data(), message.size());
}

/// The signal has its usual effect once the handler returns.
void cleanUpAndDie(int signal) {
    performCleanups();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

[[noreturn]] void cleanUpAndExit() {
    performCleanups();
    sayInterrupted();
    _exit(kInterruptedStatus);
}

void onInterrupt(int /*signal*/) {
    const InterruptKind kind = noteInterrupt();
    if (kind == InterruptKind::Insistent) cleanUpAndExit();
    const itimerval once{.it_value = {.tv_usec = std::chrono::microseconds(kTimeToAnswer).count()}};
    if (kind == InterruptKind::First) setitimer(ITIMER_REAL, &once, nullptr);
}

/// An alarm that someone else has set keeps its usual effect.
void onAlarm(int signal) {
    if (!interruptRequested()) {
        cleanUpAndDie(signal);
    } else if (!hasWorkToSave()) {
        cleanUpAndExit();
    }
}

auto handlerOf(int signal) {
    struct sigaction present {};
    sigaction(signal, nullptr, &present);
    return present.sa_handler;
}

/// For the calling thread, so that a handler can run after its stack has overflowed.
void provideSignalStack() {
    constexpr std::size_t kBytes = 64 << 10;
    static std::array<char, kBytes> spare;
    stack_t present{};
    sigaltstack(nullptr, &present);
    const stack_t wanted{.ss_sp = spare.data(), .ss_size = spare.size()};
    if ((present.ss_flags & SS_DISABLE) != 0) sigaltstack(&wanted, nullptr);
}

}  // namespace

void deferInterrupts() {
    struct sigaction action {};
    action.sa_handler = onInterrupt;  // with no SA_RESTART: a blocked call must return
    sigfillset(&action.sa_mask);
    for (const int signal : kInterrupts) {
        if (signal != SIGHUP || handlerOf(signal) != SIG_IGN) sigaction(signal, &action, nullptr);
    }
    action.sa_handler = onAlarm;
    action.sa_flags = SA_RESTART;
    sigaction(SIGALRM, &action, nullptr);
}

void cleanUpOnFatalSignals() {
    provideSignalStack();
    struct sigaction action {};
    action.sa_handler = cleanUpAndDie;
    action.sa_flags = SA_ONSTACK;
    sigfillset(&action.sa_mask);
    for (const int signal : kFatalSignals) {
        if (handlerOf(signal) == SIG_DFL) sigaction(signal, &action, nullptr);
    }
}

void ignoreInterrupts() {
    for (const int signal : kInterrupts) std::signal(signal, SIG_IGN);
}

void ignoreWriteSignals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void blockWriteSignalsOnThread() {
    sigset_t signals{};
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void CleanupOnKill::perform() const {
    if (action_ != nullptr) {
        action_();
    } else if (child_ != 0) {
        kill(child_, SIGKILL);
    } else {
        unlink(file_.c_str());
    }
}

}  // namespace vida

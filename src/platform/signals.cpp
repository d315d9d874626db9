#include "platform/signals.h"

#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <tuple>

#include "core/errors.h"

namespace vida {
namespace {

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP};
constexpr std::array kFatalSignals{SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE,
                                   SIGSEGV, SIGSYS, SIGUSR1, SIGUSR2, SIGXCPU};

/// Signals closer together than this are one request: `timeout` and a closing terminal each send two.
constexpr Seconds kRepeatsIgnoredFor{1};

/// Not everything polls: a driver's compiler and an image encoder do not, nor does freeing a large table.
constexpr suseconds_t kMicrosecondsToAnswer = 250'000;
std::atomic<bool> hasWorkToSave{false};

constexpr Clock::time_point kNever = Clock::time_point::max();
std::atomic<Clock::time_point> firstInterrupt{kNever};
static_assert(decltype(firstInterrupt)::is_always_lock_free, "a signal handler uses it");

/// More than there are threads to write files. Whoever takes an entry out of its slot owns it.
constexpr std::size_t kMostCleanups = 1024;
std::array<std::atomic<const CleanupOnKill*>, kMostCleanups> cleanups{};

/// It gives up rather than wait for a reader.
void sayInterrupted() {
    constexpr std::string_view kOverProgressBar = "\r\033[Kvida: interrupted\n";
    const std::string_view message =
        isatty(STDERR_FILENO) != 0 ? kOverProgressBar : kOverProgressBar.substr(kOverProgressBar.find('v'));
    pollfd request{.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&request, 1, 0) > 0) std::ignore = write(STDERR_FILENO, message.data(), message.size());
}

void cleanUp() {
    for (auto& slot : cleanups) {
        if (const CleanupOnKill* cleanup = slot.exchange(nullptr)) cleanup->perform();
    }
}

/// The signal has its usual effect once the handler returns.
void cleanUpAndDie(int signal) {
    cleanUp();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

[[noreturn]] void cleanUpAndExit() {
    constexpr int kInterruptedStatus = 130;
    cleanUp();
    sayInterrupted();
    _exit(kInterruptedStatus);
}

void onInterrupt(int /*signal*/) {
    Clock::time_point first = kNever;
    const bool isFirst = firstInterrupt.compare_exchange_strong(first, Clock::now());
    if (!isFirst && since(first) >= kRepeatsIgnoredFor) cleanUpAndExit();
    const itimerval once{.it_value = {.tv_usec = kMicrosecondsToAnswer}};
    if (isFirst) setitimer(ITIMER_REAL, &once, nullptr);
}

/// An alarm that someone else has set keeps its usual effect.
void onAlarm(int signal) {
    if (!interruptRequested()) {
        cleanUpAndDie(signal);
    } else if (!hasWorkToSave) {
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

void waitOnInterrupts() {
    hasWorkToSave = true;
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

bool interruptRequested() {
    return firstInterrupt.load() != kNever;
}

void checkInterrupt(Seconds grace) {
    if (interruptRequested() && since(firstInterrupt.load()) >= grace) throw Interrupted();
}

CleanupOnKill::CleanupOnKill(std::filesystem::path file) : file_(std::move(file)) {
    enlist();
}

CleanupOnKill::CleanupOnKill(int child) : child_(child) {
    enlist();
}

CleanupOnKill::CleanupOnKill(void (*action)()) : action_(action) {
    enlist();
}

CleanupOnKill::~CleanupOnKill() {
    const bool handlerHasIt = slot_ != nullptr && slot_->exchange(nullptr) != this;
    if (!handlerHasIt) return;
    while (true) pause();  // it is on another thread, and about to end the process
}

void CleanupOnKill::enlist() {
    for (auto& slot : cleanups) {
        const CleanupOnKill* vacant = nullptr;
        if (!slot.compare_exchange_strong(vacant, this)) continue;
        slot_ = &slot;
        return;
    }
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

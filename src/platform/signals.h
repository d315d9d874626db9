#pragma once

#include <atomic>
#include <filesystem>

#include "core/clock.h"

// An interrupt is SIGINT, SIGTERM or SIGHUP. On Windows it is Ctrl+C, Ctrl+Break or the closing of the
// console.
namespace vida {

inline constexpr int kInterruptedStatus = 130;

/// From now on an interrupt raises a flag, so that work can end tidily. If it has not done so in a quarter of
/// a second, the process is ended. SIGHUP stays ignored if it is, as under nohup.
void deferInterrupts();

/// From now on a crash, SIGQUIT and their like also perform each CleanupOnKill before they end the process.
/// Those that are ignored or handled, as by a sanitizer, stay so.
void cleanUpOnFatalSignals();

/// From now on there is work to save, so an interrupt waits for as long as that takes. Only another, a second
/// or more after the first, ends the process.
void waitOnInterrupts();

/// From now on interrupts do nothing, for a process that another one tells when to stop.
void ignoreInterrupts();

/// From now on a closed pipe or a limit on file size makes a write fail, and does not kill the process.
void ignoreWriteSignals();

/// The same for this thread and those that it starts, which leaves the rest of the process as it is.
void blockWriteSignalsOnThread();

[[nodiscard]] bool interruptRequested();

/// Throws Interrupted if the flag has been up for `grace`.
void checkInterrupt(Seconds grace = {});

/// While it lives, an interrupt that ends the process first removes a file, kills a child or calls a
/// function.
class CleanupOnKill {
public:
    explicit CleanupOnKill(std::filesystem::path file);
    explicit CleanupOnKill(int child);
    /// It must be safe in a signal handler.
    explicit CleanupOnKill(void (*action)());
    CleanupOnKill(const CleanupOnKill&) = delete;
    CleanupOnKill& operator=(const CleanupOnKill&) = delete;
    ~CleanupOnKill();

    /// Safe in a signal handler.
    void perform() const;

private:
    void enlist();

    std::filesystem::path file_;
    int child_ = 0;
    void (*action_)() = nullptr;
    std::atomic<const CleanupOnKill*>* slot_ = nullptr;
};

}  // namespace vida

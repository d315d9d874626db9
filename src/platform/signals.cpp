#include "platform/signals.h"

#include <array>
#include <thread>

#include "core/errors.h"
#include "platform/interrupts.h"

namespace vida {
namespace {

constexpr Clock::time_point kNever = Clock::time_point::max();
std::atomic<Clock::time_point> firstInterrupt{kNever};
static_assert(decltype(firstInterrupt)::is_always_lock_free, "a signal handler uses it");

std::atomic<bool> waitsOnInterrupts{false};

/// More than there are threads to write files. Whoever takes an entry out of its slot owns it.
constexpr std::size_t kMostCleanups = 1024;
std::array<std::atomic<const CleanupOnKill*>, kMostCleanups> cleanups{};

}  // namespace

InterruptKind noteInterrupt() {
    constexpr Seconds kLongestEcho{1};
    Clock::time_point first = kNever;
    if (firstInterrupt.compare_exchange_strong(first, Clock::now())) return InterruptKind::First;
    return since(first) < kLongestEcho ? InterruptKind::Echo : InterruptKind::Insistent;
}

void waitOnInterrupts() {
    waitsOnInterrupts = true;
}

bool hasWorkToSave() {
    return waitsOnInterrupts;
}

void performCleanups() {
    // Mostly the latest first, so that a child dies before its file is removed.
    for (auto slot = cleanups.rbegin(); slot != cleanups.rend(); ++slot) {
        if (const CleanupOnKill* cleanup = slot->exchange(nullptr)) cleanup->perform();
    }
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
    while (true)
        std::this_thread::sleep_for(Seconds(1));  // it is on another thread, and about to end the process
}

void CleanupOnKill::enlist() {
    for (auto& slot : cleanups) {
        const CleanupOnKill* vacant = nullptr;
        if (!slot.compare_exchange_strong(vacant, this)) continue;
        slot_ = &slot;
        return;
    }
}

}  // namespace vida

#include "platform/signals.h"

#include <atomic>
#include <csignal>

#include "core/errors.h"

namespace vida {
namespace {

std::atomic<bool> requested{false};

void raiseFlag(int /*signal*/) {
    requested = true;
}

}  // namespace

void deferInterrupts() {
    struct sigaction action {};
    action.sa_handler = raiseFlag;
    action.sa_flags = static_cast<int>(SA_RESETHAND);  // and no SA_RESTART: a blocked read must return
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

bool interruptRequested() {
    return requested;
}

void checkInterrupt() {
    if (requested) throw Interrupted();
}

}  // namespace vida

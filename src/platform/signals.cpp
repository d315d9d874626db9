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

void ignoreInterrupts() {
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
}

void ignoreWriteSignals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool interruptRequested() {
    return requested;
}

void checkInterrupt() {
    if (requested) throw Interrupted();
}

}  // namespace vida

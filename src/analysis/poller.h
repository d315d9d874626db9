#pragma once

#include "core/limits.h"

namespace vida {

/// For loops whose steps are too short to poll after each. The limits must outlive it.
class Poller {
public:
    explicit Poller(const Limits& limits) : limits_(limits) {}

    /// Counts a step of about a microsecond, and polls now and then.
    void tick() {
        constexpr unsigned kStepsPerPoll = 4096;
        ++steps_;
        if (steps_ % kStepsPerPoll == 0) limits_.poll();
    }

private:
    const Limits& limits_;
    unsigned steps_ = 0;
};

}  // namespace vida

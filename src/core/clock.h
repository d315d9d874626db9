#pragma once

#include <chrono>

namespace vida {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Deadline = Clock::time_point;

inline constexpr Deadline kNoDeadline = Deadline::max();

[[nodiscard]] inline Deadline deadlineIn(Seconds time) {
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
}

[[nodiscard]] inline Seconds since(Clock::time_point start) {
    return Clock::now() - start;
}

}  // namespace vida

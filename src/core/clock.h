#pragma once

#include <chrono>

namespace vida {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Deadline = Clock::time_point;

inline constexpr Deadline kNoDeadline = Deadline::max();

[[nodiscard]] inline Deadline after(Clock::time_point start, Seconds time) {
    return start + std::chrono::duration_cast<Clock::duration>(time);
}

[[nodiscard]] inline Deadline deadlineIn(Seconds time) {
    return after(Clock::now(), time);
}

[[nodiscard]] inline Seconds since(Clock::time_point start) {
    return Clock::now() - start;
}

/// Measures how much of something happens in a second, afresh every half second or so.
class RateMeter {
public:
    void restart() {
        start_ = Clock::now();
        total_ = 0;
    }
    void add(double amount) {
        constexpr Seconds kPeriod{0.5};
        total_ += amount;
        if (since(start_) < kPeriod || total_ == 0) return;
        rate_ = total_ / since(start_).count();
        restart();
    }
    /// It may be infinite.
    [[nodiscard]] double rate() const { return rate_; }

private:
    Clock::time_point start_ = Clock::now();
    double total_ = 0;
    double rate_ = 0;
};

}  // namespace vida

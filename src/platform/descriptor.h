#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/clock.h"

namespace vida {

/// No wait in the system lasts longer than this without a look for signals.
inline constexpr std::chrono::milliseconds kInterruptCheckPeriod{20};

/// That period, or less if the deadline is nearer.
[[nodiscard]] inline std::chrono::milliseconds waitWithin(Deadline deadline) {
    const Clock::time_point now = Clock::now();
    const Deadline until = std::clamp(deadline, now, now + kInterruptCheckPeriod);
    return std::chrono::ceil<std::chrono::milliseconds>(until - now);
}

/// Owns a file descriptor, or on Windows a handle, or none. Only platform/ looks inside.
class Descriptor {
public:
    Descriptor() = default;
    /// Takes what a system call returned: a negative number is none.
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& from) noexcept { std::swap(number_, from.number_); }
    Descriptor& operator=(Descriptor&& from) noexcept {
        std::swap(number_, from.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    [[nodiscard]] bool isOpen() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }
    void close();

private:
    int number_ = -1;
};

}  // namespace vida

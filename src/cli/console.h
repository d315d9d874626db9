#pragma once

#include <functional>
#include <string>

#include "core/big_int.h"
#include "core/clock.h"
#include "core/limits.h"
#include "formats/document.h"

// Results go to standard output; notices, progress and errors go to standard error.
namespace vida {

/// Throws Failure if it cannot, and Interrupted after a signal.
void printResult(std::string_view text);

void printNotice(std::string_view message);
void printNotices(const Notices& notices);

/// A program's first act: from now on signals are deferred, and no file can take a standard descriptor.
void prepareProcess();

/// Runs a program's work, reports what it throws in one line, and returns the exit status.
[[nodiscard]] int runGuarded(const std::function<void()>& work);

/// A bar with the time left. It shows only on a terminal, and only once the work has taken a while.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// `done` is from 0 to 1.
    void show(double done, const std::function<std::string()>& label);
    void clear();

    /// The same limits, whose polls show their progress and the generation of `stepped`.
    [[nodiscard]] Limits watching(const auto& stepped, const Limits& limits) {
        return limits.alsoWatchedBy([this, &stepped](Progress done) {
            show(done.value_or(0), [&] { return "generation " + withCommas(stepped.generation()); });
        });
    }

private:
    Clock::time_point start_ = Clock::now();
    Clock::time_point lastShown_ = start_;
    bool showing_ = false;
};

}  // namespace vida

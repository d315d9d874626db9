#pragma once

#include <functional>

#include "core/big_int.h"
#include "core/clock.h"

namespace vida {

/// Sizes slices of stepping by how long earlier ones took. Work is counted in cell updates.
class Pacer {
public:
    struct Slice {
        Clock::time_point start;
        Seconds length;
        double work;  ///< what should fit in that time
    };

    explicit Pacer(Seconds longestSlice = Seconds(0.04)) : longestSlice_(longestSlice) {}
    virtual ~Pacer() = default;

    /// Calls `step` in slices, until no generations are `left` or soon after the deadline. Each call is given
    /// the work of a slice, takes what it finishes off `left`, and returns the work that it did.
    void run(const BigInt& left, Deadline deadline, const std::function<double(double)>& step);

protected:
    /// All the slice's work has been started.
    virtual void endSlice(const Slice& slice, double workDone);
    /// No more slices follow for now.
    virtual void rest() {}

    void setLongestSlice(Seconds length) { longestSlice_ = length; }
    void learn(const Slice& slice, double workDone, Seconds took);
    [[nodiscard]] double workPerSecond() const { return workPerSecond_; }

private:
    [[nodiscard]] Slice beginSlice(Deadline deadline) const;

    Seconds longestSlice_;
    double workPerSecond_ = 1e9;
};

}  // namespace vida

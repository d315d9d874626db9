#pragma once

#include <functional>

#include "core/pattern.h"

namespace vida {

/// Takes runs as text is read, and hands them on with those that touch in one state joined.
class RunJoiner {
public:
    /// `visit` must outlive it.
    explicit RunJoiner(const std::function<void(const Run&)>& visit) : visit_(visit) {}

    void add(const Run& run) {
        if (run.start == open_.start + Point{open_.length, 0} && run.state == open_.state) {
            open_.length += run.length;
            return;
        }
        finish();
        open_ = run;
    }

    /// Hands on the last.
    void finish() const {
        if (open_.length > 0) visit_(open_);
    }

private:
    const std::function<void(const Run&)>& visit_;
    Run open_;
};

}  // namespace vida

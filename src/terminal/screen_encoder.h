#pragma once

#include <string>

#include "terminal/screen.h"

namespace vida {

/// Remembers what a terminal shows, and spells out the way from that to the next screen.
class ScreenEncoder {
public:
    /// Empty if nothing has changed. All of it must be sent.
    [[nodiscard]] std::string changesTo(Screen next);
    /// The next screen will be sent whole.
    void forget() { shown_ = Screen(); }

private:
    Screen shown_;
};

}  // namespace vida

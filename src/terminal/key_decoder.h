#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/clock.h"

namespace vida {

/// Turns a terminal's input into the names of keys: "q", "Q", "]", "Space", "Left", "Ctrl+R". It drops the
/// sequences that it does not know, whole.
class KeyDecoder {
public:
    /// A sequence may come in pieces. Call it with no input too: Esc is told from the start of one only by
    /// the silence after it.
    [[nodiscard]] std::vector<std::string> decode(std::string_view input);

private:
    std::string unfinished_;
    Clock::time_point lastInput_;
};

}  // namespace vida

#pragma once

#include <string>
#include <string_view>

#include "core/geometry.h"
#include "platform/descriptor.h"
#include "platform/signals.h"

namespace vida {

/// The alternate screen, with no cursor and no wrapping.
inline constexpr std::string_view kEnterScreen = "\033[?1049h\033[?25l\033[?7l";
/// It first ends a synchronised update and the colours, in case a frame was cut short.
inline constexpr std::string_view kLeaveScreen = "\033[?2026l\033[m\033[?7h\033[?25h\033[?1049l";

/// The terminal of standard output, which speaks UTF-8 and the escape sequences of xterm. Keys come from it
/// too, whatever standard input is. There may be only one at a time.
class Terminal {
public:
    /// Changes nothing yet. Throws InputError if there is none that can show a picture.
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    /// Switches to a screen of its own, and to keys as they are pressed. All is put back however the process
    /// ends, and while it is suspended.
    void takeOver();

    /// In columns and rows, at least one of each.
    [[nodiscard]] Extent size() const;

    /// Whether a resize or a suspension has spoilt the screen since this was last asked.
    [[nodiscard]] bool takeDamage();

    /// False while earlier frames are still on their way, so that a slow link skips frames.
    [[nodiscard]] bool isReadyForFrame() const;
    /// It does not wait. What is not sent at once is sent by exchange().
    void sendFrame(std::string_view bytes);

    /// Sends what it can, suspends the process if that was asked for, and returns the input, in which there
    /// may be the terminal's own reports. If there is none it waits, for a moment at most, and not past the
    /// deadline. Throws Interrupted after a signal, and Failure if the terminal has closed.
    [[nodiscard]] std::string exchange(Deadline deadline);

private:
    static constexpr Extent kUsual{80, 24};
    static constexpr Extent kLargest{1024, 512};

    void suspend();
    void sendSome();
    void stopWaitingIfLate();

    Descriptor device_;
    CleanupOnKill cleanup_;
    std::string unsent_;
    Clock::time_point lastSent_;
    bool seemsMute_ = false;
};

}  // namespace vida

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.h"
#include "platform/signals.h"

namespace vida {

/// Another program, which reads what we write and whose messages are kept. It does not see Ctrl+C, so
/// it lives to finish its work. The destructor kills it unless it has been waited for.
class ChildProcess {
public:
    /// The first argument is looked for in PATH, and on Windows first beside vida. Throws std::system_error
    /// if that program cannot be started, and Failure if no pipe can be opened. With no `output`, what it
    /// prints joins its messages.
    explicit ChildProcess(std::vector<std::string> arguments, const Descriptor* output = nullptr);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    // After a signal these two wait only while it works. If it stands idle they throw Interrupted. That is
    // on Linux: elsewhere it takes a second signal.

    /// False if it has stopped reading. That kills the caller instead, unless ignoreWriteSignals() was
    /// called.
    [[nodiscard]] bool write(std::string_view bytes);

    /// Ends its input, and waits for its exit status: as in a shell, 128 + n if signal n killed it.
    int wait();

    /// The start of its messages.
    [[nodiscard]] std::string messages() const;

private:
    static constexpr std::size_t kMostMessageBytes = 4096;

    void giveUpIfStuck();

    Descriptor input_;
    Descriptor messages_;
    int id_ = 0;
    Descriptor process_;  ///< on Windows
    std::optional<int> status_;
    std::optional<CleanupOnKill> cleanup_;
    Seconds cpuTime_{};
    Clock::time_point lastSeenWorking_ = Clock::now();
};

}  // namespace vida

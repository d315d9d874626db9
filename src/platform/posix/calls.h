#pragma once

#include <cerrno>
#include <functional>
#include <optional>
#include <string_view>
#include <system_error>

#include "core/clock.h"
#include "platform/descriptor.h"

// What the files of posix/ share.
namespace vida {

[[nodiscard]] inline std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// Waits a moment at most. True if a read would not block.
[[nodiscard]] bool awaitInput(int descriptor);

/// Writes all of `bytes`. On failure it returns false, and errno says why. While it waits for a reader it
/// calls `whileWaiting`, or else checkInterrupt().
[[nodiscard]] bool writeAll(int descriptor, std::string_view bytes,
                            const std::function<void()>& whileWaiting = {});

// Linux and other systems each have their own way for these. A failure gives no descriptor, and sets errno.

/// A file with no name, which is closed on exec.
[[nodiscard]] Descriptor openAnonymousFile();

struct Pipe {
    Descriptor reader;
    Descriptor writer;
};
/// Both ends are closed on exec.
[[nodiscard]] Pipe openPipe();

/// Waits for the last write-back of a file, and starts the next. False if the disk has failed.
[[nodiscard]] bool writeBack(int descriptor);

/// Of a child. Nothing if the system does not tell.
[[nodiscard]] std::optional<Seconds> cpuTimeOf(int process);

}  // namespace vida

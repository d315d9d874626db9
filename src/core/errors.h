#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>

// A message is one line: the cause, then after a semicolon what to try. Only the front ends print it.
namespace vida {

/// A message without what it goes on to advise. A semicolon before the last colon is part of a file's name.
[[nodiscard]] inline std::string_view causeOf(const std::exception& error) {
    const std::string_view message = error.what();
    const std::size_t advice = message.rfind("; ");
    const bool isInName = message.find(": ", advice) != std::string_view::npos;
    return isInName ? message : message.substr(0, advice);
}

/// The machine let us down: no GL, a full disk. Exit status 1.
class Failure : public std::runtime_error {
public:
    template <typename... Args>
    explicit Failure(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The user asked for something wrong, or too large. Exit status 2.
class InputError : public std::runtime_error {
public:
    template <typename... Args>
    explicit InputError(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The input may be sound, but it does not fit the memory.
class TooLarge : public InputError {
public:
    using InputError::InputError;
};

/// A pattern outgrew memory or the coordinates. The engine still holds its last whole generation.
class LimitReached : public Failure {
public:
    using Failure::Failure;
};

/// A GPU cannot run an engine's shaders, or gives wrong cells with them.
class DeviceFault : public Failure {
public:
    using Failure::Failure;
};

/// The GPU was reset, and all that it held is gone. Its context is of no more use.
class DeviceLost : public Failure {
public:
    using Failure::Failure;
};

/// Why the system refused a file. The library passes it on.
struct SystemCause {
    std::error_code code;
};

/// An InputError or a Failure that has such a cause, given as an errno.
template <typename Base>
class FileError : public Base, public SystemCause {
public:
    template <typename... Args>
    FileError(int number, fmt::format_string<Args...> format, Args&&... args)
        : Base(format, std::forward<Args>(args)...), SystemCause{{number, std::generic_category()}} {}
};

/// SIGINT, SIGTERM or SIGHUP arrived. Exit status 130.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace vida

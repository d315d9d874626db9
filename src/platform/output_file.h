#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "core/clock.h"
#include "core/errors.h"
#include "platform/descriptor.h"

// Where the name of an output leads, and writing there in place. A name that cannot be an output is an
// InputError, and any other trouble a Failure.
namespace vida {

/// To follow "cannot write".
inline constexpr const char* kStandardOutputName = "to standard output";

/// The reader of a pipe has gone.
class BrokenPipe : public Failure {
public:
    using Failure::Failure;
};

/// Throws the error that suits the system's.
[[noreturn]] void failToWrite(const std::string& name, std::error_code error);
[[noreturn]] void failToWrite(const std::string& name, std::errc error);

/// The absolute name that `path` leads to through any symbolic links, whether or not a file has it.
[[nodiscard]] std::filesystem::path followLinks(const std::filesystem::path& path);

/// Whether `path` names a device, a pipe, or a descriptor as /dev/stdout and /dev/fd/3 do. Those are
/// written as they stand, and never replaced or emptied.
[[nodiscard]] bool isStream(const std::filesystem::path& path);

[[nodiscard]] bool namesStandardOutput(const std::filesystem::path& path);

/// Refuses a folder, a descriptor that is not open for writing, and a read-only file, even to root.
void checkMayWrite(const std::filesystem::path& path);

/// An unbuffered file that grows under its own name, or a stream. After a signal it throws Interrupted
/// rather than wait for a reader.
class OutputFile {
public:
    /// A regular file is made, or cut to its first `keptBytes`.
    [[nodiscard]] static OutputFile open(const std::filesystem::path& path, std::uint64_t keptBytes = 0);
    [[nodiscard]] static OutputFile standardOutput();

    OutputFile(std::string name, Descriptor file) : name_(std::move(name)), file_(std::move(file)) {}

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Descriptor& descriptor() const { return file_; }

    /// After a signal it still waits for a reader until `grace` has passed.
    void write(std::string_view bytes, Seconds grace = {}) const;

private:
    std::string name_;
    Descriptor file_;
};

[[nodiscard]] bool standardOutputIsTerminal();

/// Throws Failure if it is not open for writing.
void checkStandardOutput();

/// Throws Interrupted once a signal has come, and writes nothing more.
void writeToStandardOutput(std::string_view bytes);

}  // namespace vida

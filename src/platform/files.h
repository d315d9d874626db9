#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "platform/descriptor.h"

// Unbuffered input, on which formats/input.h builds streams; standard error; and locks.
namespace vida {

/// A file, a pipe or standard input, read from start to end. Failures are InputErrors.
class InputFile {
public:
    [[nodiscard]] static InputFile open(const std::filesystem::path& path);
    [[nodiscard]] static InputFile standardInput();

    [[nodiscard]] const std::string& name() const { return name_; }

    /// Fills some of the buffer and returns how much: 0 at the end, and nothing if no bytes came for a
    /// moment. After a signal it throws Interrupted rather than wait.
    [[nodiscard]] std::optional<std::size_t> read(std::span<char> buffer);

private:
    InputFile(std::string name, Descriptor file) : name_(std::move(name)), file_(std::move(file)) {}

    std::string name_;
    Descriptor file_;  ///< none for standard input, which stays open
};

[[nodiscard]] bool standardErrorIsTerminal();

/// Failures are ignored, since there is nowhere to report them. After a signal it waits for no reader.
void writeToStandardError(std::string_view bytes);

/// Whether `path` leads to the regular file that standard input reads.
[[nodiscard]] bool isOnStandardInput(const std::filesystem::path& path);

/// An advisory lock, held until it is destroyed or the process ends, however it ends.
class FileLock {
public:
    /// Locks the file `path`, which it creates if need be and never removes. It does not wait: nothing
    /// if another holds the lock, or the file cannot be opened.
    [[nodiscard]] static std::optional<FileLock> tryToTake(const std::filesystem::path& path);

private:
    explicit FileLock(Descriptor file) : file_(std::move(file)) {}

    Descriptor file_;
};

}  // namespace vida

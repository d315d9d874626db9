#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "platform/descriptor.h"

// Unbuffered files. formats/input.h and formats/output.h build streams on them.
namespace vida {

/// A file, a pipe or standard input, read from start to end. Failures are InputErrors.
class InputFile {
public:
    [[nodiscard]] static InputFile open(const std::filesystem::path& path);
    [[nodiscard]] static InputFile standardInput();

    [[nodiscard]] const std::string& name() const { return name_; }

    /// Fills some of the buffer and returns how much: 0 at the end, and nothing if a signal came first.
    [[nodiscard]] std::optional<std::size_t> read(std::span<char> buffer);

private:
    InputFile(std::string name, Descriptor file) : name_(std::move(name)), file_(std::move(file)) {}

    std::string name_;
    Descriptor file_;  ///< none for standard input, which stays open
};

/// Throws Failure.
void writeToStandardOutput(std::string_view bytes);

[[nodiscard]] bool standardErrorIsTerminal();

/// A file that is written under a temporary name in its folder, and renamed by commit(). Without that,
/// the destructor removes it. Devices and pipes are written directly.
class StagedFile {
public:
    /// Throws InputError for a path that cannot be a file, and Failure otherwise, as the rest do.
    explicit StagedFile(const std::filesystem::path& path);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    [[nodiscard]] const std::filesystem::path& temporaryPath() const { return temporary_; }

    void write(std::string_view bytes);

    /// With `durably`, the bytes reach the disk before the name does.
    void commit(bool durably);

private:
    void openTemporary();

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    Descriptor file_;
};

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

/// Where vida keeps things between runs. It may not exist yet. Nothing for a user without a home.
[[nodiscard]] std::optional<std::filesystem::path> stateFolder();
/// The same for things that it could work out again.
[[nodiscard]] std::optional<std::filesystem::path> cacheFolder();

/// Replaces a file, making its folder if need be. A cache is not worth an error, so failures are ignored.
void writeToCache(const std::filesystem::path& path, std::string_view bytes);

}  // namespace vida

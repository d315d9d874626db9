#pragma once

#include <memory>

#include "platform/output_file.h"

// The hidden files that stand beside an output while a process works on it. Failures are as for OutputFile.
namespace vida {

/// A hidden file that this process has locked, and removes when it is done. One that a killed process
/// left behind is taken over, so they do not pile up.
class ScratchFile;

/// A file that is written under a temporary name in its folder, and renamed by commit(). Without that,
/// the destructor removes it. A stream is written directly. Through a link, its target is written.
class StagedFile {
public:
    explicit StagedFile(const std::filesystem::path& path);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    /// For another program to write to. A stream has none.
    [[nodiscard]] std::optional<std::filesystem::path> temporaryPath() const;
    [[nodiscard]] const Descriptor& descriptor() const { return file_->descriptor(); }

    void write(std::string_view bytes);

    /// With `durably`, the bytes reach the disk before the name does.
    void commit(bool durably);

private:
    std::filesystem::path target_;
    std::unique_ptr<ScratchFile> temporary_;
    std::optional<OutputFile> file_;
    std::uint64_t bytesSinceWriteBack_ = 0;
};

/// Throws InputError if another program has locked the file, so that on Windows a commit() would fail.
void checkMayReplace(const std::filesystem::path& path);

/// Keeps other vida processes from claiming a file's name, whether or not the file exists. It leaves no
/// trace.
class NameLock {
public:
    /// It does not wait: see isHeld().
    explicit NameLock(const std::filesystem::path& path);
    NameLock(const NameLock&) = delete;
    NameLock& operator=(const NameLock&) = delete;
    ~NameLock();

    /// False if another process has the name.
    [[nodiscard]] bool isHeld() const { return file_ != nullptr; }

private:
    std::unique_ptr<ScratchFile> file_;
};

}  // namespace vida

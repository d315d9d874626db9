#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "platform/output_file.h"

namespace vida {

/// A stack of bytes on a disk. Its file has no name, so nothing is left however the process ends.
class SpoolFile {
public:
    /// Errors say that they cannot write or read `description`, and throw Failure.
    SpoolFile(const std::filesystem::path& folder, const std::string& description);

    void push(std::span<const std::uint8_t> bytes);

    /// Fills `bytes` with as many as were pushed last, and gives their room back to the disk.
    void pop(std::span<std::uint8_t> bytes);

private:
    OutputFile file_;
    std::uint64_t size_ = 0;
};

/// The folder for a spool that serves `output`: its own, or spoolFolder() if it is a stream.
[[nodiscard]] std::filesystem::path spoolFolderFor(const std::filesystem::path& output);

}  // namespace vida

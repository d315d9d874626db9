#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "core/geometry.h"
#include "platform/files.h"
#include "platform/staged_file.h"

namespace vida {

/// A buffered stream of bytes. Nothing is certain to reach the sink before flush().
class Output {
public:
    using Sink = std::function<void(std::string_view)>;

    explicit Output(Sink sink) : sink_(std::move(sink)) {}

    [[nodiscard]] static Output toStandardOutput();

    void write(std::string_view bytes) {
        buffer_ += bytes;
        if (buffer_.size() >= kBufferBytes) flush();
    }
    template <typename... Args>
    void print(fmt::format_string<Args...> format, Args&&... args) {
        write(fmt::format(format, std::forward<Args>(args)...));
    }
    void repeat(char letter, Coord count);
    /// If the sink throws, the bytes are dropped, since some of them may have been written.
    void flush();

private:
    static constexpr std::size_t kBufferBytes = 1 << 16;

    Sink sink_;
    std::string buffer_;
};

/// Whether the name ends in .gz.
[[nodiscard]] bool namesGzipFile(const std::filesystem::path& path);

/// Calls `produce`, and passes what it writes to `packed` as a gzip stream.
void writeGzipped(Output& packed, const std::function<void(Output&)>& produce);

/// A file that appears under its name only when it is whole. Until commit() it has a temporary name in
/// the same folder, and the destructor removes it. A stream is written directly.
class AtomicFile {
public:
    /// Throws InputError for a path that cannot be a file, and Failure otherwise, as the rest do.
    explicit AtomicFile(const std::filesystem::path& path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    [[nodiscard]] Output& output() { return output_; }

    /// With `durably`, the bytes reach the disk before the name does.
    void commit(bool durably = false);

private:
    StagedFile file_;
    Output output_;
};

/// Has `produce` write an AtomicFile, and commits it durably.
void saveDurably(const std::filesystem::path& path, bool gzipped,
                 const std::function<void(Output&)>& produce);

/// Throws what AtomicFile would, so that a long job can fail before it starts.
void checkWritable(const std::filesystem::path& path);
/// The same for a file that grows where it is, and that another program may therefore watch.
void checkWritableInPlace(const std::filesystem::path& path);

/// Throws Failure if the disk that `path` is on has fewer bytes free. `what` is the object of "cannot write".
void checkDiskRoom(const std::filesystem::path& path, std::string_view what, double bytes);

/// The first of the names on the way to `file` that does not exist, or else `file`. Throws InputError if a
/// file is in the way.
[[nodiscard]] std::filesystem::path firstMissingOnWayTo(const std::filesystem::path& file);

/// With those above it. It throws in the same way.
void createFolderOf(const std::filesystem::path& file);

/// `stem` + `extension` for 1, and then stem-2, stem-3, ...
[[nodiscard]] std::filesystem::path numberedName(const std::string& stem, int number,
                                                 std::string_view extension);

/// The first of those that does not exist.
[[nodiscard]] std::filesystem::path unusedName(const std::string& stem, std::string_view extension);

}  // namespace vida

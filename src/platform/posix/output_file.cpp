#include "platform/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#include "core/numbers.h"
#include "platform/posix/calls.h"
#include "platform/signals.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

/// Its entries look like links to files, but to open one would lose the descriptor's position and mode.
bool isDescriptorFolder(const fs::path& canonical) {
    std::error_code error;
    return canonical == fs::canonical("/proc/self/fd", error) || canonical == "/dev/fd";  // Linux's, macOS's
}

std::optional<int> descriptorNamedBy(const fs::path& path) {
    const fs::path target = followLinks(path);
    if (!isDescriptorFolder(target.parent_path())) return std::nullopt;
    const std::int64_t number = parseInteger(target.filename().native()).value_or(-1);
    return static_cast<int>(std::clamp<std::int64_t>(number, -1, INT32_MAX));
}

/// Those that this process opened for itself are all closed on exec, and are not the user's to name.
void checkInheritedForWriting(int descriptor, const std::string& name) {
    const bool isInherited = fcntl(descriptor, F_GETFD) == 0;
    if (!isInherited || (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)
        failToWrite(name, std::errc::bad_file_descriptor);
}

OutputFile duplicate(int descriptor, const std::string& name) {
    Descriptor copy(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
    if (!copy.isOpen()) failToWrite(name, lastError());
    return {name, std::move(copy)};
}

/// A FIFO cannot be opened until it has a reader.
Descriptor openForAppending(const fs::path& path) {
    constexpr int kFlags = O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    while (true) {
        Descriptor file(::open(path.c_str(), kFlags, DEFFILEMODE));
        const std::error_code error = lastError();
        if (file.isOpen()) return file;
        if (error != std::errc::no_such_device_or_address || !fs::is_fifo(path))
            failToWrite(path.string(), error);
        checkInterrupt();
        std::this_thread::sleep_for(kInterruptCheckPeriod);
    }
}

}  // namespace

fs::path followLinks(const fs::path& path) {
    constexpr int kMostLinks = 40;  // as in the kernel
    std::error_code error;
    fs::path name = fs::absolute(path, error);
    if (error) return path;
    for (int links = 0; links < kMostLinks; ++links) {
        const fs::path folder = fs::canonical(name.parent_path(), error);
        if (error) break;
        name = folder / name.filename();
        const fs::path target = fs::read_symlink(name, error);
        if (error || isDescriptorFolder(folder)) break;
        name = folder / target;
    }
    return name;
}

bool isStream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored) || descriptorNamedBy(path);
}

bool namesStandardOutput(const fs::path& path) {
    return descriptorNamedBy(path) == STDOUT_FILENO;
}

void checkMayWrite(const fs::path& path) {
    if (path.empty()) throw InputError("cannot write a file whose name is empty");
    const std::string name = path.string();
    if (const auto descriptor = descriptorNamedBy(path)) return checkInheritedForWriting(*descriptor, name);

    struct stat existing {};
    if (stat(path.c_str(), &existing) != 0) {
        if (errno != ENOENT) failToWrite(name, lastError());
        return;
    }
    if (S_ISDIR(existing.st_mode)) failToWrite(name, std::errc::is_a_directory);
    if (S_ISSOCK(existing.st_mode)) failToWrite(name, std::errc::no_such_device_or_address);
    if ((existing.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0)
        throw InputError("cannot write {}: it is read-only; name another file, or change its mode", name);
    if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) failToWrite(name, lastError());
}

OutputFile OutputFile::open(const fs::path& path, std::uint64_t keptBytes) {
    checkMayWrite(path);
    const std::string name = path.string();
    if (const auto descriptor = descriptorNamedBy(path)) return duplicate(*descriptor, name);
    Descriptor file = openForAppending(path);
    if (!isStream(path) && ftruncate(file.number(), static_cast<off_t>(keptBytes)) != 0)
        failToWrite(name, lastError());
    return {name, std::move(file)};
}

OutputFile OutputFile::standardOutput() {
    return duplicate(STDOUT_FILENO, kStandardOutputName);
}

void OutputFile::write(std::string_view bytes, Seconds grace) const {
    if (!writeAll(file_.number(), bytes, [grace] { checkInterrupt(grace); })) failToWrite(name_, lastError());
}

bool standardOutputIsTerminal() {
    return isatty(STDOUT_FILENO) != 0;
}

void checkStandardOutput() {
    checkInheritedForWriting(STDOUT_FILENO, kStandardOutputName);
}

void writeToStandardOutput(std::string_view bytes) {
    checkInterrupt();
    if (writeAll(STDOUT_FILENO, bytes)) return;
    const std::error_code error = lastError();
    failToWrite(kStandardOutputName, error);
}

}  // namespace vida

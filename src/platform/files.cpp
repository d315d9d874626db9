#include "platform/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "core/errors.h"
#include "platform/signals.h"
#include "platform/staged_file.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kOwnerMayReadAndWrite = 0600;

std::optional<fs::path> absolutePathIn(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value != '/') return std::nullopt;
    return value;
}

/// vida's part of one of XDG's base directories.
std::optional<fs::path> baseFolder(const char* variable, const char* underHome) {
    if (const auto base = absolutePathIn(variable)) return *base / "vida";
    if (const auto home = absolutePathIn("HOME")) return *home / underHome / "vida";
    return std::nullopt;
}

}  // namespace

InputFile InputFile::open(const fs::path& path) {
    Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));  // read() waits for a FIFO
    const int error = errno;
    if (!file.isOpen())
        throw FileError<InputError>(error, "cannot open {}: {}", path.string(), std::strerror(error));
    return {path.string(), std::move(file)};
}

InputFile InputFile::standardInput() {
    return {"standard input", Descriptor()};
}

std::optional<std::size_t> InputFile::read(std::span<char> buffer) {
    const int descriptor = file_.isOpen() ? file_.number() : STDIN_FILENO;
    if (!awaitInput(descriptor)) {
        checkInterrupt();
        return std::nullopt;
    }
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno == EINTR || errno == EAGAIN) return std::nullopt;
    const int error = errno;
    throw FileError<InputError>(error, "cannot read {}: {}", name_, std::strerror(error));
}

bool standardErrorIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

void writeToStandardError(std::string_view bytes) {
    try {
        static_cast<void>(writeAll(STDERR_FILENO, bytes));
    } catch (const Interrupted&) {
        return;
    }
}

bool isOnStandardInput(const fs::path& path) {
    struct stat input {};
    struct stat named {};
    if (fstat(STDIN_FILENO, &input) != 0 || stat(path.c_str(), &named) != 0) return false;
    return S_ISREG(input.st_mode) && input.st_dev == named.st_dev && input.st_ino == named.st_ino;
}

std::optional<FileLock> FileLock::tryToTake(const fs::path& path) {
    Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kOwnerMayReadAndWrite));
    if (!file.isOpen() || flock(file.number(), LOCK_EX | LOCK_NB) != 0) return std::nullopt;
    return FileLock(std::move(file));
}

std::optional<fs::path> stateFolder() {
    return baseFolder("XDG_STATE_HOME", ".local/state");
}

std::optional<fs::path> cacheFolder() {
    return baseFolder("XDG_CACHE_HOME", ".cache");
}

std::optional<fs::path> configFolder() {
    return baseFolder("XDG_CONFIG_HOME", ".config");
}

std::optional<fs::path> dataFolder() {
    return baseFolder("XDG_DATA_HOME", ".local/share");
}

void writeToCache(const fs::path& path, std::string_view bytes) {
    try {
        fs::create_directories(path.parent_path());
        if (!fs::is_regular_file(fs::symlink_status(path))) fs::remove(path);  // a pipe would block
        StagedFile file(path);
        file.write(bytes);
        file.commit(false);
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace vida

#include "platform/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/errors.h"
#include "platform/posix/calls.h"
#include "platform/signals.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kOwnerMayReadAndWrite = 0600;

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

}  // namespace vida

#include "platform/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "core/errors.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kOwnerMayReadAndWrite = 0600;
constexpr mode_t kAllMayReadAndWrite = 0666;  // less what the umask forbids
constexpr mode_t kPermissionBits = 0777;

[[noreturn]] void failToWrite(const std::string& name, int error = errno) {
    const std::string message = fmt::format("cannot write {}: {}", name, std::strerror(error));
    if (error == ENOENT) throw InputError("{}; create its folder first", message);
    if (error == EISDIR || error == ENOTDIR || error == ENAMETOOLONG) throw InputError("{}", message);
    throw Failure("{}", message);
}

/// Locks and empties a temporary file. False if a running process holds it, or has renamed it since.
bool claimTemporary(const Descriptor& file, const fs::path& path) {
    const bool locked = flock(file.number(), LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno == EWOULDBLOCK) return false;  // other errors mean a disk without locks

    struct stat opened {};
    struct stat named {};
    if (fstat(file.number(), &opened) != 0 || stat(path.c_str(), &named) != 0) return false;
    if (opened.st_ino != named.st_ino) return false;
    return opened.st_size == 0 || ftruncate(file.number(), 0) == 0;
}

std::optional<fs::path> absolutePathIn(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value != '/') return std::nullopt;
    return value;
}

}  // namespace

InputFile InputFile::open(const fs::path& path) {
    Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const int error = errno;
    if (!file.isOpen()) throw InputError("cannot open {}: {}", path.string(), std::strerror(error));
    return {path.string(), std::move(file)};
}

InputFile InputFile::standardInput() {
    return {"standard input", Descriptor()};
}

std::optional<std::size_t> InputFile::read(std::span<char> buffer) {
    const int descriptor = file_.isOpen() ? file_.number() : STDIN_FILENO;
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno == EINTR) return std::nullopt;
    throw InputError("cannot read {}: {}", name_, std::strerror(errno));
}

void writeToStandardOutput(std::string_view bytes) {
    if (writeAll(STDOUT_FILENO, bytes)) return;
    const int error = errno;
    failToWrite("to standard output", error);
}

bool standardErrorIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

StagedFile::StagedFile(const fs::path& path) : name_(path.string()), target_(path) {
    struct stat existing {};
    const bool exists = stat(path.c_str(), &existing) == 0;
    if (!exists && errno != ENOENT) failToWrite(name_);
    if (exists && !S_ISREG(existing.st_mode)) {
        temporary_ = path;
        file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!file_.isOpen()) failToWrite(name_);
        return;
    }
    if (exists) target_ = fs::canonical(path);  // replace what a link points to, not the link
    openTemporary();
    if (exists) fchmod(file_.number(), existing.st_mode & kPermissionBits);
}

StagedFile::~StagedFile() {
    if (temporary_ != target_) ::unlink(temporary_.c_str());
}

/// Takes the first of the target's temporary names that no running process holds. So what a killed
/// process left behind is reused, and does not pile up.
void StagedFile::openTemporary() {
    constexpr std::size_t kLongestStem = 200;  // so that the whole name fits in 255 bytes
    const std::string stem = target_.filename().string().substr(0, kLongestStem);
    for (int attempt = 0; !file_.isOpen(); ++attempt) {
        temporary_ = target_.parent_path() / fmt::format(".{}.{}.part", stem, attempt);
        Descriptor file(
            ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, kAllMayReadAndWrite));
        if (!file.isOpen()) failToWrite(name_);
        if (claimTemporary(file, temporary_)) file_ = std::move(file);
    }
}

void StagedFile::write(std::string_view bytes) {
    if (!writeAll(file_.number(), bytes)) failToWrite(name_);
}

void StagedFile::commit(bool durably) {
    if (temporary_ == target_) return;
    // Closing a duplicate brings out a network disk's late errors, and keeps the lock.
    const int status = durably ? fsync(file_.number()) : ::close(dup(file_.number()));
    if (status != 0) failToWrite(name_);
    if (::rename(temporary_.c_str(), target_.c_str()) != 0) failToWrite(name_);
    temporary_ = target_;
}

std::optional<FileLock> FileLock::tryToTake(const fs::path& path) {
    Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kOwnerMayReadAndWrite));
    if (!file.isOpen() || flock(file.number(), LOCK_EX | LOCK_NB) != 0) return std::nullopt;
    return FileLock(std::move(file));
}

std::optional<fs::path> stateFolder() {
    if (const auto state = absolutePathIn("XDG_STATE_HOME")) return *state / "vida";
    if (const auto home = absolutePathIn("HOME")) return *home / ".local/state/vida";
    return std::nullopt;
}

std::optional<fs::path> cacheFolder() {
    if (const auto cache = absolutePathIn("XDG_CACHE_HOME")) return *cache / "vida";
    if (const auto home = absolutePathIn("HOME")) return *home / ".cache/vida";
    return std::nullopt;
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

#include "platform/staged_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

#include "platform/posix/calls.h"
#include "platform/signals.h"

namespace vida {

namespace fs = std::filesystem;

class ScratchFile {
public:
    /// A mode bit that means nothing on a file. It tells ours from others that happen to have the name.
    static constexpr mode_t kMark = S_ISVTX;

    ScratchFile(fs::path path, Descriptor file) : path_(std::move(path)), file_(std::move(file)) {
        cleanup_.emplace(path_);
    }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        if (cleanup_) ::unlink(path_.c_str());
    }

    [[nodiscard]] const fs::path& path() const { return path_; }
    [[nodiscard]] int descriptor() const { return file_.number(); }

    /// Gives it another file's mode, group and owner, as far as this user may.
    void takeAfter(const struct stat& other) const {
        fchmod(descriptor(), (other.st_mode & ACCESSPERMS) | kMark);
        std::ignore = fchown(descriptor(), geteuid(), other.st_gid);
        std::ignore = fchown(descriptor(), other.st_uid, other.st_gid);
    }

    /// Makes it an ordinary file. On failure it returns false, and errno says why.
    [[nodiscard]] bool renameTo(const fs::path& target) {
        if (::rename(path_.c_str(), target.c_str()) != 0) return false;
        cleanup_.reset();
        struct stat status {};
        if (fstat(descriptor(), &status) == 0) fchmod(descriptor(), status.st_mode & ACCESSPERMS);
        return true;
    }

private:
    fs::path path_;
    Descriptor file_;
    std::optional<CleanupOnKill> cleanup_;
};

namespace {

fs::path scratchName(const fs::path& target, int number, std::string_view extension) {
    constexpr std::size_t kLongestStem = 230;  // so that the whole name fits in 255 bytes
    const std::string stem = target.filename().string().substr(0, kLongestStem);
    return target.parent_path() / fmt::format(".{}.{}{}", stem, number, extension);
}

/// False if a running process holds it. Other errors mean a disk without locks.
bool tryToLock(const Descriptor& file) {
    return flock(file.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool hasName(const Descriptor& file, const fs::path& path) {
    struct stat opened {};
    struct stat named {};
    return fstat(file.number(), &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

enum class Occupant { None, Running, Stranger };

/// Who has a scratch name. A file that a killed process left there is removed.
Occupant vacate(const fs::path& path) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0) return errno == ENOENT ? Occupant::None : Occupant::Stranger;
    if (!S_ISREG(status.st_mode)) return Occupant::Stranger;
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!file.isOpen()) return errno == ENOENT ? Occupant::None : Occupant::Stranger;
    if (!tryToLock(file)) return Occupant::Running;
    if (!hasName(file, path)) return Occupant::None;  // its owner has just finished with it
    const bool isOurs = (status.st_mode & ScratchFile::kMark) != 0;
    return isOurs && ::unlink(path.c_str()) == 0 ? Occupant::None : Occupant::Stranger;
}

struct Claim {
    std::unique_ptr<ScratchFile> file;
    Occupant occupant = Occupant::None;  ///< if there is no file
};

/// Errors are reported under `shownName`.
Claim claim(const fs::path& path, const std::string& shownName) {
    constexpr int kFlags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    while (true) {
        Descriptor file(::open(path.c_str(), kFlags, DEFFILEMODE | ScratchFile::kMark));
        if (!file.isOpen() && errno != EEXIST) failToWrite(shownName, lastError());
        // Until it is locked, another process may take it for abandoned.
        if (file.isOpen() && tryToLock(file) && hasName(file, path))
            return {std::make_unique<ScratchFile>(path, std::move(file))};
        const Occupant occupant = vacate(path);
        if (occupant != Occupant::None) return {nullptr, occupant};
    }
}

}  // namespace

StagedFile::StagedFile(const fs::path& path) : target_(followLinks(path)) {
    if (isStream(path)) {
        file_ = OutputFile::open(path);
        return;
    }
    checkMayWrite(path);
    const std::string name = path.string();
    for (int number = 0; !temporary_; ++number)
        temporary_ = claim(scratchName(target_, number, ".part"), name).file;

    struct stat replaced {};
    if (stat(target_.c_str(), &replaced) == 0) temporary_->takeAfter(replaced);
    Descriptor copy(fcntl(temporary_->descriptor(), F_DUPFD_CLOEXEC, 0));
    if (!copy.isOpen()) failToWrite(name, lastError());
    file_.emplace(name, std::move(copy));
}

StagedFile::~StagedFile() = default;

std::optional<fs::path> StagedFile::temporaryPath() const {
    return temporary_ ? std::optional(temporary_->path()) : std::nullopt;
}

void StagedFile::write(std::string_view bytes) {
    file_->write(bytes);

    // No signal ends a wait for the disk, so commit() must not be left with much to wait for.
    constexpr std::uint64_t kBytesPerWriteBack = 16 << 20;
    bytesSinceWriteBack_ += bytes.size();
    if (!temporary_ || bytesSinceWriteBack_ < kBytesPerWriteBack) return;
    bytesSinceWriteBack_ = 0;
    if (!writeBack(temporary_->descriptor())) failToWrite(file_->name(), lastError());
}

void StagedFile::commit(bool durably) {
    if (!temporary_) return;
    // Closing a duplicate brings out a network disk's late errors, and keeps the lock.
    const int status = durably ? fsync(temporary_->descriptor()) : ::close(dup(temporary_->descriptor()));
    if (status != 0 || !temporary_->renameTo(target_)) failToWrite(file_->name(), lastError());
    temporary_.reset();
}

void checkMayReplace(const fs::path& /*path*/) {}

NameLock::NameLock(const fs::path& path) {
    const fs::path target = followLinks(path);
    for (int number = 0;; ++number) {
        auto [file, occupant] = claim(scratchName(target, number, ".lock"), path.string());
        file_ = std::move(file);
        if (occupant != Occupant::Stranger) return;
    }
}

NameLock::~NameLock() = default;

}  // namespace vida

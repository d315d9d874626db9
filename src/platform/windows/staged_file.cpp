#include "platform/staged_file.h"

#include <functional>
#include <thread>

#include "platform/signals.h"
#include "platform/windows/calls.h"

namespace vida {

namespace fs = std::filesystem;

namespace {

constexpr Seconds kUsualPatience{2};

/// A virus scanner, an indexer or a backup may hold a file for a while, or keep a removed one's name taken.
/// Returns the last error, if `attempt` never gave true.
std::error_code tryWhileHeld(Seconds patience, const std::function<bool()>& attempt) {
    const Deadline deadline = deadlineIn(patience);
    while (!attempt()) {
        const bool isHeld =
            GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        const std::error_code error = lastError();
        if (!isHeld || Clock::now() > deadline) return error;
        std::this_thread::sleep_for(kInterruptCheckPeriod);
    }
    return {};
}

}  // namespace

/// Being open is its lock, and "vida" in its name tells it from other programs' files.
class ScratchFile {
public:
    ScratchFile(fs::path path, Descriptor file) : path_(std::move(path)), file_(std::move(file)) {
        cleanup_.emplace(path_);
    }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        if (cleanup_) cleanup_->perform();
    }

    [[nodiscard]] const fs::path& path() const { return path_; }
    [[nodiscard]] HANDLE handle() const { return handleOf(file_); }

    /// Makes it an ordinary file.
    [[nodiscard]] std::error_code renameTo(const fs::path& target, bool durably) {
        constexpr Seconds kPatienceForCells{20};  // a checkpoint that fails ends its run
        const DWORD flags = MOVEFILE_REPLACE_EXISTING | (durably ? MOVEFILE_WRITE_THROUGH : 0);
        const std::error_code error = tryWhileHeld(durably ? kPatienceForCells : kUsualPatience, [&] {
            return MoveFileExW(path_.c_str(), target.c_str(), flags);
        });
        if (!error) cleanup_.reset();
        return error;
    }

private:
    fs::path path_;
    Descriptor file_;
    std::optional<CleanupOnKill> cleanup_;
};

namespace {

fs::path scratchName(const fs::path& target, const std::string& ending) {
    constexpr std::size_t kLongestStem = 230;  // so that the whole name fits in 255 units
    std::wstring stem = target.filename().native().substr(0, kLongestStem);
    if (!stem.empty() && IS_HIGH_SURROGATE(stem.back())) stem.pop_back();
    return target.parent_path() / (L'.' + stem + toWide(ending));
}

/// It is, if nobody has it open: a killed process left it.
void removeIfAbandoned(const fs::path& path) {
    const Descriptor removedOnClose = openFile(path, DELETE, 0, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
}

bool isOpenAnywhere(const fs::path& path) {
    const Descriptor alone = openFile(path, DELETE, 0, OPEN_EXISTING);
    return !alone.isOpen() && GetLastError() == ERROR_SHARING_VIOLATION;
}

/// Null if a running process has the name.
std::unique_ptr<ScratchFile> claim(const fs::path& path, const std::string& shownName) {
    removeIfAbandoned(path);
    Descriptor file;
    const std::error_code error = tryWhileHeld(kUsualPatience, [&] {
        file = openFile(path, GENERIC_WRITE, kShareAll, CREATE_NEW);  // if hidden, ffmpeg could not open it
        return file.isOpen() || GetLastError() == ERROR_FILE_EXISTS;
    });
    if (error) failToWrite(shownName, error);
    return file.isOpen() ? std::make_unique<ScratchFile>(path, std::move(file)) : nullptr;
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
        temporary_ = claim(scratchName(target_, fmt::format(".{}.vida-part", number)), name);
    Descriptor copy = copyOf(temporary_->handle());
    if (!copy.isOpen()) failToWrite(name, lastError());
    file_.emplace(name, std::move(copy));
}

StagedFile::~StagedFile() = default;

std::optional<fs::path> StagedFile::temporaryPath() const {
    return temporary_ ? std::optional(temporary_->path()) : std::nullopt;
}

void StagedFile::write(std::string_view bytes) {
    file_->write(bytes);
}

void StagedFile::commit(bool durably) {
    if (!temporary_) return;
    if (durably && !FlushFileBuffers(temporary_->handle())) failToWrite(file_->name(), lastError());
    const std::error_code error = temporary_->renameTo(target_, durably);
    if (error && isOpenAnywhere(target_))
        throw Failure("cannot write {}: another program has it open; close it there", file_->name());
    if (error) failToWrite(file_->name(), error);
    temporary_.reset();
    file_.reset();  // an open file could not be replaced in its turn
}

void checkMayReplace(const fs::path& path) {
    // It lets by a holder that allows deleting, since that may be vida itself, about to read the pattern.
    const auto isFree = [&] {
        const Descriptor file = openFile(path, DELETE, kShareAll, OPEN_EXISTING);
        return file.isOpen() || GetLastError() != ERROR_SHARING_VIOLATION;
    };
    if (tryWhileHeld(kUsualPatience, isFree))
        throw InputError("cannot write {}: another program has it open; close it there", path.string());
}

NameLock::NameLock(const fs::path& path)
    : file_(claim(scratchName(followLinks(path), ".vida-lock"), path.string())) {}

NameLock::~NameLock() = default;

}  // namespace vida

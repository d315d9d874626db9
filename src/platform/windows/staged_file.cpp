#include "platform/staged_file.h"

#include <thread>

#include "platform/signals.h"
#include "platform/windows/calls.h"

namespace vida {

namespace fs = std::filesystem;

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

    /// Makes it an ordinary file. A virus scanner or an indexer may hold either name for a moment.
    [[nodiscard]] std::error_code renameTo(const fs::path& target, bool durably) {
        constexpr Seconds kPatience{2};
        const DWORD flags = MOVEFILE_REPLACE_EXISTING | (durably ? MOVEFILE_WRITE_THROUGH : 0);
        const Deadline deadline = deadlineIn(kPatience);
        while (!MoveFileExW(path_.c_str(), target.c_str(), flags)) {
            const bool isHeld =
                GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
            if (!isHeld) return lastError();
            if (Clock::now() > deadline) return {ERROR_SHARING_VIOLATION, std::system_category()};
            std::this_thread::sleep_for(kInterruptCheckPeriod);
        }
        cleanup_.reset();
        return {};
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

/// Null if a running process has the name. A file that a killed one left there is removed.
std::unique_ptr<ScratchFile> claim(const fs::path& path, const std::string& shownName) {
    openFile(path, DELETE, 0, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE).close();
    // It is not hidden, since ffmpeg could not then open it.
    Descriptor file = openFile(path, GENERIC_WRITE, kShareAll, CREATE_NEW);
    if (file.isOpen()) return std::make_unique<ScratchFile>(path, std::move(file));
    if (GetLastError() != ERROR_FILE_EXISTS) failToWrite(shownName, lastError());
    return nullptr;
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
    if (const std::error_code error = temporary_->renameTo(target_, durably))
        failToWrite(file_->name(), error);
    temporary_.reset();
    file_.reset();  // an open file could not be replaced in its turn
}

NameLock::NameLock(const fs::path& path)
    : file_(claim(scratchName(followLinks(path), ".vida-lock"), path.string())) {}

NameLock::~NameLock() = default;

}  // namespace vida

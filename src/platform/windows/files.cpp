#include "platform/files.h"

#include "core/errors.h"
#include "platform/windows/calls.h"

namespace vida {

namespace fs = std::filesystem;

InputFile InputFile::open(const fs::path& path) {
    if (path == "/dev/stdin") return {path.string(), Descriptor()};
    Descriptor file = openFile(path, GENERIC_READ, kShareAll, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN);
    if (file.isOpen()) return {path.string(), std::move(file)};
    std::error_code error = lastError();
    if (std::error_code ignored; fs::is_directory(path, ignored))
        error = std::make_error_code(std::errc::is_a_directory);
    throw FileError<InputError>(error.value(), "cannot open {}: {}", path.string(), error.message());
}

InputFile InputFile::standardInput() {
    return {"standard input", Descriptor()};
}

// A pipe cannot be waited on, so this blocks. An interrupt then ends the process.
std::optional<std::size_t> InputFile::read(std::span<char> buffer) {
    const HANDLE handle = file_.isOpen() ? handleOf(file_) : GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (ReadFile(handle, buffer.data(), buffer.size(), &count, nullptr)) {
        const bool wasEmptyWrite = count == 0 && PeekNamedPipe(handle, nullptr, 0, nullptr, nullptr, nullptr);
        return wasEmptyWrite ? std::nullopt : std::optional<std::size_t>(count);
    }
    const std::error_code error = lastError();
    if (error == std::errc::broken_pipe) return 0;
    throw FileError<InputError>(error.value(), "cannot read {}: {}", name_, error.message());
}

bool standardErrorIsTerminal() {
    return isConsole(GetStdHandle(STD_ERROR_HANDLE));
}

void writeToStandardError(std::string_view bytes) {
    static_cast<void>(writeAll(GetStdHandle(STD_ERROR_HANDLE), bytes));
}

bool isOnStandardInput(const fs::path& path) {
    const HANDLE standardInput = GetStdHandle(STD_INPUT_HANDLE);
    if (GetFileType(standardInput) != FILE_TYPE_DISK) return false;
    const Descriptor file = openFile(path, 0, kShareAll, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION input{};
    BY_HANDLE_FILE_INFORMATION named{};
    if (!GetFileInformationByHandle(standardInput, &input) ||
        !GetFileInformationByHandle(handleOf(file), &named))
        return false;
    return input.dwVolumeSerialNumber == named.dwVolumeSerialNumber &&
           input.nFileIndexHigh == named.nFileIndexHigh && input.nFileIndexLow == named.nFileIndexLow;
}

std::optional<FileLock> FileLock::tryToTake(const fs::path& path) {
    Descriptor file = openFile(path, GENERIC_WRITE, FILE_SHARE_DELETE, OPEN_ALWAYS);
    if (!file.isOpen()) return std::nullopt;
    return FileLock(std::move(file));
}

}  // namespace vida

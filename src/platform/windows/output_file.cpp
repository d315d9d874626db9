#include "platform/output_file.h"

#include "platform/paths.h"
#include "platform/signals.h"
#include "platform/windows/calls.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

/// Linux's names for these serve here too.
std::optional<DWORD> standardStreamNamedBy(const fs::path& path) {
    if (path == "/dev/stdout") return STD_OUTPUT_HANDLE;
    if (path == "/dev/stderr") return STD_ERROR_HANDLE;
    return std::nullopt;
}

OutputFile duplicate(DWORD stream, const std::string& name) {
    const HANDLE handle = GetStdHandle(stream);
    const bool isOpen = handle != nullptr && handle != INVALID_HANDLE_VALUE;
    Descriptor copy = isOpen ? copyOf(handle) : Descriptor();
    if (!copy.isOpen()) failToWrite(name, std::errc::bad_file_descriptor);
    return {name, std::move(copy)};
}

/// The name that the disk has for a file or a folder, past any links. Nothing if there is none.
std::optional<fs::path> finalNameOf(const fs::path& path) {
    constexpr std::wstring_view kNetworkPrefix = LR"(\\?\UNC\)";
    constexpr std::wstring_view kDrivePrefix = LR"(\\?\)";
    const Descriptor file = openFile(path, 0, kShareAll, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file.isOpen()) return std::nullopt;
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    name.resize(GetFinalPathNameByHandleW(handleOf(file), name.data(), name.size(), 0));
    if (name.starts_with(kNetworkPrefix)) return LR"(\\)" + name.substr(kNetworkPrefix.size());
    if (name.starts_with(kDrivePrefix)) return name.substr(kDrivePrefix.size());
    return std::nullopt;
}

}  // namespace

fs::path followLinks(const fs::path& path) {
    if (path.empty() || isStream(path)) return path;
    const fs::path full = absolutePath(path);
    if (auto name = finalNameOf(full)) return *name;
    const auto folder = finalNameOf(full.parent_path());
    return folder ? *folder / full.filename() : full;
}

bool isStream(const fs::path& path) {
    return standardStreamNamedBy(path) || absolutePath(path).native().starts_with(LR"(\\.\)");
}

bool namesStandardOutput(const fs::path& path) {
    return standardStreamNamedBy(path) == STD_OUTPUT_HANDLE;
}

void checkMayWrite(const fs::path& path) {
    if (path.empty()) throw InputError("cannot write a file whose name is empty");
    const std::string name = path.string();
    const bool isDeviceByMistake = isStream(path) && path.has_extension() && !name.starts_with(R"(\\.\)");
    if (isDeviceByMistake) throw InputError("cannot write {}: Windows keeps that name for a device", name);
    if (isStream(path)) return;
    // After a colon would come the name of a hidden part of some other file.
    if (path.filename().native().find_first_of(L"<>:\"|?*") != std::wstring::npos)
        throw InputError("cannot write {}: on Windows a name may have none of < > : \" | ? *", name);
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return;
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) failToWrite(name, std::errc::is_a_directory);
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0)
        throw InputError("cannot write {}: it is read-only; name another file, or change its properties",
                         name);
}

OutputFile OutputFile::open(const fs::path& path, std::uint64_t keptBytes) {
    checkMayWrite(path);
    const std::string name = path.string();
    if (const auto stream = standardStreamNamedBy(path)) return duplicate(*stream, name);
    const bool isFile = !isStream(path);
    Descriptor file = openFile(path, GENERIC_WRITE, kShareAll, isFile ? OPEN_ALWAYS : OPEN_EXISTING);
    if (!file.isOpen() || (isFile && !cutAt(handleOf(file), keptBytes))) failToWrite(name, lastError());
    return {name, std::move(file)};
}

OutputFile OutputFile::standardOutput() {
    return duplicate(STD_OUTPUT_HANDLE, kStandardOutputName);
}

// A full pipe blocks, until its reader goes or a second interrupt ends the process.
void OutputFile::write(std::string_view bytes, Seconds /*grace*/) const {
    if (!writeAll(handleOf(file_), bytes)) failToWrite(name_, lastError());
}

bool standardOutputIsTerminal() {
    return isConsole(GetStdHandle(STD_OUTPUT_HANDLE));
}

void checkStandardOutput() {
    static_cast<void>(OutputFile::standardOutput());
}

void writeToStandardOutput(std::string_view bytes) {
    checkInterrupt();
    OutputFile::standardOutput().write(bytes);
}

}  // namespace vida

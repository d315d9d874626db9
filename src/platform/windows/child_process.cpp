#include "platform/child_process.h"

#include <array>

#include "core/errors.h"
#include "core/text.h"
#include "platform/folders.h"
#include "platform/windows/calls.h"

namespace vida {
namespace {

/// As the C library of the child will undo it. Backslashes are special only before a quote.
std::string quotedArgument(std::string_view argument) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"') quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + '"';
}

/// Beside vida.exe, or in PATH. Windows' own search would take a program from the current folder too. Only an
/// .exe will do: a batch file would need a shell.
std::filesystem::path findProgram(const std::string& name) {
    std::vector<std::filesystem::path> folders{programFolder()};
    const std::string listed = without(fromWide(environmentVariable(L"PATH")), "\"");
    for (const std::string_view folder : words(listed, ";")) folders.emplace_back(folder);
    for (const std::filesystem::path& folder : folders) {
        std::filesystem::path program = folder / (name + ".exe");
        if (std::error_code ignored; is_regular_file(program, ignored)) return program;
    }
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory), name);
}

/// The child inherits these three and nothing else, whatever other threads have open.
PROCESS_INFORMATION spawn(const std::vector<std::string>& arguments, const Descriptor& input,
                          const Descriptor& output, const Descriptor& errors) {
    const std::filesystem::path program = findProgram(arguments[0]);
    std::wstring line;
    for (const std::string& argument : arguments) line += toWide(quotedArgument(argument)) + L' ';
    line.pop_back();

    const std::array copies{copyOf(handleOf(input), true), copyOf(handleOf(output), true),
                            copyOf(handleOf(errors), true)};
    std::array handles{handleOf(copies[0]), handleOf(copies[1]), handleOf(copies[2])};
    SIZE_T listBytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &listBytes);
    std::vector<char> list(listBytes);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = handles[0],
                                           .hStdOutput = handles[1],
                                           .hStdError = handles[2]},
                           .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data())};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &listBytes);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                              sizeof handles, nullptr, nullptr);

    // A console sends Ctrl+C to all its processes, so the child gets one of its own, which is not shown.
    PROCESS_INFORMATION child{};
    const bool hasStarted = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                           EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, nullptr, nullptr,
                                           &startup.StartupInfo, &child);
    const std::error_code error = lastError();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (!hasStarted) throw std::system_error(error, arguments[0]);
    CloseHandle(child.hThread);
    return child;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments, const Descriptor* output)
    : messages_(openTemporaryFile(spoolFolder())) {
    constexpr DWORD kPipeBytes = 1 << 20;
    HANDLE reader = nullptr;
    HANDLE writer = nullptr;
    if (!messages_.isOpen() || !CreatePipe(&reader, &writer, nullptr, kPipeBytes))
        throw Failure("cannot open a pipe to {}: {}", arguments[0], lastError().message());
    input_ = owning(writer);
    const PROCESS_INFORMATION child =
        spawn(arguments, owning(reader), output != nullptr ? *output : messages_, messages_);
    id_ = static_cast<int>(child.dwProcessId);
    process_ = owning(child.hProcess);
    cleanup_.emplace(id_);
}

ChildProcess::~ChildProcess() {
    if (status_) return;
    cleanup_->perform();
    WaitForSingleObject(handleOf(process_), INFINITE);
}

bool ChildProcess::write(std::string_view bytes) {
    return writeAll(handleOf(input_), bytes);
}

int ChildProcess::wait() {
    if (status_) return *status_;
    input_.close();
    WaitForSingleObject(handleOf(process_), INFINITE);
    cleanup_.reset();
    DWORD status = 0;
    GetExitCodeProcess(handleOf(process_), &status);
    status_ = static_cast<int>(status);
    return *status_;
}

std::string ChildProcess::messages() const {
    std::string text(kMostMessageBytes, '\0');
    text.resize(readAt(handleOf(messages_), 0, text.data(), text.size()));
    return without(text, "\r");
}

}  // namespace vida

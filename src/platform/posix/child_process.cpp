#include "platform/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "core/errors.h"
#include "platform/posix/calls.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header

namespace vida {
namespace {

pid_t spawn(std::vector<std::string>& arguments, const Descriptor& input, const Descriptor& output,
            const Descriptor& errors) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.number(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, errors.number(), STDERR_FILENO);

    // A terminal sends Ctrl+C to our process group, so the child gets one of its own.
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    pid_t child = 0;
    const int error = posix_spawnp(&child, pointers[0], &files, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), arguments[0]);
    return child;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments, const Descriptor* output)
    : messages_(openAnonymousFile()) {
    Pipe pipe = messages_.isOpen() ? openPipe() : Pipe();
    if (!pipe.reader.isOpen())
        throw Failure("cannot open a pipe to {}: {}", arguments[0], std::strerror(errno));
    input_ = std::move(pipe.writer);
    fcntl(input_.number(), F_SETFL, O_NONBLOCK);
    id_ = spawn(arguments, pipe.reader, output != nullptr ? *output : messages_, messages_);
    cleanup_.emplace(id_);
}

ChildProcess::~ChildProcess() {
    if (status_) return;
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void ChildProcess::giveUpIfStuck() {
    constexpr Seconds kLongestIdle{1};  // a busy disk may hold it up for less
    if (!interruptRequested()) return;
    const std::optional<Seconds> cpuTime = cpuTimeOf(id_);
    if (!cpuTime) return;
    if (*cpuTime != cpuTime_) lastSeenWorking_ = Clock::now();
    cpuTime_ = *cpuTime;
    if (since(lastSeenWorking_) > kLongestIdle) throw Interrupted();
}

bool ChildProcess::write(std::string_view bytes) {
    return writeAll(input_.number(), bytes, [this] { giveUpIfStuck(); });
}

int ChildProcess::wait() {
    constexpr int kKilledBySignal = 128;
    constexpr std::chrono::milliseconds kBetweenLooks{2};
    if (status_) return *status_;
    input_.close();
    int status = 0;
    while (waitpid(id_, &status, WNOHANG) == 0) {
        giveUpIfStuck();
        std::this_thread::sleep_for(kBetweenLooks);
    }
    cleanup_.reset();
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : kKilledBySignal + WTERMSIG(status);
    return *status_;
}

std::string ChildProcess::messages() const {
    std::string text(kMostMessageBytes, '\0');
    const ssize_t count = pread(messages_.number(), text.data(), text.size(), 0);
    text.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
    return text;
}

}  // namespace vida

#include "platform/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "core/errors.h"

namespace vida {
namespace {

pid_t spawn(std::vector<std::string>& arguments, const Descriptor& input, const Descriptor& output) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.number(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.number(), STDERR_FILENO);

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

ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : messages_(memfd_create("messages", MFD_CLOEXEC)) {
    std::array<int, 2> ends{};
    if (!messages_.isOpen() || pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw Failure("cannot open a pipe to {}: {}", arguments[0], std::strerror(errno));
    }
    const Descriptor childsEnd(ends[0]);
    input_ = Descriptor(ends[1]);
    id_ = spawn(arguments, childsEnd, messages_);
}

ChildProcess::~ChildProcess() {
    if (status_) return;
    kill(id_, SIGKILL);
    wait();
}

bool ChildProcess::write(std::string_view bytes) {
    return writeAll(input_.number(), bytes);
}

int ChildProcess::wait() {
    constexpr int kKilledBySignal = 128;
    if (status_) return *status_;
    input_.close();
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : kKilledBySignal + WTERMSIG(status);
    return *status_;
}

std::string ChildProcess::messages() const {
    constexpr std::size_t kMostBytes = 4096;
    std::string text(kMostBytes, '\0');
    const ssize_t count = pread(messages_.number(), text.data(), text.size(), 0);
    text.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
    return text;
}

}  // namespace vida

#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>

#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <ctime>
#include <fstream>

#include "core/text.h"

namespace vida {
namespace {

std::vector<char*> pointersTo(Words& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

std::string builtProgram(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

Process::Process(const Folder& folder, Words words, std::string_view input) {
    Words environment;
    for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
    for (; contains(words[0], "="); words.erase(words.begin())) {
        std::erase_if(environment, [&](const std::string& entry) {
            return split(entry, '=')[0] == split(words[0], '=')[0];
        });
        if (!words[0].ends_with('=')) environment.push_back(words[0]);
    }
    for (std::string& word : words) {
        if (word == "vida" || word == "vida-mpi") word = builtProgram(word);
    }
    streams_.write("input", input);
    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, (streams_ / "input").c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, (streams_ / "output").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&files, 2, (streams_ / "errors").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&files, folder.path().c_str());

    // The tests themselves may run under nohup.
    sigset_t hangUp{};
    sigaddset(&hangUp, SIGHUP);
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &hangUp);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    const int error = posix_spawnp(&id_, words[0].c_str(), &files, &attributes, pointersTo(words).data(),
                                   pointersTo(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw Failure("cannot start {}; scripts/test installs what the tests need", words[0]);
}

Process::~Process() {
    if (id_ == 0) return;
    signal(SIGTERM);
    waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
    if (id_ != 0) kill(id_, number);
}

std::string Process::status(const std::string& field) const {
    std::ifstream file(fmt::format("/proc/{}/status", id_));
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(field + ':')) return std::string(trim(line.substr(field.size() + 1)));
    }
    return {};
}

bool Process::hasTakenOverSignals() const {
    const std::uint64_t caught = std::stoull("0" + status("SigCgt"), nullptr, 16);
    const bool catchesAlarm = (caught >> (SIGALRM - 1) & 1) != 0;  // the last that it takes
    return status("Name").starts_with("vida") && catchesAlarm;
}

Seconds Process::cpuTime() const {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(id_, &clock) == 0) clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Ended Process::wait() {
    int status = 0;
    rusage usage{};
    wait4(std::exchange(id_, 0), &status, 0, &usage);
    const auto peakMemory = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output(), errors(), peakMemory};
}

Words wordsOf(std::string_view line, const Words& more) {
    Words all;
    for (const std::string_view word : words(line)) all.emplace_back(word);
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

Ended run(const Folder& folder, std::string_view line, const Words& more) {
    return Process(folder, wordsOf(line, more)).wait();
}

std::string outputOf(const Folder& folder, std::string_view line, const Words& more) {
    const Ended ended = run(folder, line, more);
    EXPECT_EQ(ended.status, 0) << line << ": " << ended.errors;
    return ended.output;
}

Words inShell(const std::string& line) {
    return {fmt::format("PATH={}:{}", builtProgram(""), std::getenv("PATH")),
            "bash",
            "-o",
            "pipefail",
            "-c",
            line};
}

Pattern Decoded::lit(std::size_t frame) const {
    Pattern pixels;
    for (std::size_t i = 0; i < size.area(); ++i) {
        if (static_cast<unsigned char>(frames.at(frame)[3 * i + 1]) > 128)
            pixels.add({i % size.width, i / size.width});
    }
    return pixels;
}

Decoded decode(const Folder& folder, const std::string& name) {
    const std::string frames =
        outputOf(folder, "ffmpeg -v error -i",
                 wordsOf("file:" + name + " -vsync passthrough -pix_fmt rgb24 -c:v ppm -f image2pipe -"));
    Decoded decoded;
    for (std::size_t at = 0; at < frames.size(); at += 3 * decoded.size.area()) {
        const std::size_t end = frames.find("\n255\n", at) + 5;
        const std::string header = frames.substr(at, end - at);
        const auto fields = words(header, " \n");
        decoded.size = {std::stoi(std::string(fields.at(1))), std::stoi(std::string(fields.at(2)))};
        decoded.frames.push_back(frames.substr(at = end, 3 * decoded.size.area()));
    }
    return decoded;
}

}  // namespace vida

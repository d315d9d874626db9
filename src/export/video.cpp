// MP4 and WebM, by piping frames to the ffmpeg program.
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "core/errors.h"
#include "core/text.h"
#include "export/frame_writer.h"
#include "formats/output.h"

namespace vida {
namespace {

std::vector<std::string> argumentsFor(Destination::Kind kind, Extent size, double fps,
                                      const std::filesystem::path& output) {
    // Browsers want 4:2:0, which wants even sizes, and guess at the colours unless they are told.
    const std::string options = fmt::format(
        "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format rgb24 -video_size {0}x{1} -framerate {2} -i - "
        "-vf pad={0}+{3}:{1}+{4},fillborders=right={3}:bottom={4},scale=out_color_matrix=bt709 -pix_fmt yuv420p "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -fflags +bitexact -flags +bitexact {5}",
        size.width, size.height, fps, size.width % 2, size.height % 2,
        kind == Destination::Kind::Mp4
            ? "-c:v libx264 -preset faster -crf 17 -movflags +faststart -f mp4"
            : "-c:v libvpx-vp9 -b:v 0 -crf 24 -deadline good -cpu-used 5 -row-mt 1 -f webm");
    std::vector<std::string> arguments;
    for (const std::string_view word : words(options)) arguments.emplace_back(word);
    arguments.push_back("file:" + output.string());
    return arguments;
}

class VideoEncoder final : public Encoder {
public:
    VideoEncoder(const Destination& destination, Extent size, double fps)
        : name_(destination.name), file_(name_), log_(memfd_create("ffmpeg", MFD_CLOEXEC)) {
        std::signal(SIGPIPE, SIG_IGN);
        std::array<int, 2> ends{};
        if (log_ < 0 || pipe2(ends.data(), O_CLOEXEC) != 0)
            throw Failure("cannot open a pipe to ffmpeg: {}", std::strerror(errno));
        pipe_ = ends[1];
        const int error = spawn(argumentsFor(destination.kind, size, fps, file_.temporaryPath()), ends[0]);
        ::close(ends[0]);
        if (error == 0) return;
        ::close(pipe_);
        ::close(log_);
        throw Failure("video needs the ffmpeg program ({}); install it, or export PNG frames or a GIF",
                      std::strerror(error));
    }
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;

    ~VideoEncoder() override {
        if (pipe_ >= 0) {
            kill(child_, SIGKILL);
            waitForChild();
        }
        ::close(log_);
    }

    void add(std::int64_t /*frame*/, const Picture& picture) override {
        const std::vector<std::uint8_t> rgb = picture.toRgb();
        for (std::span<const std::uint8_t> rest = rgb; !rest.empty();) {
            const ssize_t count = ::write(pipe_, rest.data(), rest.size());
            if (count < 0 && errno != EINTR) fail(waitForChild());
            if (count > 0) rest = rest.subspan(static_cast<std::size_t>(count));
        }
    }

    void finish() override {
        // Some versions of ffmpeg report a full disk and still exit with 0.
        if (const int status = waitForChild(); status != 0 || contains(log(), "No space left")) fail(status);
        file_.commit();
    }

private:
    int spawn(std::vector<std::string> arguments, int input) {
        std::vector<char*> pointers;
        pointers.reserve(arguments.size() + 1);
        for (std::string& argument : arguments) pointers.push_back(argument.data());
        pointers.push_back(nullptr);
        posix_spawn_file_actions_t files{};
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&files, log_, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&files, log_, STDERR_FILENO);
        // In a group of its own it does not see Ctrl+C, and lives to close the video properly.
        posix_spawnattr_t attributes{};
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const int error = posix_spawnp(&child_, pointers[0], &files, &attributes, pointers.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&files);
        return error;
    }

    int waitForChild() {
        ::close(std::exchange(pipe_, -1));
        int status = 0;
        while (waitpid(child_, &status, 0) < 0 && errno == EINTR) {
        }
        return status;
    }

    [[nodiscard]] std::string log() const {
        std::array<char, 4096> text{};
        return {text.data(),
                static_cast<std::size_t>(std::max<ssize_t>(0, pread(log_, text.data(), text.size(), 0)))};
    }

    [[noreturn]] void fail(int status) const {
        const std::string text = log();
        const std::string cause =
            text.empty() ? fmt::format("it ended with status {}",
                                       WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status))
                         : std::string(split(text, '\n')[0]);
        throw Failure("ffmpeg could not write {}: {}", name_, cause);
    }

    std::string name_;
    AtomicFile file_;
    int log_;
    int pipe_ = -1;
    pid_t child_ = 0;
};

}  // namespace

std::unique_ptr<Encoder> makeVideoEncoder(const Destination& destination, Extent size, double fps) {
    return std::make_unique<VideoEncoder>(destination, size, fps);
}

}  // namespace vida

#pragma once

#include "support/cells.h"

namespace vida {

/// GALLIUM_NOOP makes a driver that computes nothing. In Mesa 25.0 it crashes over llvmpipe, but not over
/// zink.
inline constexpr std::string_view kOnZink =
    kIsSanitized ? "" : "GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1";  // zink leaks

struct Ended {
    int status = 0;  ///< 128 + the signal, if one killed it
    std::string output;
    std::string errors;
    std::uint64_t peakMemory = 0;  ///< in bytes
};

/// Another program, started in a folder. "vida" and "vida-mpi" mean those that were built with the tests.
/// Leading words such as NAME=value set its environment, and NAME= unsets a variable.
class Process {
public:
    Process(const Folder& folder, Words words, std::string_view input = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void signal(int number) const;
    [[nodiscard]] int id() const { return id_; }
    /// A field of /proc/PID/status.
    [[nodiscard]] std::string status(const std::string& field) const;
    /// Whether it has become vida or vida-mpi, and SIGINT, SIGTERM and SIGHUP no longer just kill it.
    [[nodiscard]] bool hasTakenOverSignals() const;
    [[nodiscard]] Seconds cpuTime() const;
    [[nodiscard]] std::string output() const { return streams_.read("output"); }
    [[nodiscard]] std::string errors() const { return streams_.read("errors"); }
    Ended wait();

private:
    Folder streams_;
    int id_ = 0;
};

[[nodiscard]] std::string builtProgram(const std::string& name);

/// Splits at spaces.
[[nodiscard]] Words wordsOf(std::string_view line, const Words& more = {});
Ended run(const Folder& folder, std::string_view line, const Words& more = {});
/// The output of a command that must succeed.
std::string outputOf(const Folder& folder, std::string_view line, const Words& more = {});

/// For a command line that needs a shell, for its pipes or redirections. There too "vida" is the one that was
/// built.
[[nodiscard]] Words inShell(const std::string& line);

/// A picture or a video, as ffmpeg decodes it.
struct Decoded {
    Extent size;
    std::vector<std::string> frames;  ///< three bytes a pixel

    /// The pixels whose green is more than half bright.
    [[nodiscard]] Pattern lit(std::size_t frame = 0) const;
};
[[nodiscard]] Decoded decode(const Folder& folder, const std::string& name);

}  // namespace vida

#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string_view>

#include "export/frame_writer.h"
#include "window/pictures.h"

namespace vida {

/// That starts a recording in a format.
[[nodiscard]] constexpr std::string_view recordingKey(Destination::Kind format) {
    if (format == Destination::Kind::Mp4) return "Shift+V";
    if (format == Destination::Kind::Gif) return "Shift+F";
    return "Shift+P";
}

/// Writes what the window shows after every step, under a new name. Its work is done in a session's commands.
class Recorder {
public:
    explicit Recorder(Pictures& pictures) : pictures_(pictures) {}
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    /// Finishes the file, for a window that is closing without a question, as on a signal.
    ~Recorder();

    /// Stops any recording, or else starts one: of PngFrames, a Gif or an Mp4.
    void toggle(SessionState& session, Destination::Kind format);
    void stop(SessionState& session) { stop(session, ""); }

    struct Status {
        Destination::Kind format;
        std::int64_t frames;
    };
    /// Nothing unless it is recording. Any thread may ask.
    [[nodiscard]] std::optional<Status> status() const;

private:
    void start(SessionState& session, Destination::Kind format);
    void takeStep(SessionState& session);
    void addFrame(SessionState& session);
    /// `reason` starts what the user is told.
    void stop(SessionState& session, std::string_view reason);
    /// Keeps what can be kept, after a failure.
    void salvage() noexcept;

    Pictures& pictures_;
    std::unique_ptr<FrameWriter> writer_;
    std::string name_;  ///< of the file or the folder
    Extent size_;
    double stepsPerSecond_ = 1;
    double framesPerSecond_ = 1;  ///< fewer than the steps, if the format cannot keep up
    double credit_ = 0;           ///< each step earns framesPerSecond_, and a frame costs stepsPerSecond_
    std::atomic<Destination::Kind> format_ = Destination::Kind::PngFrames;
    std::atomic<std::int64_t> frames_ = 0;
};

}  // namespace vida

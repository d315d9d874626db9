#include "window/recorder.h"

#include <algorithm>

#include "formats/output.h"

namespace vida {
namespace {

/// A slow run, or a script, plays at the pace that it was watched at.
double stepsPerSecondOf(const Player& player) {
    if (player.isPaced()) return Score::kTicksPerSecond;
    if (const auto rate = player.speed().perSecond) return *rate;
    return Encoding().fps;
}

}  // namespace

Recorder::~Recorder() {
    salvage();
}

void Recorder::toggle(SessionState& session, Destination::Kind format) {
    if (writer_) return stop(session);
    start(session, format);
}

void Recorder::start(SessionState& session, Destination::Kind format) {
    const bool isNumbered = format == Destination::Kind::PngFrames;
    const std::string_view extension = format == Destination::Kind::Gif ? ".gif" : ".mp4";
    name_ = (isNumbered ? unusedName(session.stem() + "-frames", "") : unusedName(session.stem(), extension))
                .string();
    size_ = pictures_.presentView(session).size;
    stepsPerSecond_ = stepsPerSecondOf(session.player());
    framesPerSecond_ =
        format == Destination::Kind::Gif ? std::min(stepsPerSecond_, Encoding::kMostGifFps) : stepsPerSecond_;
    credit_ = 0;
    Encoding encoding;
    encoding.fps = framesPerSecond_;
    writer_ = std::make_unique<FrameWriter>(Destination::parse(isNumbered ? name_ + "/%05d.png" : name_),
                                            size_, encoding, std::nullopt, session.limits());
    format_ = format;
    session.onEveryStep([this, &session] { takeStep(session); });
    addFrame(session);
    if (writer_) session.tell(fmt::format("recording in {}; {} stops", name_, recordingKey(format)));
}

void Recorder::takeStep(SessionState& session) {
    // A run drops frames to keep true time. A step made by hand has no time to keep.
    if (session.player().isRunning()) {
        credit_ += framesPerSecond_;
        if (credit_ < stepsPerSecond_) return;
        credit_ -= stepsPerSecond_;
    }
    addFrame(session);
}

void Recorder::addFrame(SessionState& session) {
    try {
        const View view = pictures_.presentView(session);
        if (view.size != size_) return stop(session, "the window changed size; ");
        writer_->add(pictures_.take(session, view));
    } catch (...) {
        session.onEveryStep(nullptr);
        salvage();
        throw;
    }
    frames_ = writer_->frames();
}

void Recorder::stop(SessionState& session, std::string_view reason) {
    session.onEveryStep(nullptr);
    frames_ = 0;
    const std::unique_ptr<FrameWriter> writer = std::move(writer_);
    if (!writer) return;
    static_cast<void>(writer->finish());
    session.tell(fmt::format("{}recorded {} frame{} in {}", reason, writer->frames(),
                             writer->frames() == 1 ? "" : "s", name_));
}

void Recorder::salvage() noexcept {
    frames_ = 0;
    const std::unique_ptr<FrameWriter> writer = std::move(writer_);
    try {
        if (writer) static_cast<void>(writer->finish());
    } catch (const std::exception&) {
        // The failure that led here is the one to report.
    }
}

std::optional<Recorder::Status> Recorder::status() const {
    const std::int64_t frames = frames_;
    if (frames == 0) return std::nullopt;
    return Status{format_, frames};
}

}  // namespace vida

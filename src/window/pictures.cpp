#include "window/pictures.h"

#include "core/errors.h"
#include "export/png.h"

namespace vida {

void Pictures::saveSnapshot(SessionState& session, const View& view) {
    const std::filesystem::path path = unusedName(session.stem(), ".png");
    savePng(path, take(session, view), false);
    session.tell("saved " + path.string());
}

Picture Pictures::take(SessionState& session, const View& view) {
    const auto cells = session.countPresent(Renderer::requestFor(view));
    Picture picture;
    context_.call([&] { picture = board_.pictureOf(cells, view); });
    return picture;
}

void Pictures::exportFrames(SessionState& session, const ExportRequest& request) {
    session.withCopy([&](Simulation& copy) {
        const std::string& name = request.destination.name;
        try {
            const ExportResult result = vida::exportFrames(copy, request, context_, copy.factory().limits());
            session.tell(result.notices.empty() ? "saved " + name : result.notices[0]);
        } catch (const Interrupted&) {
            session.tell(fmt::format("stopped; any frames so far are in {}", name));
        }
    });
}

void Pictures::toggleRecording(SessionState& session) {
    if (recording_) return stopRecording(session);
    context_.call([&] { recordingSize_ = board_.navigator.view().size; });
    recordingFolder_ = unusedName(session.stem() + "-frames", "").string();
    recording_ = std::make_unique<FrameWriter>(Destination::parse(recordingFolder_ + "/%05d.png"),
                                               recordingSize_, Encoding{}, std::nullopt, session.limits());
    session.onEveryStep([this, &session] { recordFrame(session); });
    recordFrame(session);
    session.tell(fmt::format("recording every step in {}; Shift+P stops", recordingFolder_));
}

void Pictures::recordFrame(SessionState& session) {
    View view;
    context_.call([&] { view = board_.navigator.view(); });
    if (view.size != recordingSize_) return stopRecording(session);
    try {
        recording_->add(take(session, view));
    } catch (...) {
        static_cast<void>(detachRecording(session));
        throw;
    }
    framesRecorded_ = recording_->frames();
}

void Pictures::stopRecording(SessionState& session) {
    const std::unique_ptr<FrameWriter> writer = detachRecording(session);
    if (!writer) return;
    static_cast<void>(writer->finish());
    session.tell(fmt::format("recorded {} frame{} in {}", writer->frames(), writer->frames() == 1 ? "" : "s",
                             recordingFolder_));
}

std::unique_ptr<FrameWriter> Pictures::detachRecording(SessionState& session) {
    session.onEveryStep(nullptr);
    framesRecorded_ = 0;
    return std::move(recording_);
}

std::optional<std::int64_t> Pictures::framesRecorded() const {
    const std::int64_t frames = framesRecorded_;
    return frames > 0 ? std::optional(frames) : std::nullopt;
}

}  // namespace vida

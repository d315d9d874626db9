#pragma once

#include <atomic>

#include "export/export_frames.h"
#include "session/session_state.h"
#include "window/board_view.h"

namespace vida {

/// The pictures that leave the window: snapshots, recordings and exports. Its work is done in a session's
/// commands, and only the drawing on the window's thread.
class Pictures {
public:
    Pictures(BoardView& board, gl::Context& context) : board_(board), context_(context) {}

    void saveSnapshot(SessionState& session, const View& view);
    void exportFrames(SessionState& session, const ExportRequest& request);
    void toggleRecording(SessionState& session);
    void stopRecording(SessionState& session);

    /// Nothing unless it is recording. Any thread may ask.
    [[nodiscard]] std::optional<std::int64_t> framesRecorded() const;

private:
    [[nodiscard]] Picture take(SessionState& session, const View& view);
    void recordFrame(SessionState& session);
    [[nodiscard]] std::unique_ptr<FrameWriter> detachRecording(SessionState& session);

    BoardView& board_;
    gl::Context& context_;
    std::unique_ptr<FrameWriter> recording_;
    std::string recordingFolder_;
    Extent recordingSize_;
    std::atomic<std::int64_t> framesRecorded_ = 0;
};

}  // namespace vida

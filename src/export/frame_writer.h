#pragma once

#include <deque>
#include <future>
#include <memory>
#include <optional>

#include "core/limits.h"
#include "export/encoder.h"
#include "export/frame_spool.h"
#include "render/picture.h"

namespace vida {

/// So many pixels may be drawn and encoded whatever the budget, so that a small one need not mean a small
/// picture.
inline constexpr Extent kFreeOfBudget{1920, 1080};

/// Throws InputError if a video or a GIF would need more than `memory`, beyond what 1920x1080 takes.
void checkRoomToEncode(const Destination& destination, Extent size, std::uint64_t memory);

/// Whether some frames are all that a film has.
enum class Portion { Whole, Part };

/// Encodes frames on other threads while the caller makes the next. It holds only a few at a time.
class FrameWriter {
public:
    /// Throws if the file cannot be written, or if `limits` leave no room to encode a film.
    /// `numbers` are those that the frames have in the whole film; a recording has none, and cannot be
    /// reversed.
    FrameWriter(const Destination& destination, Extent size, const Encoding& encoding,
                std::optional<FrameRange> numbers, const Limits& limits, Portion portion = Portion::Whole);

    /// Pictures come in the order of time. Waits while the encoders are busy, and throws what they threw.
    /// Frames that are being encoded share the memory that `bytesForCells` leaves.
    void add(Picture picture, std::uint64_t bytesForCells = 0);

    [[nodiscard]] std::int64_t frames() const { return frames_; }

    /// For the work that makes the pictures. Its progress leaves room for what finish() will poll.
    [[nodiscard]] Limits whileAdding(const Limits& limits) const;

    /// Returns a warning if frames of an earlier run lie beyond a whole film.
    ///
    /// A reversed GIF, video or stream is only encoded now. If a poll throws Interrupted, the film is
    /// finished with the frames that have been encoded, or does not appear if there are none.
    [[nodiscard]] Notices finish();

private:
    void waitUntilAtMost(std::size_t pending);
    void start(std::int64_t frame, Picture picture);
    void encodeSpooled();
    void finishEncoding();
    [[nodiscard]] Notices staleFrames() const;

    Destination destination_;
    bool reverse_;
    std::optional<FrameRange> numbers_;
    Portion portion_;
    Limits limits_;
    std::unique_ptr<Encoder> encoder_;
    std::optional<FrameSpool> spool_;  ///< if the encoder needs its frames in order, and they come in reverse
    std::int64_t frames_ = 0;
    bool hasStarted_ = false;                ///< whether the encoder has been given a frame
    std::deque<std::future<void>> pending_;  ///< last, so that they end before the encoder does
};

}  // namespace vida

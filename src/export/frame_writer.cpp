#include "export/frame_writer.h"

#include <cassert>

#include "core/big_int.h"
#include "core/errors.h"
#include "core/numbers.h"
#include "export/png.h"
#include "formats/output.h"
#include "platform/folders.h"
#include "platform/signals.h"
#include "platform/spool_file.h"

namespace vida {
namespace {

using Kind = Destination::Kind;

/// Of the progress of a reversed film.
constexpr double kShareOfSpooling = 0.5;

/// One is always allowed: whoever draws it has counted it.
std::size_t framesThatFit(Extent size, std::uint64_t spare) {
    constexpr std::uint64_t kBytesPerPixel = 9;  // the picture, its colours and the encoder's copies
    constexpr std::uint64_t kMostPixels = 1 << 27;
    const std::uint64_t pixels = std::max(size.area(), kFreeOfBudget.area()) + spare / kBytesPerPixel;
    return std::max<std::size_t>(std::min(pixels, kMostPixels) / size.area(), 1);
}

class PngEncoder final : public Encoder {
public:
    PngEncoder(Destination destination, Channels channels)
        : destination_(std::move(destination)), channels_(channels) {}

    [[nodiscard]] bool isParallel() const override { return true; }

    void add(std::int64_t frame, Picture picture) override {
        createFolderOf(destination_.frameName(frame));  // the number may be in a folder's name
        savePng(destination_.frameName(frame), std::move(picture), destination_.kind == Kind::PngFrames,
                channels_);
    }

private:
    Destination destination_;
    Channels channels_;
};

std::unique_ptr<Encoder> makeEncoder(const Destination& destination, Extent size, const Encoding& encoding,
                                     std::int64_t firstFrame) {
    assert(destination.kind != Kind::Svg && "a figure is not made of pictures");
    if (destination.kind == Kind::Stream) return makeStreamEncoder(encoding);
    if (destination.kind == Kind::Gif || destination.isVideo()) createFolderOf(destination.name);
    if (destination.kind == Kind::Gif) return makeGifEncoder(destination.name, size, encoding);
    if (destination.isVideo()) return makeVideoEncoder(destination, size, encoding);
    if (encoding.transparent && size.area() > kMostPixelsOfTransparentPng)
        throw InputError("a transparent PNG has at most {} pixels; try a smaller --size",
                         withCommas(kMostPixelsOfTransparentPng));
    destination.check(firstFrame);
    return std::make_unique<PngEncoder>(destination, encoding.channels());
}

}  // namespace

void checkRoomToEncode(const Destination& destination, Extent size, std::uint64_t memory) {
    constexpr std::uint64_t kVideoBytesPerPixel = 80;  // in ffmpeg
    constexpr std::uint64_t kGifBytesPerPixel = 16;    // the first frame, the last, and cgif's copies
    const bool video = destination.isVideo();
    if (!video && destination.kind != Kind::Gif) return;
    const std::uint64_t pixels = size.area() - std::min(size.area(), kFreeOfBudget.area());
    const std::uint64_t needed = pixels * (video ? kVideoBytesPerPixel : kGifBytesPerPixel);
    if (needed <= memory) return;
    throw InputError("a {}x{} {} needs {} of memory to encode, but {} is available; try a smaller --size",
                     size.width, size.height, video ? "video" : "GIF",
                     formatBytes(static_cast<double>(needed)), formatBytes(static_cast<double>(memory)));
}

FrameWriter::FrameWriter(const Destination& destination, Extent size, const Encoding& encoding,
                         std::optional<FrameRange> numbers, const Limits& limits, Portion portion)
    : destination_(destination),
      reverse_(encoding.reverse),
      numbers_(numbers),
      portion_(portion),
      limits_(limits) {
    assert((numbers || !reverse_) && "a reversed film counts down from its last number");
    checkRoomToEncode(destination, size, limits.memory);
    encoder_ = makeEncoder(destination, size, encoding, numbers ? numbers->first : 0);
    if (reverse_ && !encoder_->isParallel())
        spool_.emplace(destination.kind == Kind::Stream ? spoolFolder() : spoolFolderFor(destination.name),
                       size);
}

void FrameWriter::waitUntilAtMost(std::size_t pending) {
    while (pending_.size() > pending) {
        std::future<void> oldest = std::move(pending_.front());
        pending_.pop_front();
        oldest.get();
    }
}

void FrameWriter::start(std::int64_t frame, Picture picture) {
    if (!encoder_->isParallel()) waitOnInterrupts();  // a film plays only once it is finished
    pending_.push_back(
        std::async(std::launch::async, &Encoder::add, encoder_.get(), frame, std::move(picture)));
    hasStarted_ = true;
}

void FrameWriter::add(Picture picture, std::uint64_t bytesForCells) {
    const std::uint64_t spare = limits_.memory - std::min(limits_.memory, bytesForCells);
    const std::size_t encoders = encoder_->isParallel() ? limits_.threads : 1;
    waitUntilAtMost(std::min(encoders, framesThatFit(picture.size, spare)) - 1);
    checkInterrupt();  // one more frame would be one more to wait for
    const FrameRange numbers = numbers_.value_or(FrameRange{});
    if (spool_) {
        pending_.push_back(std::async(std::launch::async, &FrameSpool::push, &*spool_, std::move(picture)));
    } else {
        start(reverse_ ? numbers.last - frames_ : numbers.first + frames_, std::move(picture));
    }
    ++frames_;
}

Limits FrameWriter::whileAdding(const Limits& limits) const {
    if (!spool_) return limits;
    Limits scaled = limits;
    scaled.watcher = [limits](Progress done) {
        limits.poll(done ? Progress(kShareOfSpooling * *done) : done);
    };
    return scaled;
}

void FrameWriter::encodeSpooled() {
    for (std::int64_t left = frames_; left > 0; --left) {
        const double shareLeft = static_cast<double>(left) / static_cast<double>(frames_);
        limits_.poll(1 - (1 - kShareOfSpooling) * shareLeft);
        Picture picture = spool_->pop();
        waitUntilAtMost(0);
        checkInterrupt();
        start(numbers_->last - left + 1, std::move(picture));
    }
}

void FrameWriter::finishEncoding() {
    waitUntilAtMost(0);
    if (hasStarted_) encoder_->finish();
}

Notices FrameWriter::finish() {
    waitUntilAtMost(0);
    try {
        if (spool_) encodeSpooled();
    } catch (const Interrupted&) {
        finishEncoding();
        throw;
    }
    finishEncoding();
    return staleFrames();
}

Notices FrameWriter::staleFrames() const {
    if (destination_.kind != Kind::PngFrames || portion_ == Portion::Part) return {};
    const std::int64_t first = numbers_ ? numbers_->last + 1 : frames_;
    return destination_.frames.noticeOfStale(first, "frame");
}

}  // namespace vida

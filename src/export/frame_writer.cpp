#include "export/frame_writer.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "export/png.h"
#include "formats/output.h"
#include "platform/signals.h"

namespace vida {
namespace {

namespace fs = std::filesystem;
using Kind = Destination::Kind;

[[noreturn]] void failOnFileInTheWay(const fs::path& file) {
    throw InputError("cannot create the folder {}: a file is in the way", file.parent_path().string());
}

void createFolderOf(const fs::path& file) {
    std::error_code error;
    if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
    if (error == std::errc::not_a_directory || error == std::errc::file_exists) failOnFileInTheWay(file);
    if (error) throw Failure("cannot create the folder {}: {}", file.parent_path().string(), error.message());
}

/// The first of the names on the way to `file` that does not exist, or else `file`.
fs::path firstMissingOnWayTo(const fs::path& file) {
    fs::path way;
    for (const fs::path& part : file.parent_path()) {
        way /= part;
        std::error_code ignored;
        if (!fs::exists(fs::symlink_status(way, ignored))) return way;
        if (!fs::is_directory(way, ignored)) failOnFileInTheWay(file);
    }
    return file;
}

bool isVideo(Kind kind) {
    return kind == Kind::Mp4 || kind == Kind::WebM;
}

/// One is always allowed: whoever draws it has counted it.
std::size_t framesThatFit(Extent size, std::uint64_t spare) {
    constexpr std::uint64_t kBytesPerPixel = 9;  // the picture, its colours and the encoder's copies
    constexpr std::uint64_t kMostPixels = 1 << 27;
    const std::uint64_t pixels = std::max(size.area(), kFreeOfBudget.area()) + spare / kBytesPerPixel;
    return std::max<std::size_t>(std::min(pixels, kMostPixels) / size.area(), 1);
}

class PngEncoder final : public Encoder {
public:
    explicit PngEncoder(Destination destination) : destination_(std::move(destination)) {
        destination_.check();
    }

    [[nodiscard]] bool isParallel() const override { return true; }

    void add(std::int64_t frame, Picture picture) override {
        createFolderOf(destination_.frameName(frame));  // the number may be in a folder's name
        savePng(destination_.frameName(frame), std::move(picture), destination_.kind == Kind::PngFrames);
    }

private:
    Destination destination_;
};

}  // namespace

Destination Destination::parse(const std::string& name) {
    if (endsWithAnyCase(name, ".gif")) return {Kind::Gif, name};
    if (endsWithAnyCase(name, ".mp4")) return {Kind::Mp4, name};
    if (endsWithAnyCase(name, ".webm")) return {Kind::WebM, name};
    if (!endsWithAnyCase(name, ".png"))
        throw InputError("cannot tell a picture format from the name {}; end it in .png, .gif, .mp4 or .webm",
                         inQuotes(name));
    Destination destination{Kind::Png, name};
    for (std::size_t percent = name.find('%'); percent != std::string::npos;
         percent = name.find('%', percent + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", percent + 1);
        const std::string width = name.substr(percent + 1, end - percent - 1);
        if (name[end] != 'd' || (!width.empty() && width[0] != '0') || width.size() > 3) continue;
        destination = {Kind::PngFrames, name, name.substr(0, percent), name.substr(end + 1),
                       static_cast<std::size_t>(parseInteger(width).value_or(0))};
    }
    return destination;
}

std::string Destination::frameName(std::int64_t frame) const {
    return kind == Kind::PngFrames ? fmt::format("{}{:0>{}}{}", before, frame, digits, after) : name;
}

void Destination::check() const {
    checkWritable(firstMissingOnWayTo(frameName(0)));
    if (isVideo(kind)) checkVideoEncoder();
}

void checkRoomToEncode(const Destination& destination, Extent size, std::uint64_t memory) {
    constexpr std::uint64_t kVideoBytesPerPixel = 80;  // in ffmpeg
    constexpr std::uint64_t kGifBytesPerPixel = 16;    // the first frame, the last, and cgif's copies
    const bool video = isVideo(destination.kind);
    if (!video && destination.kind != Kind::Gif) return;
    const std::uint64_t pixels = size.area() - std::min(size.area(), kFreeOfBudget.area());
    const std::uint64_t needed = pixels * (video ? kVideoBytesPerPixel : kGifBytesPerPixel);
    if (needed <= memory) return;
    throw InputError("a {}x{} {} needs {} of memory to encode, but {} is available; try a smaller --size",
                     size.width, size.height, video ? "video" : "GIF",
                     formatBytes(static_cast<double>(needed)), formatBytes(static_cast<double>(memory)));
}

FrameWriter::FrameWriter(const Destination& destination, Extent size, const Encoding& encoding,
                         std::optional<FrameRange> /*numbers*/, const Limits& limits)
    : destination_(destination), memory_(limits.memory), threads_(limits.threads) {
    checkRoomToEncode(destination, size, memory_);
    if (destination.kind == Kind::Png || destination.kind == Kind::PngFrames) {
        encoder_ = std::make_unique<PngEncoder>(destination);
        return;
    }
    createFolderOf(destination.name);
    encoder_ = isVideo(destination.kind) ? makeVideoEncoder(destination, size, encoding.fps)
                                         : makeGifEncoder(destination.name, size, encoding.fps);
}

void FrameWriter::waitUntilAtMost(std::size_t pending) {
    while (pending_.size() > pending) {
        std::future<void> oldest = std::move(pending_.front());
        pending_.pop_front();
        oldest.get();
    }
}

void FrameWriter::add(Picture picture, std::uint64_t bytesForCells) {
    const std::uint64_t spare = memory_ - std::min(memory_, bytesForCells);
    if (!encoder_->isParallel()) waitOnInterrupts();  // a film plays only once it is finished
    const std::size_t encoders = encoder_->isParallel() ? threads_ : 1;
    waitUntilAtMost(std::min(encoders, framesThatFit(picture.size, spare)) - 1);
    checkInterrupt();  // one more frame would be one more to wait for
    pending_.push_back(
        std::async(std::launch::async, &Encoder::add, encoder_.get(), frames_, std::move(picture)));
    ++frames_;
}

Notices FrameWriter::finish() {
    waitUntilAtMost(0);
    if (frames_ > 0) encoder_->finish();
    std::int64_t end = frames_;
    std::error_code ignored;
    while (destination_.kind == Kind::PngFrames && fs::exists(destination_.frameName(end), ignored)) ++end;
    if (end == frames_) return {};
    return {fmt::format("{} stale frame{} from an earlier run, starting with {}", end - frames_,
                        end - frames_ == 1 ? " is left" : "s are left", destination_.frameName(frames_))};
}

}  // namespace vida

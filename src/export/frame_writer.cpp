#include "export/frame_writer.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "export/png.h"
#include "formats/output.h"

namespace vida {
namespace {

namespace fs = std::filesystem;
using Kind = Destination::Kind;

void createFolderOf(const fs::path& file) {
    std::error_code error;
    if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
    if (error == std::errc::not_a_directory || error == std::errc::file_exists)
        throw InputError("cannot create the folder {}: a file is in the way", file.parent_path().string());
    if (error) throw Failure("cannot create the folder {}: {}", file.parent_path().string(), error.message());
}

class PngEncoder final : public Encoder {
public:
    explicit PngEncoder(Destination destination) : destination_(std::move(destination)) {
        checkWritable(destination_.frameName(0));
    }

    [[nodiscard]] bool isParallel() const override { return true; }

    void add(std::int64_t frame, const Picture& picture) override {
        createFolderOf(destination_.frameName(frame));  // the number may be in a folder's name
        savePng(destination_.frameName(frame), picture, destination_.kind == Kind::PngFrames);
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

FrameWriter::FrameWriter(const Destination& destination, Extent size, const Palette& palette, double fps,
                         int threads)
    : destination_(destination) {
    createFolderOf(destination.frameName(0));
    switch (destination.kind) {
        case Kind::Gif:
            encoder_ = makeGifEncoder(destination.name, size, palette, fps);
            break;
        case Kind::Mp4:
        case Kind::WebM:
            encoder_ = makeVideoEncoder(destination, size, fps);
            break;
        default:
            encoder_ = std::make_unique<PngEncoder>(destination);
    }
    constexpr std::size_t kMostPendingPixels = 1 << 27;
    if (encoder_->isParallel())
        mostPending_ =
            std::clamp<std::size_t>(kMostPendingPixels / size.area(), 1, static_cast<std::size_t>(threads));
}

void FrameWriter::waitUntilAtMost(std::size_t pending) {
    while (pending_.size() > pending) {
        std::future<void> oldest = std::move(pending_.front());
        pending_.pop_front();
        oldest.get();
    }
}

void FrameWriter::add(Picture picture) {
    waitUntilAtMost(mostPending_ - 1);
    pending_.push_back(
        std::async(std::launch::async, [encoder = encoder_.get(), frame = frames_++,
                                        held = std::move(picture)] { encoder->add(frame, held); }));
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

// MP4 and WebM, by piping frames to the ffmpeg program.
#include <system_error>

#include "core/errors.h"
#include "core/text.h"
#include "export/encoder.h"
#include "export/yuv.h"
#include "platform/child_process.h"
#include "platform/staged_file.h"

namespace vida {
namespace {

/// Browsers want 4:2:0. It is made here, since ffmpeg would turn lone cells grey.
std::string inputOptions(Extent size, const Encoding& encoding) {
    const Extent given = encoding.lossless ? size : evenSize(size);
    const std::string_view planes = encoding.transparent ? "yuva420p" : "yuv420p";
    return fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i -",
                       encoding.lossless ? "rgb24" : planes, given.width, given.height, encoding.fps);
}

/// Players guess at the colours unless they are told. ffmpeg 7.1 ignores -color_primaries and -color_trc, and
/// takes those tags from the frames: hence setparams.
std::string colourOptions(const Encoding& encoding) {
    return fmt::format(
        "-vf setparams=range={0}:colorspace={1}:color_primaries=bt709:color_trc=iec61966-2-1 -color_range {0} "
        "-colorspace {2} -color_primaries bt709 -color_trc iec61966-2-1",
        encoding.lossless ? "pc" : "tv", encoding.lossless ? "gbr" : "bt709",
        encoding.lossless ? "rgb" : "bt709");
}

// By default each encoder holds some twenty frames. They cost memory, and after a signal they must be
// finished for the video to play. With two, x264's files are up to a tenth larger.

std::string vp9Options(const Encoding& encoding) {
    constexpr int kDefaultCrf = 24;
    const std::string quality = encoding.lossless
                                    ? "-lossless 1 -pix_fmt gbrp"
                                    : fmt::format("-b:v 0 -crf {}", encoding.crf.value_or(kDefaultCrf));
    return fmt::format("-c:v libvpx-vp9 {} -deadline good -cpu-used 5 -row-mt 1 -lag-in-frames 0 -f webm",
                       quality);
}

/// Chroma is quantised more finely than usual, since a lone cell has a single sample of it.
std::string h264Options(const Encoding& encoding, bool canSeek) {
    constexpr int kDefaultCrf = 17;
    const std::string codec =
        encoding.lossless ? "libx264rgb -qp 0"
                          : fmt::format("libx264 -crf {} -chromaoffset -3 -chroma_sample_location center",
                                        encoding.crf.value_or(kDefaultCrf));
    return fmt::format(
        "-c:v {} -preset faster -bf 0 -x264-params rc-lookahead=2:sync-lookahead=0 -movflags {} -f mp4",
        codec, canSeek ? "+faststart" : "+frag_keyframe+empty_moov");
}

/// With no `output` it writes to its standard output.
std::vector<std::string> argumentsFor(Destination::Kind kind, Extent size, const Encoding& encoding,
                                      const std::optional<std::filesystem::path>& output) {
    const std::string codec =
        kind == Destination::Kind::WebM ? vp9Options(encoding) : h264Options(encoding, output.has_value());
    const std::string options =
        fmt::format("ffmpeg -nostdin -loglevel error -xerror -y {} {} -fflags +bitexact -flags +bitexact {}",
                    inputOptions(size, encoding), colourOptions(encoding), codec);
    std::vector<std::string> arguments;
    for (const std::string_view word : words(options)) arguments.emplace_back(word);
    arguments.push_back(output ? "file:" + output->string() : "pipe:1");
    return arguments;
}

ChildProcess startFfmpeg(std::vector<std::string> arguments, const Descriptor* output = nullptr) {
    try {
        return ChildProcess(std::move(arguments), output);
    } catch (const std::system_error& error) {
        throw Failure("video needs the ffmpeg program ({}); install it, or export PNG frames or a GIF",
                      error.code().message());
    }
}

class VideoEncoder final : public Encoder {
public:
    VideoEncoder(const Destination& destination, Extent size, const Encoding& encoding)
        : name_(destination.name),
          encoding_(encoding),
          file_(name_),
          ffmpeg_(startFfmpeg(argumentsFor(destination.kind, size, encoding, file_.temporaryPath()),
                              file_.temporaryPath() ? nullptr : &file_.descriptor())) {}

    void add(std::int64_t /*frame*/, Picture picture) override {
        const std::vector<std::uint8_t> raw =
            encoding_.lossless ? picture.toRgb() : toYuv420(picture, encoding_.channels());
        const std::string_view bytes(reinterpret_cast<const char*>(raw.data()), raw.size());
        if (!ffmpeg_.write(bytes)) fail(ffmpeg_.wait());
    }

    void finish() override {
        const int status = ffmpeg_.wait();
        // Some versions of ffmpeg report a full disk and still exit with 0.
        if (status != 0 || contains(ffmpeg_.messages(), "No space left")) fail(status);
        file_.commit(false);
    }

private:
    [[noreturn]] void fail(int status) const {
        const std::string messages = ffmpeg_.messages();
        if (messages.empty())
            throw Failure("ffmpeg could not write {}: it ended with status {}", name_, status);
        throw Failure("ffmpeg could not write {}: {}", name_, split(messages, '\n')[0]);
    }

    std::string name_;
    Encoding encoding_;
    StagedFile file_;
    ChildProcess ffmpeg_;  ///< after the file, so that it is killed before that is removed
};

}  // namespace

void checkVideoEncoder() {
    const ChildProcess trial = startFfmpeg({"ffmpeg", "-version"});
}

std::unique_ptr<Encoder> makeVideoEncoder(const Destination& destination, Extent size,
                                          const Encoding& encoding) {
    return std::make_unique<VideoEncoder>(destination, size, encoding);
}

}  // namespace vida

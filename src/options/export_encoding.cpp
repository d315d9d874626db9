#include "options/export_encoding.h"

#include <array>
#include <string_view>

#include "core/errors.h"

namespace vida {
namespace {

void refuseUnless(bool suits, const Arguments& arguments, std::string_view option, std::string_view outputs) {
    if (arguments.has(option) && !suits)
        throw InputError("{} does not go with -o {}; it is for {}", option, *arguments.text("-o"), outputs);
}

void refuseContradictions(const Arguments& arguments, const Destination& destination) {
    using enum Destination::Kind;
    const Destination::Kind kind = destination.kind;
    refuseUnless(kind == Gif, arguments, "--plays", ".gif");
    refuseUnless(destination.isVideo(), arguments, "--crf", ".mp4 and .webm");
    refuseUnless(destination.isVideo(), arguments, "--lossless", ".mp4 and .webm");
    refuseUnless(kind != Mp4, arguments, "--transparent", ".webm, .gif, .png, .svg and -o -");
    refuseUnless((kind != Png || arguments.has("--only")) && kind != Svg, arguments, "--reverse",
                 "more than one frame");
    arguments.exclude("--crf", {"--lossless"});
    if (arguments.has("--lossless") && arguments.has("--transparent"))
        throw InputError("a WebM cannot be both --lossless and --transparent; PNG frames and -o - are");
}

std::optional<int> readCrf(const Arguments& arguments, Destination::Kind kind) {
    constexpr int kLeastOfH264 = 1;  // 0 takes a profile that browsers do not play
    constexpr int kMostOfH264 = 51;
    constexpr int kMostOfVp9 = 63;
    if (kind == Destination::Kind::Mp4) return arguments.integer("--crf", kLeastOfH264, kMostOfH264);
    return arguments.integer("--crf", 0, kMostOfVp9);
}

}  // namespace

std::span<const Option> encodingOptions() {
    static constexpr auto kOptions = std::to_array<Option>({
        {"--fps", "N", "Frames a second (default: 30)"},
        {"--reverse", "", "Put the last frame first"},
        {"--transparent", "", "Leave out the background (not in MP4)"},
        {"--plays", "N", "How often a GIF plays (default: for ever)"},
        {"--crf", "N", "Video quality; lower is better (MP4: 17, WebM: 24)"},
        {"--lossless", "", "Video with the exact pixels, for editing"},
    });
    return kOptions;
}

Encoding readEncoding(const Arguments& arguments, const Destination& destination) {
    refuseContradictions(arguments, destination);
    Encoding encoding;
    const double mostFps =
        destination.kind == Destination::Kind::Gif ? Encoding::kMostGifFps : Encoding::kMostFps;
    encoding.fps = arguments.real("--fps", Encoding::kLeastFps, mostFps).value_or(encoding.fps);
    encoding.transparent = arguments.has("--transparent");
    encoding.reverse = arguments.has("--reverse");
    encoding.plays = static_cast<int>(arguments.integer("--plays", 1, Encoding::kMostPlays).value_or(0));
    encoding.crf = readCrf(arguments, destination.kind);
    encoding.lossless = arguments.has("--lossless");
    return encoding;
}

}  // namespace vida

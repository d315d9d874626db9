#include "export/destination.h"

#include "core/errors.h"
#include "core/text.h"
#include "export/encoder.h"
#include "formats/output.h"

namespace vida {

Destination Destination::parse(const std::string& name) {
    if (name == "-") return {Kind::Stream, name};
    if (endsWithAnyCase(name, ".svg")) return {Kind::Svg, name};
    if (endsWithAnyCase(name, ".gif")) return {Kind::Gif, name};
    if (endsWithAnyCase(name, ".mp4")) return {Kind::Mp4, name};
    if (endsWithAnyCase(name, ".webm")) return {Kind::WebM, name};
    if (!endsWithAnyCase(name, ".png"))
        throw InputError(
            "cannot tell a picture format from the name {}; end it in .png, .svg, .gif, .mp4 or .webm",
            inQuotes(name));
    const std::optional<FileSeries> frames = FileSeries::parse(name);
    return frames ? Destination{Kind::PngFrames, name, *frames} : Destination{Kind::Png, name};
}

std::string Destination::frameName(std::int64_t frame) const {
    return kind == Kind::PngFrames ? frames.nameOf(frame) : name;
}

void Destination::check(std::int64_t firstFrame) const {
    if (kind == Kind::Stream) return checkStreamEncoder();
    checkWritable(firstMissingOnWayTo(frameName(firstFrame)));
    if (isVideo()) checkVideoEncoder();
}

}  // namespace vida

#include "options/export_files.h"

#include <limits>

#include "platform/output_file.h"

namespace vida {

void checkExportFiles(const ExportRequest& request, std::span<const NamedFile> inputs) {
    const Destination& destination = request.destination;
    if (destination.kind == Destination::Kind::Stream) return destination.check();
    constexpr FrameRange kAnyFrame{
        0, std::numeric_limits<std::int64_t>::max()};  // a loop's length is not known yet
    const FrameRange written =
        request.only.value_or(request.loop ? kAnyFrame : FrameRange{0, request.frameCount() - 1});
    checkNoClash({"-o", destination.frameName(written.first)}, inputs);
    destination.check(written.first);
    if (destination.kind != Destination::Kind::PngFrames) return;
    destination.frames.forEachListed([&](std::int64_t frame) {
        if (frame < written.first || frame > written.last) return;
        checkMayWrite(destination.frameName(frame));
        checkNoClash({"-o", destination.frameName(frame)}, inputs);
    });
}

}  // namespace vida

#include "options/export_files.h"

#include <limits>

#include "core/numbers.h"
#include "platform/output_file.h"
#include "platform/signals.h"

namespace vida {
namespace {

/// Visits the numbers of the frames whose names may be taken already. A film can have millions of frames,
/// so it lists their folder and does not ask for each.
void forEachListedFrame(const Destination& destination, const std::function<void(std::int64_t)>& visit) {
    const std::filesystem::path start(destination.before);
    const std::string prefix = start.filename().string();
    const std::string suffix = destination.after.substr(0, destination.after.find('/'));
    const std::filesystem::path folder = start.has_parent_path() ? start.parent_path() : ".";
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        checkInterrupt();
        const std::string name = entry.path().filename().string();
        const bool matches =
            name.size() > prefix.size() + suffix.size() && name.starts_with(prefix) && name.ends_with(suffix);
        if (!matches) continue;
        const auto frame =
            parseInteger(name.substr(prefix.size(), name.size() - prefix.size() - suffix.size()));
        if (frame >= 0) visit(*frame);
    }
}

}  // namespace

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
    forEachListedFrame(destination, [&](std::int64_t frame) {
        if (frame < written.first || frame > written.last) return;
        checkMayWrite(destination.frameName(frame));
        checkNoClash({"-o", destination.frameName(frame)}, inputs);
    });
}

}  // namespace vida

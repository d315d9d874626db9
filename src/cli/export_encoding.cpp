#include "cli/export_encoding.h"

namespace vida {

std::span<const Option> encodingOptions() {
    static constexpr auto kOptions = std::to_array<Option>({
        {"--fps", "N", "Frames a second (default: 30)"},
    });
    return kOptions;
}

Encoding readEncoding(const Arguments& arguments, const Destination& destination) {
    Encoding encoding;
    // Browsers show a GIF that claims to be faster than 50 frames a second at 10.
    const double mostFps = destination.kind == Destination::Kind::Gif ? 50 : 1000;
    encoding.fps = arguments.real("--fps", 0.01, mostFps).value_or(encoding.fps);
    return encoding;
}

}  // namespace vida

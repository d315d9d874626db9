#pragma once

#include <cstdint>
#include <string>

#include "formats/file_series.h"

namespace vida {

/// What `export -o` names.
struct Destination {
    enum class Kind { Png, PngFrames, Gif, Mp4, WebM, Stream, Svg };

    Kind kind = Kind::Png;
    std::string name;
    FileSeries frames;  ///< of PngFrames

    /// "-" is the stream on standard output. Only a PNG's name may be a FileSeries. Throws InputError
    /// for an unknown extension.
    [[nodiscard]] static Destination parse(const std::string& name);

    [[nodiscard]] bool isVideo() const { return kind == Kind::Mp4 || kind == Kind::WebM; }
    [[nodiscard]] std::string frameName(std::int64_t frame) const;

    /// Throws if the first frame could not be written, so that a long job can fail before it starts. It makes
    /// no folder.
    void check(std::int64_t firstFrame = 0) const;
};

}  // namespace vida

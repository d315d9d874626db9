#pragma once

#include <cstdint>
#include <optional>

namespace vida {

/// Both ends are included.
struct FrameRange {
    std::int64_t first = 0;
    std::int64_t last = 0;

    [[nodiscard]] std::int64_t count() const { return last - first + 1; }
    bool operator==(const FrameRange&) const = default;
};

/// How pictures become a file.
struct Encoding {
    double fps = 30;
    bool transparent = false;  ///< the pictures' alpha is kept. Their colours are not multiplied by it.
    bool reverse = false;      ///< the last picture comes first
    int plays = 0;             ///< of a GIF; 0 is for ever
    std::optional<int> crf;    ///< of a video
    bool lossless = false;
};

}  // namespace vida

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/picture.h"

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
    static constexpr int kMostPlays = 65536;  ///< a GIF counts its repeats in 16 bits
    static constexpr double kLeastFps = 0.01;
    static constexpr double kMostFps = 1000;
    /// Browsers show a GIF that claims to be faster at 10 frames a second.
    static constexpr double kMostGifFps = 50;

    double fps = 30;
    bool transparent = false;  ///< the pictures' alpha is kept. Their colours are not multiplied by it.
    bool reverse = false;      ///< the last picture comes first
    int plays = 0;             ///< of a GIF; 0 is for ever
    std::optional<int> crf;    ///< of a video
    bool lossless = false;
    std::vector<Colour> exactColours;  ///< a GIF keeps these before any others, if they are few

    [[nodiscard]] Channels channels() const { return transparent ? Channels::Rgba : Channels::Rgb; }
};

}  // namespace vida

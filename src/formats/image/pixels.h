#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string_view>

#include "core/geometry.h"

namespace vida {

/// In sRGB. Alpha is not multiplied in.
struct Pixel {
    std::uint8_t red = 0, green = 0, blue = 0, alpha = UINT8_MAX;

    bool operator==(const Pixel&) const = default;
};

/// Rows from the top, a byte a channel: grey, grey and alpha, RGB, or RGBA.
struct Pixels {
    Extent size;
    int channels = 0;
    std::unique_ptr<std::uint8_t, void (*)(void*)> data{nullptr, std::free};

    [[nodiscard]] std::span<const std::uint8_t> row(int y) const {
        const std::size_t length = static_cast<std::size_t>(size.width) * channels;
        return {data.get() + y * length, length};
    }

    [[nodiscard]] Pixel at(int x, int y) const {
        const std::uint8_t* first = &row(y)[static_cast<std::size_t>(x) * channels];
        const bool hasAlpha = channels % 2 == 0;
        const std::uint8_t alpha = hasAlpha ? first[channels - 1] : UINT8_MAX;
        if (channels < 3) return {first[0], first[0], first[0], alpha};
        return {first[0], first[1], first[2], alpha};
    }
};

struct DecodedImage {
    Pixels pixels;
    std::string_view exif;  ///< within the file; empty if it has none
};

}  // namespace vida

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.h"
#include "render/colour.h"

namespace vida {

/// What a file keeps of each pixel. The values count the bytes.
enum class Channels { Rgb = 3, Rgba = 4 };

/// Rows from the top. Colours are not multiplied by their alpha.
struct Picture {
    Extent size;
    std::vector<Colour> pixels;

    [[nodiscard]] std::span<const Colour> row(int y) const;

    /// The pixels themselves, four bytes each.
    [[nodiscard]] std::span<const std::uint8_t> rgba() const;
    [[nodiscard]] std::span<std::uint8_t> rgba();

    /// Three bytes for each pixel.
    [[nodiscard]] std::vector<std::uint8_t> toRgb() const;
};

}  // namespace vida

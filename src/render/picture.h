#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.h"
#include "render/colour.h"

namespace vida {

/// Rows from the top.
struct Picture {
    Extent size;
    std::vector<Colour> pixels;

    /// Three bytes for each pixel.
    [[nodiscard]] std::vector<std::uint8_t> toRgb() const;
};

}  // namespace vida

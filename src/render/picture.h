#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/geometry.h"
#include "render/theme.h"

namespace vida {

/// Rows from the top, with a byte of heat for each pixel.
struct Picture {
    Extent size;
    Palette palette;
    std::vector<std::uint8_t> pixels;

    /// Three bytes for each pixel.
    [[nodiscard]] std::vector<std::uint8_t> toRgb() const;
};

/// Writes a line of text in the bottom-left corner.
void addCaption(Picture& picture, std::string_view text);

}  // namespace vida

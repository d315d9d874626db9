#pragma once

#include <optional>
#include <string_view>

#include "core/geometry.h"

namespace vida {

/// What to do to a picture's pixels so that it stands upright, in this order.
struct Orientation {
    bool transposed = false;
    bool mirrored = false;  ///< left for right
    bool upsideDown = false;

    [[nodiscard]] Extent upright(Extent stored) const {
        return transposed ? Extent{stored.height, stored.width} : stored;
    }
};

/// From EXIF data, which starts with its TIFF header or is empty. Nothing if it is damaged.
[[nodiscard]] std::optional<Orientation> readOrientation(std::string_view exif);

}  // namespace vida

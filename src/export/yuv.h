#pragma once

#include <cstdint>
#include <vector>

#include "render/picture.h"

namespace vida {

/// 4:2:0 needs even sides.
[[nodiscard]] constexpr Extent evenSize(Extent size) {
    return {size.width + size.width % 2, size.height + size.height % 2};
}

/// The planes Y, Cb, Cr and perhaps alpha, in BT.709 with limited range. An odd side repeats its last pixel.
///
/// Four pixels share one Cb and Cr. Their plain average would leave a lone cell a quarter of its colour, so
/// each counts by how far it stands out from the ground.
[[nodiscard]] std::vector<std::uint8_t> toYuv420(const Picture& picture, Channels channels);

}  // namespace vida
